#include "report/table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <type_traits>

#include "absl/hash/hash.h"

namespace tbforge {
namespace {

template <typename T>
constexpr size_t kKindOf = Cell::Value(T()).index();

constexpr size_t kMostRecentTexts = 28'000;

template <typename T>
void SetRow(std::vector<T>& list, size_t row, T value) {
  if (!list.empty() && list.back() == value) return;
  if (list.size() < row) list.resize(row, T{list.back()});
  list.push_back(value);
}

template <typename T>
T GetRow(const std::vector<T>& list, size_t row) {
  return list[std::min(row, list.size() - 1)];
}

}  // namespace

std::optional<size_t> Table::FindColumn(absl::string_view name) const {
  for (size_t i = 0; i < heading_.columns.size(); ++i) {
    if (heading_.columns[i].name == name) return i;
  }
  return std::nullopt;
}

absl::string_view Table::TextAt(uint64_t offset) const {
  size_t size = 0;
  std::memcpy(&size, &texts_[offset], sizeof size);
  return {&texts_[offset] + sizeof size, size};
}

uint64_t Table::Store(absl::string_view text) {
  if (recent_by_hash_.size() == kMostRecentTexts) recent_by_hash_.clear();
  const auto [entry, is_new] = recent_by_hash_.try_emplace(absl::HashOf(text));
  if (!is_new && TextAt(entry->second) == text) return entry->second;
  entry->second = texts_.size();
  const auto size = std::bit_cast<std::array<char, sizeof(size_t)>>(text.size());
  texts_.insert(texts_.end(), size.begin(), size.end());
  texts_.insert(texts_.end(), text.begin(), text.end());
  return entry->second;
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
  for (size_t i = 0; i < row.size(); ++i) {
    SetRow(columns_[i].kinds, size_, static_cast<uint8_t>(row[i].value().index()));
    SetRow(columns_[i].bits, size_, std::visit(to_bits, row[i].value()));
  }
  ++size_;
}

void Table::Reserve(size_t rows) {
  for (StoredColumn& column : columns_) column.bits.reserve(rows);
}

Table Table::OfView(TableHeading heading, std::function<View()> open) {
  Table table(std::move(heading));
  table.view_.emplace(std::move(open));
  return table;
}

Table Table::Unranked() const {
  if (!view_) return *this;
  return OfView(heading_, [ranked = *view_] {
    const View& view = *ranked;
    return View{view.size, view.read_unranked ? view.read_unranked : view.read};
  });
}

void Table::Read(size_t first_row, size_t column, absl::Span<Cell> cells) const {
  if (view_) return (*view_)->read(first_row, column, cells);
  for (Cell& cell : cells) cell = At(first_row++, column);
}

Cell Table::At(size_t row, size_t column) const {
  if (view_) {
    Cell cell;
    (*view_)->read(row, column, {&cell, 1});
    return cell;
  }
  const uint64_t bits = GetRow(columns_[column].bits, row);
  switch (GetRow(columns_[column].kinds, row)) {
    case kKindOf<bool>:
      return bits != 0;
    case kKindOf<int64_t>:
      return bits;
    case kKindOf<float>:
      return static_cast<float>(std::bit_cast<double>(bits));
    case kKindOf<double>:
      return std::bit_cast<double>(bits);
    case kKindOf<absl::string_view>:
      return TextAt(bits);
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
  if (heading_ != other.heading_ || size() != other.size()) return false;
  for (size_t cell = 0; cell < size() * columns_.size(); ++cell) {
    const size_t row = cell / columns_.size();
    const size_t column = cell % columns_.size();
    if (At(row, column) != other.At(row, column)) return false;
  }
  return true;
}

}  // namespace tbforge
