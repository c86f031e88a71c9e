#include "export/markdown.h"

#include <algorithm>
#include <cstdint>
#include <ostream>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "base/text.h"
#include "base/units.h"
#include "export/wording.h"
#include "export/writers.h"

namespace tbforge {
namespace {

constexpr size_t kOverviewNameCharacters = 60;
constexpr size_t kSectionNameCharacters = 120;
constexpr absl::string_view kNoBreakSpace = "\u00a0";

std::string Code(absl::string_view text) { return absl::StrCat("`", text, "`"); }

// A code span keeps a name from being read as markup, a link or a mention. Dialects disagree on
// bars and backticks in one, so names that hold them are escaped instead.
std::string Name(absl::string_view name, size_t max_characters) {
  const absl::string_view bare = absl::StripLeadingAsciiWhitespace(name);
  std::string cell;
  for (size_t i = bare.size(); i < name.size(); ++i) {
    absl::StrAppend(&cell, kNoBreakSpace, kNoBreakSpace);
  }
  const std::string text = Shorten(bare, max_characters);
  const bool fits_code = !text.empty() && text != "-" && text.back() != '\\' &&
                         !absl::StrContains(text, '`') && !absl::StrContains(text, '|');
  return cell + (fits_code ? Code(text) : EscapeMarkdown(text));
}

// Where the Markdown is read.
enum class Reader : bool { kCommandLine, kTensorBoard };

// It precedes the flag that gives the rest, and is empty for the user who has just typed it.
absl::string_view CommandFor(Reader reader) {
  return reader == Reader::kTensorBoard ? "tbforge report PATH " : "";
}

// TensorBoard squeezes a table until its numbers break between digits, and allows no styles. But it
// never breaks a <pre>, so a heading in one keeps its column as wide as the widest number.
std::string UnbreakableHeading(const Grid& grid, size_t column) {
  constexpr size_t kMostWidth = 14;  // Every number fits, and longer names may wrap.
  const Grid::Heading& heading = grid.headings[column];
  const size_t own = CountCharacters(heading.label);
  size_t width = own;
  for (const std::vector<std::string>& row : grid.rows)
    width = std::max(width, std::min(CountCharacters(row[column]) + 1, kMostWidth));
  return absl::StrCat("<pre>", EscapeMarkdown(heading.label), std::string(width - own, ' '),
                      "</pre>");
}

std::string GridTable(const Grid& grid, absl::string_view name, size_t max_name_characters,
                      Reader reader = Reader::kCommandLine) {
  if (grid.rows.empty() || grid.headings.empty()) return "No rows.\n\n";
  std::string text = "|";
  std::string rule = "|";
  for (size_t i = 0; i < grid.headings.size(); ++i) {
    const Grid::Heading& heading = grid.headings[i];
    const bool is_unbreakable = !heading.label.empty() && reader == Reader::kTensorBoard;
    absl::StrAppend(&text, " ",
                    is_unbreakable ? UnbreakableHeading(grid, i) : EscapeMarkdown(heading.label),
                    " |");
    rule += heading.is_text ? "---|" : "--:|";
  }
  absl::StrAppend(&text, "\n", rule, "\n");
  for (const std::vector<std::string>& row : grid.rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      const bool is_name = grid.headings[i].is_text && !grid.headings[i].label.empty();
      text += "| ";
      if (is_name) {
        text += Name(row[i], max_name_characters);
      } else {
        for (const char letter : row[i])
          letter == ' ' ? text.append(kNoBreakSpace.data(), kNoBreakSpace.size()) : text += letter;
      }
      text += ' ';
    }
    text += "|\n";
  }
  if (grid.rows_left_out > 0) {
    const auto shown = static_cast<int64_t>(grid.rows.size());
    absl::StrAppend(&text, "\n*", HumanInteger(shown), " of ",
                    Counted(shown + static_cast<int64_t>(grid.rows_left_out), "row"),
                    ". For all:* ", Code(absl::StrCat(CommandFor(reader), "--table ", name)), "\n");
  }
  return text + "\n";
}

std::string Heading(absl::string_view title, absl::string_view description = "") {
  return absl::StrCat("### ", EscapeMarkdown(title), "\n\n", EscapeMarkdown(description),
                      description.empty() ? "" : "\n\n");
}

// Advice quotes code between backticks.
std::string Advice(absl::string_view advice) {
  const std::vector<std::string> pieces = absl::StrSplit(Printable(advice), '`');
  if (pieces.size() % 2 == 0 || absl::StrContains(advice, "``")) return EscapeMarkdown(advice);
  std::string text;
  for (size_t i = 0; i < pieces.size(); ++i) {
    text += i % 2 == 0 ? EscapeMarkdown(pieces[i]) : Name(pieces[i], SIZE_MAX);
  }
  return text;
}

std::string Findings(const Report& report, Reader reader) {
  if (report.findings.empty()) return "";
  std::string text = Heading("Findings");
  const std::vector<const Finding*> leading = LeadingFindings(report);
  for (size_t i = 0; i < leading.size(); ++i) {
    const Finding& finding = *leading[i];
    std::string severity(SeverityName(finding.severity));
    severity[0] = absl::ascii_toupper(severity[0]);
    absl::StrAppend(&text, "- **", severity, ":** ", EscapeMarkdown(finding.message), " (",
                    Code(finding.code), ")");
    const bool advice_follows = i + 1 < leading.size() && leading[i + 1]->advice == finding.advice;
    if (!finding.advice.empty() && !advice_follows) {
      absl::StrAppend(&text, "  \n  **Next:** ", Advice(finding.advice));
    }
    text += "\n";
  }
  if (const size_t more = report.findings.size() - leading.size(); more > 0) {
    absl::StrAppend(&text, "- *", more, " more like these:* `", CommandFor(reader),
                    "--format json`\n");
  }
  return text + "\n";
}

std::string Figures(const Report& report) {
  if (report.figures.empty()) return "";
  std::string text = Heading("Figures") + "| figure | value |\n|---|--:|\n";
  for (const Figure& figure : report.figures) {
    absl::StrAppend(&text, "| ", EscapeMarkdown(figure.label), " | ",
                    HumanValue(figure.value, figure.unit), " |\n");
  }
  return text + "\n";
}

std::string Bullets(absl::string_view title, const Diagnostics& diagnostics, bool failures) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.entries()) {
    if (diagnostic.is_failure != failures) continue;
    absl::StrAppend(&text, "- ", EscapeMarkdown(Describe(diagnostic)), "\n");
  }
  return text.empty() ? "" : absl::StrCat(Heading(title), text, "\n");
}

