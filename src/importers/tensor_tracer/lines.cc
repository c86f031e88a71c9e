#include "importers/tensor_tracer/lines.h"

#include <fast_float/fast_float.h>

#include <array>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/limits.h"

namespace tbforge::tensor_tracer {
namespace {

constexpr size_t kNotFound = absl::string_view::npos;

std::optional<absl::string_view> After(absl::string_view text, absl::string_view marker) {
  const size_t at = text.find(marker);
  if (at == kNotFound) return std::nullopt;
  return text.substr(at + marker.size());
}

// Takes the digits off the end of `text`.
std::optional<int64_t> TakeLastInteger(absl::string_view& text) {
  const absl::string_view digits = text.substr(text.find_last_not_of("0123456789") + 1);
  int64_t value = 0;
  if (!absl::SimpleAtoi(digits, &value)) return std::nullopt;
  text.remove_suffix(digits.size());
  return value;
}

// Takes "core: 1 , step: 8" or "step: 8" from the end of `text`.
std::optional<InspectLine> ParseInspectPlace(absl::string_view text) {
  const std::optional<int64_t> step = TakeLastInteger(text);
  if (!step || !absl::ConsumeSuffix(&text, "step: ")) return std::nullopt;
  InspectLine line = {.step = *step};
  if (absl::ConsumeSuffix(&text, " , ")) {
    const std::optional<int64_t> core = TakeLastInteger(text);
    if (absl::EndsWith(text, "core: ")) line.core = core;
  }
  return line;
}

void ParseInspectValue(absl::string_view text, InspectLine& line) {
  const bool is_bad = text == "\"has NaNs/Infs!\"";
  if (is_bad || text == "\"has no NaNs or Infs.\"") {
    line.mode = "nan-inf";
    line.value = is_bad ? 1.0F : 0.0F;
    return;
  }
  std::vector<float> numbers;
  if (!ParseNumbers(text, numbers)) return;
  if (numbers.size() == 1) line.value = numbers[0];
  if (numbers.size() == 3) {
    line.mode = "history";
    line.value = numbers[1];
  }
}

std::optional<InspectLine> ParseInspectLine(absl::string_view text) {
  constexpr absl::string_view kArrow = " --> ";
  const size_t arrow = text.rfind(kArrow);
  if (arrow == kNotFound) {
    std::optional<InspectLine> line = ParseInspectPlace(text);
    return line && line->core ? line : std::nullopt;
  }
  const absl::string_view left = text.substr(0, arrow);
  const absl::string_view right = text.substr(arrow + kArrow.size());
  // The verdict before the mode is passed over: sentinels can cancel bad tensors in it.
  if (const auto mode = After(right, "Printing tensors for mode:")) {
    std::optional<InspectLine> line = ParseInspectPlace(left);
    if (line) line->mode = absl::StripSuffix(*mode, "...");
    return line;
  }
  const size_t comma = left.rfind(" , ");
  if (comma == kNotFound) return std::nullopt;
  const absl::string_view name = left.substr(comma + 3);
  std::optional<InspectLine> line = ParseInspectPlace(left.substr(0, comma));
  if (!line || !absl::StrContains(name, ':') || name.size() > kMaxNameBytes) return std::nullopt;
  line->tensor = name;
  ParseInspectValue(right, *line);
  return line;
}

std::optional<TensorHeader> ParseTensorHeader(absl::string_view text) {
  TensorHeader header;
  if (!absl::ConsumeSuffix(&text, "unknown")) {
    const std::optional<int64_t> core = TakeLastInteger(text);
    if (!core) return std::nullopt;
    header.core = *core;
  }
  const size_t open = absl::ConsumeSuffix(&text, "] @ ") ? text.rfind(" [") : kNotFound;
  if (open == kNotFound) return std::nullopt;
  for (const auto size : absl::StrSplit(text.substr(open + 2), ' ', absl::SkipEmpty())) {
    if (!absl::SimpleAtoi(size, &header.shape.emplace_back())) return std::nullopt;
  }
  text = text.substr(0, open);
  if (absl::ConsumeSuffix(&text, "\"")) {
    const size_t quote = text.rfind('"');
    header.name = text.substr(quote + 1);
    if (quote == kNotFound || header.name.size() > kMaxNameBytes) return std::nullopt;
    return absl::StrContains(header.name, ':') ? std::optional(header) : std::nullopt;
  }
  const std::optional<int64_t> index = TakeLastInteger(text);
  if (!index) return std::nullopt;
  header.cache_index = static_cast<size_t>(*index);
  // A progress bar leaves its line open: "loss: 0.5" and index 3 give "loss: 0.53".
  header.is_run_on =
      absl::EndsWith(text, ".") || absl::EndsWith(text, "e-") || absl::EndsWith(text, "e+");
  return header;
}

}  // namespace

// JSON may spell ">" as an escape.
constexpr auto kDistinctMarks = std::to_array<absl::string_view>(
    {"[>>>TT>>>] ", R"(\u003eTT\u003e)", "#replica-id: ", "Printing tensors for mode:"});
constexpr auto kCommonMarks = std::to_array<absl::string_view>({" --> ", "] @ "});
const LogMarks kTracerMarks = {kDistinctMarks, kCommonMarks,
                               [](absl::string_view line) { return ParseLine(line).index() != 0; }};

Line ParseLine(absl::string_view line) {
  line = absl::StripTrailingAsciiWhitespace(line);
  if (absl::EndsWith(line, "]") && !absl::StrContains(line, '>')) return {};  // The bulk of a file.
  if (const auto text = After(line, "[>>>TT>>>] ")) return ReportLine{*text};
  if (CompactHeader header;
      absl::SimpleAtoi(After(line, "#replica-id: ").value_or(""), &header.core)) {
    return header;
  }
  if (std::optional<TensorHeader> header = ParseTensorHeader(line)) return *std::move(header);
  if (const std::optional<InspectLine> inspect = ParseInspectLine(line)) return *inspect;
  return {};
}

std::optional<ListEnd> FindListEnd(absl::string_view line) {
  line = absl::StripTrailingAsciiWhitespace(line);
  ListEnd end;
  while (absl::ConsumeSuffix(&line, "]")) ++end.closing_brackets;
  // A search from the front runs many times faster than rfind over a long list.
  size_t start = 0;
  for (size_t open = line.find('['); open != kNotFound; open = line.find('[', start)) {
    start = open + 1;
  }
  if (end.closing_brackets == 0 || start == 0) return std::nullopt;
  end.numbers = line.substr(start);
  return end;
}

template <typename Number>
bool ParseNumbers(absl::string_view text, std::vector<Number>& numbers, bool* is_elided) {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    if (*at == ' ') {
      ++at;
      continue;
    }
    Number number = 0;
    const auto [next, error] = fast_float::from_chars(at, end, number);
    if (error != std::errc::invalid_argument && (next == end || *next == ' ')) {
      numbers.push_back(number);
      at = next;
    } else if (is_elided != nullptr && absl::StartsWith(text.substr(at - text.data()), "...")) {
      *is_elided = true;
      at += 3;
    } else {
      return false;
    }
  }
  return true;
}

template bool ParseNumbers(absl::string_view, std::vector<float>&, bool*);
template bool ParseNumbers(absl::string_view, std::vector<double>&, bool*);

}  // namespace tbforge::tensor_tracer
