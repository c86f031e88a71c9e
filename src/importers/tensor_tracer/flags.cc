#include "importers/tensor_tracer/flags.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "importers/tensor_tracer/model_names.h"
#include "importers/tensor_tracer/options.h"
#include "re2/re2.h"

namespace tbforge::tensor_tracer {
namespace {

constexpr auto kNames = std::to_array<absl::string_view>({"enable",
                                                          "trace_mode",
                                                          "submode",
                                                          "trace_dir",
                                                          "report_file",
                                                          "signatures",
                                                          "trace_level",
                                                          "trace_scalar",
                                                          "op_range",
                                                          "included_opnames",
                                                          "included_optypes",
                                                          "excluded_opnames",
                                                          "excluded_optypes",
                                                          "collect_summary_per_core",
                                                          "flush_summaries",
                                                          "inspect_trace",
                                                          "use_temp_cache",
                                                          "use_fingerprint_subdirectory",
                                                          "use_test_undeclared_outputs_dir",
                                                          "dump_graphs"});
constexpr auto kModes =
    std::to_array<absl::string_view>({"norm", "nan-inf", "max-abs", "history", "summary",
                                      "part-tensor", "full-tensor", "full_tensor_summary"});
constexpr auto kSubmodes = std::to_array<absl::string_view>({"detailed", "brief"});

// A flag without "=" has no value.
using Items = std::map<absl::string_view, std::optional<absl::string_view>>;

absl::Status CheckChoice(absl::string_view what, absl::string_view word,
                         absl::Span<const absl::string_view> choices) {
  if (std::ranges::find(choices, word) != choices.end()) return absl::OkStatus();
  const absl::string_view first_word = word.substr(0, word.find(' '));
  const bool runs_on = what == "flag" && first_word != word;
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown ", what, " \"", Printable(word), "\"; the nearest is \"",
      Nearest(first_word, choices), "\"",
      runs_on ? " (a name runs up to the next \"=\", so write every flag as --name=value)" : ""));
}

absl::string_view TakeValue(absl::string_view& text) {
  const bool opens_quote = absl::StartsWith(text, "\"") || absl::StartsWith(text, "'");
  const size_t close = opens_quote ? text.find(text[0], 1) : absl::string_view::npos;
  const bool is_quoted = close != absl::string_view::npos;
  const absl::string_view value =
      is_quoted ? text.substr(1, close - 1) : text.substr(0, text.find_first_of(" \t\n\r\f\v"));
  text.remove_prefix(value.size() + (is_quoted ? 2 : 0));
  return value;
}

absl::StatusOr<Items> SplitItems(absl::string_view text, Diagnostics& notes) {
  Items items;
  while (true) {
    text = absl::StripLeadingAsciiWhitespace(text);
    if (!absl::StartsWith(text, "--") || text.size() == 2 || text[2] == '=') break;
    const absl::string_view name = text.substr(2, text.find('=') - 2);
    RETURN_IF_ERROR(CheckChoice("flag", name, kNames));
    text.remove_prefix(2 + name.size());
    std::optional<absl::string_view> value;
    if (absl::ConsumePrefix(&text, "=")) value = TakeValue(text);
    if (!items.try_emplace(name, value).second) {
      notes.Note(absl::StrCat("tracer flag --", name, " is repeated; the first one counts"));
    }
  }
  if (!text.empty()) {
    notes.Note(absl::StrCat("tracer flags end at text without \"--\"; ignored: ", text));
  }
  return items;
}

absl::string_view ValueOf(const Items& items, absl::string_view name,
                          absl::string_view if_empty = "") {
  const auto item = items.find(name);
  const absl::string_view value = item == items.end() ? "" : item->second.value_or("");
  return value.empty() ? if_empty : value;
}

