// The writer for terminals.
#include "base/text.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/units.h"
#include "export/wording.h"
#include "export/writers.h"

namespace tbforge {
namespace {

constexpr size_t kProseWidth = 100;
constexpr size_t kGap = 2;
constexpr size_t kMinNameWidth = 16;

// Parameters of the terminal's "select graphic rendition" sequence.
constexpr const char* kBold = "1";
constexpr const char* kFaint = "2";
constexpr const char* kRed = "1;31";
constexpr const char* kYellow = "1;33";
constexpr const char* kCyan = "36";

// Narrows the widest columns of names until the grid fits, or they would become unreadable.
std::vector<size_t> FitColumns(const Grid& grid, size_t max_width) {
  std::vector<size_t> widths;
  widths.reserve(grid.headings.size());
  for (const Grid::Heading& heading : grid.headings) {
    widths.push_back(CountCharacters(heading.label));
  }
  for (const std::vector<std::string>& row : grid.rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], CountCharacters(row[i]));
    }
  }
  size_t total = std::accumulate(widths.begin(), widths.end(), kGap * widths.size());
  for (; max_width != 0 && total > max_width; --total) {
    size_t* widest = nullptr;
    for (size_t i = 0; i < widths.size(); ++i) {
      if (grid.headings[i].is_text && widths[i] > (widest != nullptr ? *widest : kMinNameWidth)) {
        widest = &widths[i];
      }
    }
    if (widest == nullptr) break;
    --*widest;
  }
  return widths;
}

std::string GridLine(const Grid& grid, absl::Span<const size_t> widths,
                     absl::Span<const std::string> cells) {
  std::string line;
  for (size_t i = 0; i < cells.size(); ++i) {
    const std::string cell = Shorten(cells[i], widths[i]);
    const size_t padding = widths[i] - CountCharacters(cell);
    const bool is_text = grid.headings[i].is_text;
    line.append(kGap + (is_text ? 0 : padding), ' ')
        .append(cell)
        .append(is_text ? padding : 0, ' ');
  }
  absl::StripTrailingAsciiWhitespace(&line);
  return line;
}

class TextWriter {
 public:
  TextWriter(const WriteOptions& options, std::ostream& out)
      : options_(options),
        prose_width_(options.width == 0 ? kProseWidth : std::min(options.width, kProseWidth)),
        out_(out) {}

  void Write(const Report& report) {
    out_ << Styled(kBold, Printable(report.name)) << "  "
         << Styled(kFaint, Printable(Location(report))) << "\n";
    if (!report.Summary().empty()) Prose("", report.Summary());
    if (options_.tables.empty()) return Overview(report);
    for (const Table& table : report.tables) {
      if (!options_.Names(table.name())) continue;
      Heading(table.heading().title);
      Prose("  ", table.heading().description);
      ForEachPage(table, [&](const Grid& page) {
        out_ << "\n";
        Print(page, table.name());
      });
    }
    for (const Tree& tree : report.trees) {
      if (!options_.Names(tree.name)) continue;
      Heading(tree.title);
      Print(MakeGrid(tree, SIZE_MAX), tree.name);
    }
  }

  void Write(const Grid& grid) { Print(grid, ""); }

 private:
  std::string Styled(const char* style, const std::string& text) const {
    return options_.colour ? absl::StrCat("\033[", style, "m", text, "\033[0m") : text;
  }

  void Heading(const std::string& title) {
    out_ << "\n" << Styled(kBold, Printable(title)) << "\n";
  }

  void Prose(const std::string& lead, const std::string& text, const char* lead_style = kFaint) {
    out_ << Styled(lead_style, lead)
         << Wrap(lead, Printable(text), prose_width_).substr(lead.size());
  }

  void Overview(const Report& report) {
    for (const Table& table : report.tables) {
      if (table.heading().leads && table.size() > 0) LeadingRows(table);
    }
    Findings(report);
    Figures(report);
    std::vector<std::string> unshown;
    for (const Table& table : report.tables) {
      if (table.heading().leads || (!table.is_on_demand() && table.size() == 0)) continue;
      if (table.is_on_demand() || table.heading().overview_rows == 0) {
        unshown.push_back(table.name());
        continue;
      }
      LeadingRows(table);
    }
    for (const Tree& tree : report.trees) {
      if (!BelongsInOverview(tree, report)) continue;
      Heading(tree.title);
      Print(MakeGrid(tree, kOverviewTreeRows), tree.name);
    }
    Notes(report);
    if (unshown.empty()) return;
    out_ << "\n";
    Prose("More with --table: ", absl::StrJoin(unshown, ", "));
  }

