#include "importers/hlo_profile/lines.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"

namespace tbforge::hlo_profile {
namespace {

using Instruction = pb::HloLog::Instruction;
using Row = pb::HloLog::Row;

constexpr size_t kNowhere = absl::string_view::npos;
constexpr absl::string_view kDigits = "0123456789";

// Takes a number that is not negative off the front of `text`, with the spaces before it.
std::optional<double> TakeNumber(absl::string_view& text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  size_t size = std::min(text.find_first_not_of("0123456789."), text.size());
  if (absl::EqualsIgnoreCase(text.substr(size, 2), "E+")) {
    size = std::min(text.find_first_not_of(kDigits, size + 2), text.size());
  }
  double number = 0;
  if (!absl::SimpleAtod(text.substr(0, size), &number) || number > kLargestFigure) return {};
  text.remove_prefix(size);
  return number;
}

// "26.47G" with a base of 1000, or "1.16Gi" with one of 1024.
std::optional<double> Amount(absl::string_view text, double base) {
  const std::optional<double> number = TakeNumber(text);
  text = absl::StripLeadingAsciiWhitespace(text);
  if (!number || text.empty()) return number;
  const size_t power = absl::string_view("KMGTPE").find(absl::ascii_toupper(text[0]));
  if (power == kNowhere || text.substr(1) != (base == 1024 ? "i" : "")) return {};
  return *number * std::pow(base, power + 1);
}

// "194849 cycles (62.04% 62Σ)"
bool ParseCycles(absl::string_view cell, Row& row) {
  int64_t cycles = 0;
  if (!absl::SimpleAtoi(cell.substr(0, cell.find(' ')), &cycles)) return false;
  row.set_cycles(cycles);
  cell.remove_prefix(cell.find('(') + 1);
  if (const auto share = TakeNumber(cell)) row.set_percent(*share);
  if (!absl::ConsumePrefix(&cell, "%")) return true;
  if (const auto running = TakeNumber(cell)) row.set_cumulative_percent(*running);
  return true;
}

// "79.7 usec (  0.0 optimal)" or "8.1 usec @ f_nom"
bool ParseTimes(absl::string_view cell, Row& row) {
  const std::optional<double> usec = TakeNumber(cell);
  if (!usec || !absl::ConsumePrefix(&cell, " usec")) return false;
  row.set_usec(*usec);
  cell.remove_prefix(cell.find('(') + 1);
  if (const auto optimal = TakeNumber(cell)) row.set_optimal_usec(*optimal);
  return true;
}

bool ParseCell(absl::string_view cell, Row& row) {
  struct Rate {
    absl::string_view unit;
    double base;
    void (Row::*set)(double);
  };
  static constexpr Rate kRates[] = {{"FLOP/s", 1000, &Row::set_flops_per_s},
                                    {"TROP/s", 1000, &Row::set_trops_per_s},
                                    {"B/s", 1024, &Row::set_bytes_per_s},
                                    {"B/cycle", 1024, &Row::set_bytes_per_cycle}};
  // "<none>", "<unknown>/s", "NaN FLOP/s", and "-1B/s" or "inf" from a division by no time.
  for (const absl::string_view nothing : {"<", "nan", "-", "inf"}) {
    if (cell.empty() || absl::StartsWithIgnoreCase(cell, nothing)) return true;
  }
  if (absl::StrContains(cell, " usec")) return ParseTimes(cell, row);
  for (const Rate& rate : kRates) {
    if (!absl::ConsumeSuffix(&cell, rate.unit)) continue;
    const std::optional<double> amount = Amount(cell, rate.base);
    if (amount) (row.*rate.set)(*amount);
    return amount.has_value();
  }
  return false;
}

// Splits at each `separator` outside brackets and quotes. False if one of those is left open.
bool SplitOutside(absl::string_view text, char separator, std::vector<absl::string_view>& parts) {
  size_t begin = 0;
  int64_t depth = 0;
  bool is_quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_quoted) {
      if (c == '\\') ++at;
      is_quoted = c != '"';
    } else if (c == separator && depth == 0) {
      parts.push_back(absl::StripAsciiWhitespace(text.substr(begin, at - begin)));
      begin = at + 1;
    } else {
      is_quoted = c == '"';
      if (absl::StrContains("([{", c)) ++depth;
      if (absl::StrContains(")]}", c)) --depth;
    }
  }
  parts.push_back(absl::StripAsciiWhitespace(text.substr(begin)));
  return depth == 0 && !is_quoted;
}

std::vector<absl::string_view> Parts(absl::string_view text, char separator) {
  std::vector<absl::string_view> parts;
  SplitOutside(text, separator, parts);
  return parts;
}

std::pair<absl::string_view, absl::string_view> KeyAndValue(absl::string_view text) {
  return absl::StrSplit(text, absl::MaxSplits('=', 1));
}

absl::string_view Inside(absl::string_view text, absl::string_view open, absl::string_view close) {
  return absl::StripSuffix(absl::StripPrefix(text, open), close);
}

std::string Unquoted(absl::string_view text) {
  text = Inside(text, "\"", "\"");
  std::string plain;
  return absl::CUnescape(text, &plain) ? plain : std::string(text);
}

