// Declares a table as a view of data that lies elsewhere, column by column.

#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "report/table.h"

namespace tbforge {

// Items by rising key, and by their number where keys tie. Most readers want only the leading ones,
// so the rest are sorted when they are first asked for.
class Ranking {
 public:
  using Entry = std::pair<int64_t, uint32_t>;  // A key and an item.

  void Set(std::vector<Entry> entries) {
    entries_ = std::move(entries);
    has_all_items_ =
        std::ranges::all_of(entries_, [this](const Entry& entry) { return entry.second < size(); });
    const auto leading_end = entries_.begin() + std::min<ptrdiff_t>(kLeading, std::ssize(entries_));
    std::partial_sort(entries_.begin(), leading_end, entries_.end());
  }

  size_t size() const { return entries_.size(); }
  // Whether the items are the numbers below size().
  bool has_all_items() const { return has_all_items_; }

  uint32_t operator[](size_t rank) const {
    if (rank >= kLeading && !is_sorted_.load(std::memory_order_acquire)) {
      std::call_once(once_, [this] {
        std::stable_sort(entries_.begin() + kLeading, entries_.end());
        is_sorted_.store(true, std::memory_order_release);
      });
    }
    return entries_[rank].second;
  }

 private:
  static constexpr size_t kLeading = 256;

  mutable std::vector<Entry> entries_;
  bool has_all_items_ = false;
  mutable std::once_flag once_;
  mutable std::atomic<bool> is_sorted_ = false;
};

template <typename Rows>
struct ViewColumn {
  Column column;
  Cell (*cell)(const Rows& rows, uint32_t item);
};

// `Rows` is made of `*data` when the table is first read. It has size(), and gives the item of each
// row by operator[].
template <typename Rows, typename Data>
Table MakeView(TableHeading heading, const std::shared_ptr<const Data>& data,
               const std::vector<ViewColumn<Rows>>& columns) {
  std::vector<Cell (*)(const Rows&, uint32_t)> cells;
  for (const ViewColumn<Rows>& column : columns) {
    heading.columns.push_back(column.column);
    cells.push_back(column.cell);
  }
  return Table::OfView(std::move(heading), [data, cells] {
    const auto rows = std::make_shared<const Rows>(*data);
    Table::View view = {rows->size(),
                        [data, rows, cells](size_t row, size_t column, absl::Span<Cell> read) {
                          // In place, since a copy of a Cell that was just written stalls the
                          // processor.
                          for (Cell& cell : read)
                            new (&cell) Cell(cells[column](*rows, (*rows)[row++]));
                        }};
    if constexpr (std::derived_from<Rows, Ranking>) {
      if (!rows->has_all_items()) return view;
      view.read_unranked = [data, rows, cells](size_t item, size_t column, absl::Span<Cell> read) {
        for (Cell& cell : read)
          new (&cell) Cell(cells[column](*rows, static_cast<uint32_t>(item++)));
      };
    }
    return view;
  });
}

}  // namespace tbforge
