#include "store/op_store.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "base/parallel_sort.h"
#include "base/wire.h"
#include "store/columns.h"

namespace tbforge::store {
namespace {

template <typename Table, typename T>
using Columns = std::vector<Column<T>* (Table::*)()>;

// What each column of a table is, which says how it is merged.
template <typename Table>
struct Schema {
  Columns<Table, uint32_t> leading_keys;
  Columns<Table, uint32_t> texts;  // They are keys too.
  Columns<Table, uint32_t> last_keys;
  Columns<Table, uint32_t> flags;
  Columns<Table, int64_t> sums;
  Columns<Table, int64_t> minima;
  Columns<Table, int64_t> maxima;
  Columns<Table, uint64_t> wide_sums;

  // Calls visit(getter, elements for each row) for every column.
  void ForEach(auto visit) const {
    for (const auto* group : {&leading_keys, &texts, &last_keys, &flags}) {
      for (const auto column : *group) visit(column, 1);
    }
    for (const auto* group : {&sums, &minima, &maxima}) {
      for (const auto column : *group) visit(column, 1);
    }
    for (const auto column : wide_sums) visit(column, 2);
  }
};

const Schema<pb::OpColumns>& SchemaOf(const pb::OpColumns& /*table*/) {
  using T = pb::OpColumns;
  static const Schema<T> kSchema = {
      .leading_keys = {&T::mutable_place},
      .texts = {&T::mutable_module, &T::mutable_name, &T::mutable_type, &T::mutable_framework_name,
                &T::mutable_location, &T::mutable_scope, &T::mutable_shapes},
      .flags = {&T::mutable_flags},
      .sums = {&T::mutable_calls, &T::mutable_total_ps, &T::mutable_self_ps, &T::mutable_step_calls,
               &T::mutable_step_self_ps, &T::mutable_other_calls, &T::mutable_other_ps,
               &T::mutable_uncounted_ps, &T::mutable_recompute_ps, &T::mutable_layout_ps,
               &T::mutable_padding_ps, &T::mutable_compile_ps},
      .wide_sums = {&T::mutable_flops, &T::mutable_bytes, &T::mutable_step_self_ns_squared}};
  return kSchema;
}

const Schema<pb::KernelColumns>& SchemaOf(const pb::KernelColumns& /*table*/) {
  using T = pb::KernelColumns;
  static const Schema<T> kSchema = {.texts = {&T::mutable_name, &T::mutable_module,
                                              &T::mutable_op_name, &T::mutable_launch_parameters},
                                    .sums = {&T::mutable_calls, &T::mutable_total_ps},
                                    .minima = {&T::mutable_min_ps},
                                    .maxima = {&T::mutable_max_ps}};
  return kSchema;
}

const Schema<pb::ProductColumns>& SchemaOf(const pb::ProductColumns& /*table*/) {
  using T = pb::ProductColumns;
  static const Schema<T> kSchema = {.leading_keys = {&T::mutable_op},
                                    .texts = {&T::mutable_scope, &T::mutable_location},
                                    .last_keys = {&T::mutable_type, &T::mutable_is_recomputed},
                                    .wide_sums = {&T::mutable_flops, &T::mutable_step_flops}};
  return kSchema;
}

const Schema<pb::CollectiveColumns>& SchemaOf(const pb::CollectiveColumns& /*table*/) {
  using T = pb::CollectiveColumns;
  static const Schema<T> kSchema = {
      .leading_keys = {&T::mutable_op},
      .texts = {&T::mutable_kind, &T::mutable_start_name},
      .last_keys = {&T::mutable_group_size},
      .flags = {&T::mutable_flags},
      .sums = {&T::mutable_exposed_ps, &T::mutable_async_ps, &T::mutable_async_exposed_ps},
      .wide_sums = {&T::mutable_operand_bytes, &T::mutable_bus_bytes}};
  return kSchema;
}

void ForEachTable(pb::OpStore& store, auto visit) {
  visit(*store.mutable_ops());
  visit(*store.mutable_kernels());
  visit(*store.mutable_products());
  visit(*store.mutable_collectives());
}

// Moves each row to `new_rows[row]` among `count` rows. A column that comes out all zeros is
// emptied, so that equal tables have equal bytes.
template <typename Table>
void Fold(absl::Span<const uint32_t> new_rows, uint32_t count, Table& table) {
  const auto fold = [&]<typename T>(const Columns<Table, T>& columns, T start, auto combine) {
    for (const auto getter : columns) {
      Column<T>& column = *(table.*getter)();
      if (column.empty()) continue;
      Column<T> folded;
      folded.Resize(static_cast<int>(count), start);
      for (size_t row = 0; row < new_rows.size(); ++row) {
        if (new_rows[row] == kNoRow) continue;
        T& cell = folded.mutable_data()[new_rows[row]];
        cell = combine(cell, At(column, row));
      }
      if (std::ranges::count(folded, 0) == folded.size()) Column<T>().Swap(&folded);
      column.Swap(&folded);
    }
  };
  const Schema<Table>& schema = SchemaOf(table);
  for (const auto* group : {&schema.leading_keys, &schema.texts, &schema.last_keys, &schema.flags})
    fold(*group, 0U, std::bit_or());
  fold(schema.sums, int64_t{0}, std::plus());
  fold(schema.minima, INT64_MAX, std::ranges::min);
  fold(schema.maxima, INT64_MIN, std::ranges::max);
  for (const auto getter : schema.wide_sums) {
    Column<uint64_t>& column = *(table.*getter)();
    Column<uint64_t> folded;
    for (size_t row = 0; row < new_rows.size() && !column.empty(); ++row) {
      if (new_rows[row] != kNoRow) AddWide(&folded, count, new_rows[row], WideAt(column, row));
    }
    column.Swap(&folded);
  }
  table.set_rows(count);
}

// The new row of each old one, and their number.
std::pair<std::vector<uint32_t>, uint32_t> RankRows(size_t rows,
                                                    absl::Span<const uint32_t* const> keys,
                                                    WorkerPool& pool) {
  // The keys that vary mostly fit one word, so that the sort seldom has to look at the columns.
  std::vector<std::pair<uint64_t, uint32_t>> order(rows);
  int free_bits = 64;
  while (!keys.empty()) {
    const auto [low, high] = std::ranges::minmax(absl::MakeConstSpan(keys[0], rows));
    const int bits = static_cast<int>(std::bit_width(high - low));
    if (bits > free_bits) break;
    free_bits -= bits;
    for (size_t row = 0; row < rows; ++row)
      order[row].first = order[row].first << bits | (keys[0][row] - low);
    keys.remove_prefix(1);
  }
  for (uint32_t row = 0; row < rows; ++row) order[row].second = row;
  const auto is_before = [keys](const auto& a, const auto& b) {
    if (a.first != b.first) return a.first < b.first;
    for (const uint32_t* key : keys) {
      if (key[a.second] != key[b.second]) return key[a.second] < key[b.second];
    }
    return false;
  };
  ParallelSort(order, is_before, pool);
  std::vector<uint32_t> new_rows(rows);
  uint32_t count = 0;
  for (size_t i = 0; i < rows; ++i) {
    if (i == 0 || is_before(order[i - 1], order[i])) ++count;
    new_rows[order[i].second] = count - 1;
  }
  return {std::move(new_rows), count};
}

template <typename Table>
std::vector<uint32_t> ConsolidateRows(Table& table, WorkerPool& pool) {
  const Schema<Table>& schema = SchemaOf(table);
  std::vector<const uint32_t*> keys;
  for (const auto* group : {&schema.leading_keys, &schema.texts, &schema.last_keys}) {
    for (const auto getter : *group) {
      if (!(table.*getter)()->empty()) keys.push_back((table.*getter)()->data());
    }
  }
  auto [new_rows, count] = RankRows(table.rows(), keys, pool);
  Fold(new_rows, count, table);
  return std::move(new_rows);
}

template <typename Table>
void AppendRows(Table& other, Table& into) {
  SchemaOf(into).ForEach([&](auto getter, uint32_t width) {
    auto& ours = *(into.*getter)();
    const auto& theirs = *(other.*getter)();
    if (ours.empty() && theirs.empty()) return;
    ours.Resize(static_cast<int>(into.rows() * width), 0);
    ours.MergeFrom(theirs);
    ours.Resize(static_cast<int>((into.rows() + other.rows()) * width), 0);
  });
  into.set_rows(into.rows() + other.rows());
}

void Replace(absl::Span<const uint32_t> new_values, Column<uint32_t>& column) {
  for (uint32_t& value : column) value = new_values[value];
}

template <typename Table>
void FollowOps(absl::Span<const uint32_t> new_rows, Table& table) {
  table.mutable_op()->Resize(static_cast<int>(table.rows()), 0);
  Replace(new_rows, *table.mutable_op());
  std::vector<uint32_t> kept(table.rows());
  uint32_t count = 0;
  for (size_t row = 0; row < kept.size(); ++row)
    kept[row] = At(table.op(), row) == kNoRow ? kNoRow : count++;
  Fold(kept, count, table);
}

void FollowOps(absl::Span<const uint32_t> new_rows, pb::OpStore& store) {
  FollowOps(new_rows, *store.mutable_products());
  FollowOps(new_rows, *store.mutable_collectives());
}

bool AreBelow(const Column<uint32_t>& column, size_t limit) {
  return column.empty() || std::ranges::max(column) < limit;
}

}  // namespace

std::vector<uint32_t> Consolidate(pb::OpColumns& ops, WorkerPool& pool) {
  return ConsolidateRows(ops, pool);
}
void Consolidate(pb::KernelColumns& kernels, WorkerPool& pool) { ConsolidateRows(kernels, pool); }
void Consolidate(pb::ProductColumns& products, WorkerPool& pool) {
  ConsolidateRows(products, pool);
}
void Consolidate(pb::CollectiveColumns& collectives, WorkerPool& pool) {
  ConsolidateRows(collectives, pool);
}

void RenumberTexts(absl::Span<const TextId> new_ids, pb::OpStore& store) {
  ForEachTable(store, [&](auto& table) {
    for (const auto getter : SchemaOf(table).texts) Replace(new_ids, *(table.*getter)());
  });
}

std::vector<uint32_t> KeepOps(const std::vector<bool>& is_kept, pb::OpStore& store) {
  std::vector<uint32_t> new_rows(is_kept.size());
  uint32_t count = 0;
  for (size_t row = 0; row < is_kept.size(); ++row) new_rows[row] = is_kept[row] ? count++ : kNoRow;
  if (count == is_kept.size()) return new_rows;
  Fold(new_rows, count, *store.mutable_ops());
  FollowOps(new_rows, store);
  return new_rows;
}

std::array<std::vector<uint32_t>, 2> Merge(pb::OpStore& other, pb::OpStore& into) {
  WorkerPool this_thread(1);
  const auto [our_texts, their_texts] = UniteTexts(other, into);
  RenumberTexts(our_texts, into);
  RenumberTexts(their_texts, other);

  const uint32_t own_rows = into.ops().rows();
  AppendRows(*other.mutable_ops(), *into.mutable_ops());
  std::vector<uint32_t> ours = Consolidate(*into.mutable_ops(), this_thread);
  std::vector<uint32_t> theirs(ours.begin() + own_rows, ours.end());
  ours.resize(own_rows);
  FollowOps(ours, into);
  FollowOps(theirs, other);

  const auto merge = [&](auto* added, auto* kept) {
    AppendRows(*added, *kept);
    Consolidate(*kept, this_thread);
  };
  merge(other.mutable_kernels(), into.mutable_kernels());
  merge(other.mutable_products(), into.mutable_products());
  merge(other.mutable_collectives(), into.mutable_collectives());
  return {std::move(ours), std::move(theirs)};
}

void ReserveFor(absl::string_view serialized, pb::OpStore& store) {
  const auto reserve = [](absl::string_view message, auto& table) {
    constexpr size_t kLeastRowBytes = 8;  // It keeps a damaged count from taking all memory.
    WireField first;
    if (!WireCursor(message).Next(first) || first.tag != VarintTag(table.kRowsFieldNumber) ||
        first.value > message.size() / kLeastRowBytes)
      return;
    SchemaOf(table).ForEach([&](auto getter, size_t width) {
      (table.*getter)()->Reserve(static_cast<int>(first.value * width));
    });
  };
  WireCursor cursor(serialized);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(pb::OpStore::kOpsFieldNumber))
      reserve(field.bytes(), *store.mutable_ops());
    if (field.tag == BytesTag(pb::OpStore::kKernelsFieldNumber))
      reserve(field.bytes(), *store.mutable_kernels());
    if (field.tag == BytesTag(pb::OpStore::kTextsFieldNumber))
      store.mutable_texts()->reserve(field.value);
  }
}

bool IsSound(pb::OpStore& store) {
  bool is_sound = HasSoundTexts(store);
  ForEachTable(store, [&](auto& table) {
    // Rows differ in their keys, so there are several only if some column holds them.
    bool holds_rows = table.rows() <= 1;
    SchemaOf(table).ForEach([&](auto getter, size_t width) {
      const size_t size = (table.*getter)()->size();
      is_sound &= size == 0 || size == table.rows() * width;
      holds_rows |= size > 0;
    });
    is_sound &= holds_rows;
    for (const auto getter : SchemaOf(table).texts)
      is_sound &= AreBelow(*(table.*getter)(), std::max(store.text_size_size(), 1));
  });
  const auto follows_ops = [&](const auto& table) {
    return table.rows() == 0 ||
           (store.ops().rows() > 0 && AreBelow(table.op(), store.ops().rows()) &&
            std::ranges::is_sorted(table.op()));
  };
  return is_sound && follows_ops(store.products()) && follows_ops(store.collectives());
}

}  // namespace tbforge::store