std::string Title(const Report& report) {
  return absl::StrCat("## ", EscapeMarkdown(report.name), "\n\n", EscapeMarkdown(report.Summary()),
                      report.Summary().empty() ? "" : "\n\n");
}

std::string TreeSection(const Tree& tree, size_t max_rows, Reader reader) {
  return Heading(tree.title) +
         GridTable(MakeGrid(tree, max_rows), tree.name, kSectionNameCharacters, reader);
}

// Of the tables that lead the overview, or of the others.
std::string LeadingRows(const Report& report, bool leading, Reader reader) {
  std::string text;
  for (const Table& table : report.tables) {
    const TableHeading& heading = table.heading();
    if (heading.leads != leading || table.is_on_demand() || table.size() == 0 ||
        heading.overview_rows == 0)
      continue;
    text += Heading(heading.title, heading.description);
    text += GridTable(MakeGrid(table, heading.overview_rows, /*with_details=*/false), heading.name,
                      leading ? kSectionNameCharacters : kOverviewNameCharacters, reader);
  }
  return text;
}

std::string Overview(const Report& report, const Diagnostics& more_notes, Reader reader) {
  std::string text = Title(report);
  text += Bullets("Input that could not be read", report.diagnostics, /*failures=*/true);
  text += LeadingRows(report, /*leading=*/true, reader) + Findings(report, reader) +
          Figures(report) + LeadingRows(report, /*leading=*/false, reader);
  for (const Tree& tree : report.trees) {
    if (BelongsInOverview(tree, report)) text += TreeSection(tree, kOverviewTreeRows, reader);
  }
  Diagnostics notes = report.diagnostics;
  notes.Merge(more_notes);
  return text + Bullets("Notes", notes, /*failures=*/false);
}

}  // namespace

std::string EscapeMarkdown(absl::string_view text) {
  const std::string printable = Printable(text);
  std::string escaped;
  for (size_t i = 0; i < printable.size(); ++i) {
    const char letter = printable[i];
    const auto is_word_at = [&](size_t at) {
      return at < printable.size() && absl::ascii_isalnum(printable[at]);
    };
    const bool is_inside_word = letter == '_' && is_word_at(i - 1) && is_word_at(i + 1);
    const bool starts_block = i == 0 && (letter == '-' || letter == '+' || letter == '=');
    if (starts_block || (!is_inside_word &&
                         absl::string_view("\\`*_[]<>&|#~$@").find(letter) != std::string::npos)) {
      absl::StrAppend(&escaped, "&#", static_cast<int>(letter), ";");
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

std::string MarkdownOverview(const Report& report, const Diagnostics& more_notes) {
  return Overview(report, more_notes, Reader::kTensorBoard);
}

std::string MarkdownSection(const Table& table, size_t max_rows, bool with_details) {
  return Heading(table.heading().title, table.heading().description) +
         GridTable(MakeGrid(table, max_rows, with_details), table.name(), kSectionNameCharacters,
                   Reader::kTensorBoard);
}

std::string MarkdownSection(const Tree& tree, size_t max_rows) {
  return TreeSection(tree, max_rows, Reader::kTensorBoard);
}

void WriteMarkdownGrid(const Grid& grid, std::ostream& out) {
  out << GridTable(grid, "", SIZE_MAX);
}

void WriteMarkdown(absl::Span<const Report> reports, const WriteOptions& options,
                   std::ostream& out) {
  for (const Report& report : reports) {
    out << (options.tables.empty() ? Overview(report, {}, Reader::kCommandLine) : Title(report));
    for (const Table& table : report.tables) {
      if (!options.Names(table.name())) continue;
      out << Heading(table.heading().title, table.heading().description);
      ForEachPage(table, [&](const Grid& page) { out << GridTable(page, table.name(), SIZE_MAX); });
    }
    for (const Tree& tree : report.trees) {
      if (options.Names(tree.name)) out << TreeSection(tree, SIZE_MAX, Reader::kCommandLine);
    }
    if (reports.size() > 1) out << "From " << Name(Printable(Location(report)), SIZE_MAX) << "\n\n";
  }
}

}  // namespace tbforge
