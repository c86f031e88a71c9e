#include "report/table.h"

#include <bit>
#include <cassert>
#include <type_traits>

#include "absl/hash/hash.h"

namespace tbforge {
namespace {

template <typename T>
constexpr size_t kKindOf = Cell::Value(T()).index();

}  // namespace

absl::string_view Cell::text() const {
  const auto* text = std::get_if<absl::string_view>(&value_);
  return text != nullptr ? *text : absl::string_view();
}

std::optional<size_t> Table::FindColumn(absl::string_view name) const {
  for (size_t i = 0; i < heading_.columns.size(); ++i) {
    if (heading_.columns[i].name == name) return i;
  }
  return std::nullopt;
}

uint64_t Table::Store(absl::string_view text) {
  const auto [entry, is_new] = text_by_hash_.try_emplace(absl::HashOf(text), texts_.size());
  if (!is_new && texts_[entry->second] == text) return entry->second;
  texts_.emplace_back(text);
  return texts_.size() - 1;
}

void Table::AddRow(Row row) {
  assert(row.size() == heading_.columns.size() && !is_on_demand());
  const auto to_bits = [this]<typename T>(T value) -> uint64_t {
    if constexpr (std::is_same_v<T, absl::string_view>) {
      return Store(value);
    } else if constexpr (std::is_floating_point_v<T>) {
      return std::bit_cast<uint64_t>(static_cast<double>(value));
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<uint64_t>(value);
    } else {
      return 0;
    }
  };
  for (const Cell& cell : row) {
    kinds_.push_back(static_cast<uint8_t>(cell.value().index()));
    bits_.push_back(std::visit(to_bits, cell.value()));
  }
}

void Table::Reserve(size_t rows) {
  kinds_.reserve(rows * heading_.columns.size());
  bits_.reserve(rows * heading_.columns.size());
  texts_.reserve(2 * rows);
  text_by_hash_.reserve(2 * rows);
}

Cell Table::At(size_t row, size_t column) const {
  const size_t index = row * heading_.columns.size() + column;
  const uint64_t bits = bits_[index];
  switch (kinds_[index]) {
    case kKindOf<bool>:
      return bits != 0;
    case kKindOf<int64_t>:
      return bits;
    case kKindOf<float>:
      return static_cast<float>(std::bit_cast<double>(bits));
    case kKindOf<double>:
      return std::bit_cast<double>(bits);
    case kKindOf<absl::string_view>:
      return texts_[bits];
    default:
      return {};
  }
}

Cell Table::At(size_t row, absl::string_view column) const {
  const std::optional<size_t> index = FindColumn(column);
  return index ? At(row, *index) : Cell();
}

void Table::ForEachRow(RowSink sink) const {
  if (is_on_demand()) return generator_(sink);
  std::vector<Cell> cells(heading_.columns.size());
  for (size_t row = 0; row < size(); ++row) {
    for (size_t column = 0; column < cells.size(); ++column) cells[column] = At(row, column);
    sink(cells);
  }
}

bool Table::operator==(const Table& other) const {
  return heading_ == other.heading_ && kinds_ == other.kinds_ && bits_ == other.bits_ &&
         texts_ == other.texts_;
}

}  // namespace tbforge
