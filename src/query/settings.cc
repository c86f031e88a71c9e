#include "query/settings.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"

namespace tbforge::query {
namespace {

constexpr absl::string_view kDisplayedOnly = "account_displayed_op_only";
constexpr std::array<absl::string_view, 5> kOutputNames = {"stdout", "file", "timeline", "pprof",
                                                           "none"};

struct Option {
  OptionHelp help;
  std::function<absl::Status(absl::string_view value, Settings&)> set;
  std::function<std::string(const Settings&)> get;
};

absl::StatusOr<size_t> Choose(absl::string_view word, absl::Span<const absl::string_view> choices) {
  const auto found = std::ranges::find(choices, word);
  if (found != choices.end()) return found - choices.begin();
  return absl::InvalidArgumentError(
      absl::StrCat("'", word, "' is not one of ", absl::StrJoin(choices, ", ")));
}

absl::Status SetNumber(absl::string_view value, int64_t& number) {
  if (absl::SimpleAtoi(value, &number)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("'", value, "' is not a whole number"));
}

std::vector<std::string> SplitList(absl::string_view value) {
  constexpr absl::string_view kQuotes = "\"'";
  value.remove_prefix(std::min(value.find_first_not_of(kQuotes), value.size()));
  return absl::StrSplit(value.substr(0, value.find_last_not_of(kQuotes) + 1), ',',
                        absl::SkipEmpty());
}

absl::Status SetOrder(absl::string_view value, Settings& settings) {
  ASSIGN_OR_RETURN(const size_t choice, Choose(value, OptionChoices("order_by")));
  settings.order_by = choice == 0 ? std::nullopt : std::optional(kMeasures[choice - 1]);
  return absl::OkStatus();
}

absl::Status SetDisplayedOnly(absl::string_view value, Settings& settings) {
  if (absl::SimpleAtob(value, &settings.account_displayed_only)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("'", value, "' is neither true nor false"));
}

absl::Status SetSelect(absl::string_view value, Settings& settings) {
  settings.select.reset();
  for (const std::string& word : SplitList(value)) {
    ASSIGN_OR_RETURN(const size_t field, Choose(word, kFieldNames));
    settings.select.set(field);
  }
  return absl::OkStatus();
}

std::string GetSelect(const Settings& settings) {
  std::vector<absl::string_view> names;
  for (size_t field = 0; field < kFieldCount; ++field) {
    if (settings.select[field]) names.push_back(kFieldNames[field]);
  }
  return absl::StrJoin(names, ",");
}

absl::Status SetOutput(absl::string_view value, Settings& settings) {
  auto [kind, rest] = std::pair<absl::string_view, absl::string_view>(
      absl::StrSplit(value, absl::MaxSplits(':', 1)));
  ASSIGN_OR_RETURN(const size_t choice, Choose(kind, kOutputNames));
  settings.output = static_cast<Output>(choice);
  if (settings.output == Output::kStdout || settings.output == Output::kNone) {
    if (!rest.empty()) return absl::InvalidArgumentError(absl::StrCat(kind, " takes no options"));
  } else if (!absl::ConsumePrefix(&rest, "outfile=") || rest.empty()) {
    return absl::InvalidArgumentError(absl::StrCat("name the file, as in ", kind, ":outfile=PATH"));
  }
  settings.outfile = std::string(rest);
  return absl::OkStatus();
}

std::string GetOutput(const Settings& settings) {
  return absl::StrCat(kOutputNames[static_cast<size_t>(settings.output)],
                      settings.outfile.empty() ? "" : ":outfile=", settings.outfile);
}

Option NumberOption(std::string name, std::string meaning, int64_t Settings::* member) {
  return {{std::move(name), "N", std::move(meaning)},
          [member](absl::string_view value, Settings& to) { return SetNumber(value, to.*member); },
          [member](const Settings& from) { return absl::StrCat(from.*member); }};
}

Option MinimumOption(Field measure) {
  return {{absl::StrCat("min_", kFieldNames[measure]), "N",
           absl::StrCat("Hide rows whose ", kFieldNames[measure], " is below N")},
          [measure](absl::string_view value, Settings& to) {
            return SetNumber(value, to.minimum[measure]);
          },
          [measure](const Settings& from) { return absl::StrCat(from.minimum[measure]); }};
}

Option PatternsOption(std::string name, std::string meaning, Patterns Settings::* member) {
  return {{std::move(name), "LIST", std::move(meaning)},
          [member](absl::string_view value, Settings& to) -> absl::Status {
            ASSIGN_OR_RETURN(to.*member, Patterns::Compile(SplitList(value)));
            return absl::OkStatus();
          },
          [member](const Settings& from) { return absl::StrJoin((from.*member).sources(), ","); }};
}

std::vector<Option> MakeOptions() {
  std::vector<Option> options = {NumberOption(
      "max_depth", "Show N levels, the root included; in op, N + 1 rows", &Settings::max_depth)};
  for (const Field measure : kMeasures) options.push_back(MinimumOption(measure));
  options.insert(
      options.end(),
      {NumberOption("step", "Show one step; -1 is the mean of all", &Settings::step),
       {{"order_by", "KEY", "Sort by name, or by a measure from the largest"},
        SetOrder,
        [](const Settings& from) {
          return std::string(from.order_by ? kFieldNames[*from.order_by] : "name");
        }},
       PatternsOption("account_type_regexes",
                      "Count only nodes with a matching op, device or label",
                      &Settings::account_types),
       PatternsOption("start_name_regexes", "Start at the topmost matching names",
                      &Settings::start_names),
       PatternsOption("trim_name_regexes", "Show nothing below matching names",
                      &Settings::trim_names),
       PatternsOption("show_name_regexes", "Show only matching names", &Settings::show_names),
       PatternsOption("hide_name_regexes", "Hide matching names, but not what lies below them",
                      &Settings::hide_names),
       {{std::string(kDisplayedOnly), "BOOL", "Add up only the rows that are shown"},
        SetDisplayedOnly,
        [](const Settings& from) { return from.account_displayed_only ? "true" : "false"; }},
       {{"select", "LIST", "The columns"}, SetSelect, GetSelect},
       {{"output", "WHERE", "Where the result goes, and in what form"}, SetOutput, GetOutput}});
  return options;
}

const std::vector<Option>& OptionTable() {
  static const std::vector<Option> options = MakeOptions();
  return options;
}

absl::Status UnknownOption(absl::string_view word, absl::string_view name) {
  std::vector<absl::string_view> names;
  for (const Option& option : OptionTable()) names.emplace_back(option.help.name);
  return absl::InvalidArgumentError(
      absl::StrCat("'", word, "' is not an option; did you mean -", Nearest(name, names), "?"));
}

}  // namespace

Patterns Patterns::Everything() {
  Patterns patterns;
  patterns.sources_ = {".*"};
  return patterns;
}

absl::StatusOr<Patterns> Patterns::Compile(std::vector<std::string> sources) {
  Patterns patterns;
  for (const std::string& source : sources) {
    auto compiled = std::make_shared<const RE2>(source, RE2::Quiet);
    if (!compiled->ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("'", source, "' is not a regular expression: ", compiled->error()));
    }
    patterns.compiled_.push_back(std::move(compiled));
  }
  patterns.sources_ = std::move(sources);
  return patterns;
}