void ParseAttribute(absl::string_view text, Instruction& instruction) {
  const auto [key, value] = KeyAndValue(text);
  if (key == "metadata") {
    for (const absl::string_view entry : Parts(Inside(value, "{", "}"), ' ')) {
      const auto [name, content] = KeyAndValue(entry);
      if (name == "op_type") instruction.set_op_type(Unquoted(content));
      if (name == "op_name") instruction.set_op_name(Unquoted(content));
      if (name == "source_file") instruction.set_source_file(Unquoted(content));
      if (int64_t line = 0; name == "source_line" && absl::SimpleAtoi(content, &line)) {
        instruction.set_source_line(line);
      }
    }
  } else if (key == "condition" || key == "body" || key == "to_apply" || key == "calls" ||
             absl::StrContains(key, "_computation")) {
    for (const absl::string_view callee : Parts(Inside(value, "{", "}"), ',')) {
      instruction.add_callees(std::string(absl::StripPrefix(callee, "%")));
    }
  }
}

// "f32[8]{0} %a, /*index=5*/f32[] %b". Constants and parameters have other text here.
void ParseOperands(absl::string_view text, Instruction& instruction) {
  for (absl::string_view operand : Parts(text, ',')) {
    const size_t name = operand.rfind('%');
    if (name == kNowhere) continue;
    Instruction::Operand& added = *instruction.add_operands();
    added.set_name(std::string(operand.substr(name + 1)));
    operand = operand.substr(0, name);
    if (const size_t end = operand.find("*/"); absl::StartsWith(operand, "/*") && end != kNowhere) {
      operand.remove_prefix(end + 2);
    }
    added.set_shape(std::string(absl::StripAsciiWhitespace(operand)));
  }
}

}  // namespace

std::optional<Header> ParseHeader(absl::string_view line) {
  constexpr absl::string_view kNamed = "Execution profile for ";
  constexpr absl::string_view kUnnamed = "HLO execution profile: (";
  const size_t time = line.rfind(": (", line.rfind("@ f_nom)"));
  if (time == kNowhere || line.find("@ f_nom)", time) == kNowhere) return {};
  if (const size_t at = line.find(kNamed); at != kNowhere && at + kNamed.size() <= time) {
    return Header{line.substr(0, at), line.substr(0, time).substr(at + kNamed.size())};
  }
  const size_t at = line.find(kUnnamed);
  return at == kNowhere ? std::nullopt : std::optional(Header{line.substr(0, at)});
}

size_t FindRow(absl::string_view line) {
  constexpr absl::string_view kMark = " cycles (";
  const size_t mark = line.find(kMark);
  if (mark == kNowhere || mark == 0) return kNowhere;
  const size_t start = line.find_last_not_of(kDigits, mark - 1) + 1;
  // The metric reports repeat instructions, whose quoted text can look like anything.
  const bool is_quoted = absl::StrContains(line.substr(0, start), "=\"");
  const absl::string_view rest = line.substr(mark);
  const bool is_row =
      absl::StrContains(rest, "::") || !absl::StrContains(rest, ')');  // Or one cut short.
  return start == mark || is_quoted || !is_row ? kNowhere : start;
}

absl::Status ParseRow(absl::string_view& text, Row& row) {
  for (bool is_first = true;; is_first = false) {
    text = absl::StripAsciiWhitespace(text);
    const size_t end = text.find("::");
    const absl::string_view cell = absl::StripTrailingAsciiWhitespace(text.substr(0, end));
    if (!is_first && (absl::StartsWith(cell, "[total]") || absl::StrContains(cell, " = "))) {
      return absl::OkStatus();
    }
    if (end == kNowhere) return absl::DataLossError("a row ends before its instruction");
    if (!(is_first ? ParseCycles(cell, row) : ParseCell(cell, row))) {
      return absl::DataLossError(absl::StrCat("the cell '", Shorten(RepairUtf8(cell), 40),
                                              "' is not a figure with a known unit"));
    }
    text.remove_prefix(end + 2);
  }
}

bool ParseInstruction(absl::string_view text, Instruction& instruction) {
  const auto [name, rest] = std::pair<absl::string_view, absl::string_view>(
      absl::StrSplit(text, absl::MaxSplits(" = ", 1)));
  instruction.set_name(std::string(absl::StripPrefix(name, "%")));
  std::vector<absl::string_view> parts;
  const bool is_closed = SplitOutside(rest, ',', parts);
  const absl::string_view shape = Parts(parts[0], ' ')[0];
  instruction.set_shape(std::string(shape));
  const absl::string_view call = absl::StripAsciiWhitespace(parts[0].substr(shape.size()));
  const size_t open = call.find('(');
  if (open == kNowhere) return false;
  instruction.set_opcode(std::string(call.substr(0, open)));
  ParseOperands(Inside(call.substr(open), "(", ")"), instruction);
  for (size_t i = 1; i < parts.size(); ++i) ParseAttribute(parts[i], instruction);
  return is_closed;
}

}  // namespace tbforge::hlo_profile