bool IsOn(const Items& items, absl::string_view name) {
  const auto item = items.find(name);
  if (item == items.end()) return false;
  const std::string value = absl::AsciiStrToLower(item->second.value_or("1"));
  return value == "1" || value == "t" || value == "true" || value == "y" || value == "yes";
}

std::vector<Signature> ParseSignatures(absl::string_view list, Diagnostics& notes) {
  std::vector<Signature> signatures;
  for (const absl::string_view name : absl::StrSplit(list, ',', absl::SkipEmpty())) {
    const Signature signature = ParseTracerSignature(name);
    if (signature == Signature::kUnknown) {
      notes.Note(absl::StrCat(CheckChoice("signature", name, kSummarySignatureNames).message(),
                              "; dropped, as the tracer drops it"));
      continue;
    }
    std::erase(signatures, signature);
    signatures.push_back(signature);
  }
  if (signatures.empty()) return {Signature::kMaxAbs, Signature::kNorm};
  return signatures;
}

absl::Status MoveToTestOutputs(Flags& flags) {
  const char* folder = std::getenv("TEST_UNDECLARED_OUTPUTS_DIR");
  const char* fault = nullptr;
  if (folder == nullptr) fault = "needs the variable TEST_UNDECLARED_OUTPUTS_DIR";
  if (absl::StartsWith(flags.report_file, "/")) fault = "rules out an absolute --report_file";
  if (!flags.trace_dir.empty()) fault = "rules out --trace_dir";
  if (fault != nullptr) {
    return absl::InvalidArgumentError(absl::StrCat("--use_test_undeclared_outputs_dir ", fault));
  }
  flags.trace_dir = folder;
  if (!flags.report_file.empty()) {
    flags.report_file = (std::filesystem::path(folder) / flags.report_file).string();
  }
  return absl::OkStatus();
}

absl::Status Parse(absl::string_view text, Flags& flags) {
  ASSIGN_OR_RETURN(const Items items, SplitItems(text, flags.notes));
  if (items.empty()) return absl::OkStatus();
  flags.mode = std::string(ValueOf(items, "trace_mode", "norm"));
  RETURN_IF_ERROR(CheckChoice("trace_mode", flags.mode, kModes));
  RETURN_IF_ERROR(CheckChoice("submode", ValueOf(items, "submode", "detailed"), kSubmodes));
  if (int level = 0; !absl::SimpleAtoi(ValueOf(items, "trace_level", "3"), &level)) {
    flags.notes.Note("tracer flag --trace_level is not a number, so the tracer used 3");
  }
  flags.trace_dir = std::string(ValueOf(items, "trace_dir"));
  flags.report_file = std::string(ValueOf(items, "report_file"));
  if (IsOn(items, "use_test_undeclared_outputs_dir")) RETURN_IF_ERROR(MoveToTestOutputs(flags));
  flags.is_per_core = IsOn(items, "collect_summary_per_core");
  if (items.contains("signatures")) {
    flags.signatures = ParseSignatures(ValueOf(items, "signatures"), flags.notes);
  }
  flags.filter.SetRange(ValueOf(items, "op_range"));
  for (const absl::string_view name :
       {"included_opnames", "included_optypes", "excluded_opnames", "excluded_optypes"}) {
    RETURN_IF_ERROR(flags.filter.AddPatterns(name, ValueOf(items, name), flags.notes));
  }
  return absl::OkStatus();
}

std::shared_ptr<const RE2> Compile(const std::string& pattern) {
  return std::make_shared<const RE2>(pattern, RE2::Quiet);
}

// Look-around, back-references and a few escapes are Python's alone.
bool NeedsPython(const RE2& regex) {
  static const RE2 python_only(R"(\(\?(<?[=!]|P=|[#>(ax])|\\[1-9Z]|[*+?]\+)");
  return RE2::PartialMatch(regex.pattern(), python_only);
}

}  // namespace