bool Patterns::Match(absl::string_view name) const {
  return is_everything() || std::ranges::any_of(compiled_, [name](const auto& pattern) {
           return RE2::FullMatch({name.data(), name.size()}, *pattern);
         });
}

std::vector<OptionHelp> AllOptions() {
  std::vector<OptionHelp> all;
  for (const Option& option : OptionTable()) all.push_back(option.help);
  return all;
}

std::vector<absl::string_view> OptionChoices(absl::string_view name) {
  if (name == "select") return {kFieldNames.begin(), kFieldNames.end()};
  if (name == kDisplayedOnly) return {"true", "false"};
  if (name == "output") {
    return {"stdout", "none", "file:outfile=", "timeline:outfile=", "pprof:outfile="};
  }
  if (name != "order_by") return {};
  std::vector<absl::string_view> orders = {"name"};
  orders.insert(orders.end(), kFieldNames.begin(), kFieldNames.begin() + kMeasureCount);
  return orders;
}

absl::Status TakeOption(absl::Span<const std::string>& words, Settings& settings) {
  const absl::string_view word = words.front();
  words.remove_prefix(1);
  absl::string_view name = word.substr(0, word.find('='));
  const bool has_value = name.size() < word.size();
  const bool has_dash = absl::ConsumePrefix(&name, "--") || absl::ConsumePrefix(&name, "-");
  const auto option =
      std::ranges::find_if(OptionTable(), [name](auto& o) { return o.help.name == name; });
  if (!has_dash && option == OptionTable().end()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "'", word, "' is not an option; those start with a dash, and a list has no spaces"));
  }
  if (!has_dash || option == OptionTable().end()) return UnknownOption(word, name);

  absl::string_view value;
  if (has_value) {
    value = word.substr(word.find('=') + 1);
  } else if (name == kDisplayedOnly && (words.empty() || absl::StartsWith(words.front(), "-"))) {
    value = "true";
  } else if (words.empty()) {
    return absl::InvalidArgumentError(absl::StrCat("-", name, " needs a value"));
  } else {
    value = words.front();
    words.remove_prefix(1);
  }
  absl::Status status = option->set(value, settings);
  if (status.ok()) return status;
  return absl::InvalidArgumentError(absl::StrCat("-", name, ": ", status.message()));
}

std::string DescribeSettings(const Settings& settings) {
  std::string text;
  for (const Option& option : OptionTable()) {
    const std::string value = option.get(settings);
    absl::StrAppendFormat(&text, "-%-27s%s\n", option.help.name,
                          value.empty() ? "''" : Printable(value));
  }
  return text;
}

}  // namespace tbforge::query
