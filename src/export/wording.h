// How the parts of a Report read for people, in any medium.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "report/report.h"

namespace tbforge {

std::string HumanValue(double value, Unit unit);

// Printable, and "-" if unknown.
std::string HumanCell(const Cell& cell, Unit unit);

// The shortest text that reads back as the same number; "nan", "inf" or "-inf". Also for booleans.
std::string ExactValue(const Cell& cell);

// "self" for the column "self_us", whose cells carry their own unit.
std::string ColumnLabel(const Column& column);

// A bar that is `width` characters long when `share` is 1.
std::string Bar(double share, int width);

// The source's one input, or the folder that its inputs share.
std::string Location(const Report& report);

// The message, and how often it applies.
std::string Describe(const Diagnostic& diagnostic);

// The leading rows of a table as printable text.
struct Grid {
  struct Heading {
    std::string label;
    bool is_text = false;  // Names from input, as opposed to numbers.
  };
  std::vector<Heading> headings;
  std::vector<std::vector<std::string>> rows;
  size_t rows_left_out = 0;
};

// Of stored rows. Columns that are unknown in every shown row are left out, and so are details
// unless wanted. Without details, a column of bars without a label follows the first percentages.
Grid MakeGrid(const Table& table, size_t max_rows, bool with_details);

// The whole table: as one grid if it is stored, or else in pages, since it is too large to hold.
void ForEachPage(const Table& table, absl::FunctionRef<void(const Grid&)> print);

// The `max_rows` largest nodes in tree order, each with its total, share, bar and own part.
Grid MakeGrid(const Tree& tree, size_t max_rows);

// An overview shows this much of each tree, unless it already shows a table of the same name.
inline constexpr size_t kOverviewTreeRows = 15;
bool BelongsInOverview(const Tree& tree, const Report& report);

// The findings to show first: a few of each code, so that one cannot bury the others.
std::vector<const Finding*> LeadingFindings(const Report& report);

}  // namespace tbforge
