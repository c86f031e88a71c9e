#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/lazy.h"

namespace tbforge {

// One value on its way into or out of a table. It does not own its text. A default Cell is
// unknown, which is not the same as zero or empty.
class Cell {
 public:
  // A float stays a float so that it is printed with a float's digits.
  using Value = std::variant<std::monostate, bool, int64_t, float, double, absl::string_view>;

  Cell() = default;
  Cell(std::nullopt_t /*unknown*/) {}
  Cell(bool value) : value_(value) {}
  Cell(std::integral auto value) : value_(static_cast<int64_t>(value)) {}
  Cell(float value) : value_(value) {}
  Cell(double value) : value_(value) {}
  Cell(absl::string_view text) : value_(text) {}
  Cell(const char* text) : value_(absl::string_view(text)) {}
  Cell(const std::string& text) : value_(absl::string_view(text)) {}
  template <typename T>
  Cell(const std::optional<T>& value) : Cell(value ? Cell(*value) : Cell()) {}

  const Value& value() const { return value_; }
  bool known() const { return value_.index() != 0; }
  // For the three numeric types.
  std::optional<double> number() const {
    if (const auto* real = std::get_if<double>(&value_)) return *real;
    if (const auto* whole = std::get_if<int64_t>(&value_)) return static_cast<double>(*whole);
    if (const auto* single = std::get_if<float>(&value_)) return *single;
    return std::nullopt;
  }
  // Empty unless the cell holds text.
  absl::string_view text() const {
    const auto* text = std::get_if<absl::string_view>(&value_);
    return text != nullptr ? *text : absl::string_view();
  }

  bool operator==(const Cell&) const = default;

 private:
  Value value_;
};

// Unknown for empty text.
inline Cell TextOrUnknown(absl::string_view text) { return text.empty() ? Cell() : Cell(text); }

// How writers show a number to people. Machine formats always give the plain number.
enum class Unit : uint8_t {
  kNone,        // A count or a measured value.
  kIdentifier,  // A step or core number: never rounded or grouped.
  kMicros,
  kBytes,
  kPercent,
  kFlops,
  kFlopsPerSecond,
  kBytesPerSecond,
};

struct Column {
  std::string name;  // As in JSON and CSV: "self_us".
  Unit unit = Unit::kNone;
  bool is_detail = false;  // Left out where width is scarce: overviews and terminals.

  bool operator==(const Column&) const = default;
};

using Row = absl::Span<const Cell>;
using RowSink = absl::FunctionRef<void(Row)>;

struct TableHeading {
  std::string name;         // As in JSON and --table: "ops".
  std::string title;        // "Ops".
  std::string description;  // A sentence or two of plain text for a newcomer.
  std::vector<Column> columns;
  size_t overview_rows = 0;  // How many leading rows the source's overview shows.
  // The columns that tell a row from the others, and that find it again in another run.
  std::vector<std::string> keys;
  bool leads = false;  // An overview shows it first, ahead of the findings.

  bool operator==(const TableHeading&) const = default;
};

// A complete result, most important row first.
class Table {
 public:
  using Generator = std::function<void(RowSink)>;

  explicit Table(TableHeading heading)
      : heading_(std::move(heading)), columns_(heading_.columns.size()) {}

  // A table too large to hold. Its rows are made each time they are asked for, so it is printed
  // only when named with --table and is never stored. The generator must own what it reads.
  Table(TableHeading heading, Generator generator)
      : heading_(std::move(heading)), generator_(std::move(generator)) {}

  // A view of data that lies elsewhere. `open` is called when the rows are first asked for, and
  // each cell is computed as it is read, by any number of threads.
  struct View {
    size_t size = 0;
    std::function<void(size_t first_row, size_t column, absl::Span<Cell> cells)> read;
    decltype(read) read_unranked;  // See Unranked.
  };
  static Table OfView(TableHeading heading, std::function<View()> open);

  // The same rows in any order. A large view is read several times as fast in that of its data.
  Table Unranked() const;

  const TableHeading& heading() const { return heading_; }
  const std::string& name() const { return heading_.name; }
  bool is_on_demand() const { return generator_ != nullptr; }
  std::optional<size_t> FindColumn(absl::string_view name) const;

  // Takes one cell per column and copies their text.
  void AddRow(Row row);

  void Reserve(size_t rows);

  // The cells are valid during the call only.
  void ForEachRow(RowSink sink) const;

  // Not for a table that is on demand. Text is valid until the table changes.
  size_t size() const { return view_ ? (*view_)->size : size_; }
  Cell At(size_t row, size_t column) const;
  Cell At(size_t row, absl::string_view column) const;  // Unknown if there is no such column.

  // Fills `cells` from one column, which is faster than asking for each.
  void Read(size_t first_row, size_t column, absl::Span<Cell> cells) const;

  bool operator==(const Table& other) const;

 private:
  // The last element of each list stands for all later rows. So a cell takes eight bytes in most
  // columns, and none in a column that never changes.
  struct StoredColumn {
    std::vector<uint8_t> kinds;  // Indices into Cell::Value.
    std::vector<uint64_t> bits;  // Numbers, or offsets into texts_.

    bool operator==(const StoredColumn&) const = default;
  };

  uint64_t Store(absl::string_view text);
  absl::string_view TextAt(uint64_t offset) const;

  TableHeading heading_;
  Generator generator_;
  std::optional<Lazy<View>> view_;
  std::vector<StoredColumn> columns_;
  size_t size_ = 0;
  std::vector<char> texts_;  // Each follows its length.
  // Recent text is not stored again. A map of all text would cost more memory than it saves.
  absl::flat_hash_map<size_t, uint64_t> recent_by_hash_;
};

}  // namespace tbforge
