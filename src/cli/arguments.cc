#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/command.h"

namespace tbforge {
namespace {

absl::Status BadValue(const std::string& flag, absl::string_view wanted, const std::string& value) {
  return absl::InvalidArgumentError(
      absl::StrCat("--", flag, " takes ", wanted, ", not '", Printable(value), "'"));
}

absl::Status UnknownFlag(const Command& command, absl::string_view word) {
  std::vector<absl::string_view> names = {"help"};
  for (const Flag& flag : command.flags) names.emplace_back(flag.name);
  word = word.substr(0, word.find('='));
  const absl::string_view bare = word.substr(std::min(word.find_first_not_of('-'), word.size()));
  return absl::InvalidArgumentError(absl::StrCat(command.name, " has no flag ", Printable(word),
                                                 "; the nearest is --", Nearest(bare, names)));
}

absl::Status LacksCommand(const Command& command) {
  return absl::InvalidArgumentError(absl::StrCat(
      "put -- before the command to run; usage: tbforge ", command.name, " ", command.operands));
}

// Takes one flag, and its value if it has one, off the front of `words`.
absl::Status TakeFlag(const Command& command, absl::Span<const std::string>& words,
                      Arguments& arguments) {
  const std::string& word = words.front();
  words.remove_prefix(1);
  const bool is_long = absl::StartsWith(word, "--");
  const size_t name_end = is_long ? std::min(word.find('='), word.size()) : 2;
  const auto flag = std::ranges::find_if(command.flags, [&](const Flag& known) {
    return is_long ? known.name == word.substr(2, name_end - 2) : known.letter == word[1];
  });
  if (flag == command.flags.end()) return UnknownFlag(command, word);

  std::string value;
  if (name_end < word.size()) {
    value = word.substr(name_end + (word[name_end] == '=' ? 1 : 0));
    if (flag->value_name.empty()) return BadValue(flag->name, "no value", value);
  } else if (!flag->value_name.empty()) {
    if (words.empty()) {
      return absl::InvalidArgumentError(absl::StrCat(word, " needs a value: ", flag->value_name));
    }
    value = words.front();
    words.remove_prefix(1);
  }
  if (!flag->choices.empty() && std::ranges::count(flag->choices, value) == 0) {
    return BadValue(flag->name, "one of " + absl::StrJoin(flag->choices, ", "), value);
  }
  arguments.flags[flag->name].push_back(value);
  return absl::OkStatus();
}

}  // namespace

std::vector<std::string> Arguments::All(const std::string& flag) const {
  return Has(flag) ? flags.at(flag) : std::vector<std::string>();
}

std::optional<std::string> Arguments::Text(const std::string& flag) const {
  return Has(flag) ? std::optional(flags.at(flag).back()) : std::nullopt;
}

absl::StatusOr<std::optional<int64_t>> Arguments::Integer(const std::string& flag, int64_t least,
                                                          int64_t most) const {
  const std::optional<std::string> text = Text(flag);
  if (!text) return std::nullopt;
  int64_t value = 0;
  if (absl::SimpleAtoi(*text, &value) && value >= least && value <= most) return value;
  const std::string upper = most == INT64_MAX ? " up" : absl::StrCat(" to ", most);
  return BadValue(flag, absl::StrCat("a whole number from ", least, upper), *text);
}

absl::StatusOr<std::optional<double>> Arguments::PositiveNumber(const std::string& flag) const {
  const std::optional<std::string> text = Text(flag);
  if (!text) return std::nullopt;
  double value = 0;
  if (absl::SimpleAtod(*text, &value) && std::isfinite(value) && value > 0) return value;
  return BadValue(flag, "a number above 0, such as 2.5 or 3e12", *text);
}

absl::StatusOr<Arguments> ParseArguments(const Command& command,
                                         absl::Span<const std::string> words) {
  Arguments arguments;
  for (bool takes_flags = true; !words.empty();) {
    const std::string& word = words.front();
    const bool is_comment = absl::StartsWith(word, "-- ");  // It opens a query in SQL.
    if (!takes_flags || word.size() < 2 || word[0] != '-' || is_comment) {
      if (command.starts_raw && command.starts_raw(word)) break;
      if (command.ends_with_command && arguments.operands.size() == command.max_operands)
        return LacksCommand(command);
      arguments.operands.push_back(word);
    } else if (word == "--help" || word == "-h") {
      return Arguments{.flags = {{"help", {""}}}};
    } else if (word == "--" && command.ends_with_command) {
      words.remove_prefix(1);
      break;
    } else if (word == "--") {
      takes_flags = false;
    } else {
      RETURN_IF_ERROR(TakeFlag(command, words, arguments));
      continue;
    }
    words.remove_prefix(1);
  }
  arguments.raw.assign(words.begin(), words.end());
  if (command.ends_with_command && words.empty()) return LacksCommand(command);
  const size_t count = arguments.operands.size();
  if (count < command.min_operands || count > command.max_operands) {
    return absl::InvalidArgumentError(
        absl::StrCat("too ", count < command.min_operands ? "few" : "many",
                     " arguments; usage: tbforge ", command.name, " ", command.operands));
  }
  return arguments;
}

}  // namespace tbforge