absl::Status OpFilter::AddPatterns(absl::string_view flag, absl::string_view patterns,
                                   Diagnostics& notes) {
  if (patterns.empty()) return absl::OkStatus();
  for (const absl::string_view piece : absl::StrSplit(patterns, ',')) {
    const std::string text(piece);
    Pattern pattern = {std::string(flag), absl::StartsWith(flag, "included"),
                       absl::EndsWith(flag, "types"), Compile(text)};
    if (!pattern.regex->ok() && !NeedsPython(*pattern.regex)) {
      const bool is_glob = absl::StartsWith(text, "*") && Compile("." + text)->ok();
      return absl::InvalidArgumentError(
          absl::StrCat("--", flag, " has the invalid pattern \"", Printable(text), "\" (",
                       Printable(pattern.regex->error()), "); the nearest valid one is \"",
                       Printable(is_glob ? "." + text : RE2::QuoteMeta(text)), "\"",
                       piece == patterns ? "" : ", and every comma starts a new pattern"));
    }
    if (!pattern.regex->ok()) {
      notes.Note(absl::StrCat("--", flag, " pattern \"", text,
                              "\" needs Python's regular expressions; no tensor is left out on its "
                              "account"));
      pattern.regex = nullptr;
    }
    patterns_.push_back(std::move(pattern));
  }
  return absl::OkStatus();
}

void OpFilter::SetRange(absl::string_view range) {
  static const RE2 form(R"(^(\d+):(\d+))");
  int64_t first = 0;
  int64_t last = 0;
  if (!RE2::PartialMatch({range.data(), range.size()}, form, &first, &last)) return;
  range_ = {first, last};
}

absl::string_view OpFilter::Pattern::Subject(const Tensor& tensor) const {
  if (is_on_type) return tensor.op_type;
  return tensor.is_named ? tensor.op_name() : "";
}

std::optional<bool> OpFilter::Pattern::Matches(const Tensor& tensor) const {
  const absl::string_view subject = Subject(tensor);
  if (regex == nullptr || subject.empty()) return std::nullopt;
  return regex->Match({subject.data(), subject.size()}, 0, subject.size(), RE2::ANCHOR_START,
                      nullptr, 0);
}

bool OpFilter::Keeps(const Tensor& tensor) const {
  bool is_kept = !range_ || tensor.op_index < 0 ||
                 (tensor.op_index >= range_->first && tensor.op_index <= range_->second);
  for (const Pattern& pattern : patterns_) {
    if (!pattern.Matches(tensor).value_or(pattern.includes)) continue;
    if (pattern.includes) return true;
    is_kept = false;
  }
  return is_kept;
}

void OpFilter::NoteIdlePatterns(const std::vector<Tensor>& tensors, Diagnostics& notes) const {
  for (const Pattern& pattern : patterns_) {
    const auto may_match = [&](const Tensor& tensor) { return pattern.Matches(tensor) != false; };
    if (tensors.empty() || !pattern.includes || std::ranges::any_of(tensors, may_match)) continue;
    std::vector<absl::string_view> subjects;
    subjects.reserve(tensors.size());
    for (const Tensor& tensor : tensors) subjects.push_back(pattern.Subject(tensor).substr(0, 200));
    const std::string& text = pattern.regex->pattern();
    notes.Note(absl::StrCat("--", pattern.flag, " pattern \"", text,
                            "\" matches no traced op; the nearest is \"", Nearest(text, subjects),
                            "\""));
  }
}

absl::StatusOr<Flags> ParseFlags(const Options& options) {
  Flags flags = {.origin = options.IsFromEnvironment(kTracerFlags)
                               ? "TENSOR_TRACER_FLAGS in the environment"
                               : "--tracer-flags"};
  const absl::Status parsed = Parse(options.Text(kTracerFlags), flags);
  if (parsed.ok()) return flags;
  return absl::InvalidArgumentError(absl::StrCat(flags.origin, ": ", parsed.message()));
}

}  // namespace tbforge::tensor_tracer