  void LeadingRows(const Table& table) {
    Heading(table.heading().title);
    Print(MakeGrid(table, table.heading().overview_rows, /*with_details=*/false), table.name());
  }

  void Findings(const Report& report) {
    if (report.findings.empty()) return;
    Heading("Findings");
    const std::vector<const Finding*> leading = LeadingFindings(report);
    for (size_t i = 0; i < leading.size(); ++i) {
      const Finding& finding = *leading[i];
      const char* style = finding.severity == Severity::kError     ? kRed
                          : finding.severity == Severity::kWarning ? kYellow
                                                                   : kCyan;
      Prose(absl::StrFormat("  %-9s", SeverityName(finding.severity)),
            absl::StrCat(finding.message, " [", finding.code, "]"), style);
      const bool advice_follows =
          i + 1 < leading.size() && leading[i + 1]->advice == finding.advice;
      if (!finding.advice.empty() && !advice_follows) Prose("           Next: ", finding.advice);
    }
    if (const size_t more = report.findings.size() - leading.size(); more > 0) {
      out_ << Styled(kFaint, absl::StrCat("  … ", more, " more like these: --format json\n"));
    }
  }

  void Figures(const Report& report) {
    if (report.figures.empty()) return;
    Heading("Figures");
    Grid grid = {{{"", true}, {""}}};
    for (const Figure& figure : report.figures) {
      grid.rows.push_back({Printable(figure.label), HumanValue(figure.value, figure.unit)});
    }
    Print(grid, "");
  }

  void Notes(const Report& report) {
    const std::vector<Diagnostic> diagnostics = report.diagnostics.entries();
    if (!diagnostics.empty()) Heading("Notes");
    for (const Diagnostic& note : diagnostics) {
      Prose(note.is_failure ? "  failed: " : "  - ", Describe(note),
            note.is_failure ? kRed : kFaint);
    }
  }

  void Print(const Grid& grid, const std::string& name) {
    const std::vector<size_t> widths = FitColumns(grid, options_.width);
    std::vector<std::string> labels;
    labels.reserve(grid.headings.size());
    for (const Grid::Heading& heading : grid.headings) labels.push_back(heading.label);
    if (const std::string line = GridLine(grid, widths, labels); !line.empty()) {
      out_ << Styled(kFaint, line) << "\n";
    }
    for (const std::vector<std::string>& row : grid.rows) {
      out_ << GridLine(grid, widths, row) << "\n";
    }
    if (grid.rows.empty()) out_ << "  No rows.\n";
    if (grid.rows_left_out == 0) return;
    const std::string more = Counted(static_cast<int64_t>(grid.rows_left_out), "more row");
    out_ << Styled(kFaint, absl::StrCat("  … ", more, ": --table ", name)) << "\n";
  }

  const WriteOptions& options_;
  size_t prose_width_;
  std::ostream& out_;
};

}  // namespace

std::string Wrap(absl::string_view lead, absl::string_view text, size_t width) {
  const size_t indent = CountCharacters(lead);
  std::string lines(lead);
  size_t column = indent;
  for (const absl::string_view word : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    const size_t length = CountCharacters(word);
    if (column > indent && column + 1 + length > width) {
      lines.append("\n").append(indent, ' ');
      column = indent;
    }
    absl::StrAppend(&lines, column > indent ? " " : "", word);
    column += length + (column > indent ? 1 : 0);
  }
  return lines + "\n";
}

void WriteTextGrid(const Grid& grid, size_t width, std::ostream& out) {
  TextWriter({.width = width}, out).Write(grid);
}

void WriteText(absl::Span<const Report> reports, const WriteOptions& options, std::ostream& out) {
  TextWriter writer(options, out);
  for (const Report& report : reports) {
    if (&report != reports.data()) out << "\n\n";
    writer.Write(report);
  }
}

}  // namespace tbforge
