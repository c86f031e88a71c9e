#include "cli/option_flags.h"

#include <cstdlib>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "base/status.h"

namespace tbforge {
namespace {

absl::StatusOr<Options::Value> ParseValue(const Arguments& arguments, const OptionSpec& option) {
  const std::string flag(option.name);
  switch (option.type) {
    case OptionSpec::kSwitch:
      return true;
    case OptionSpec::kWholeNumber: {
      ASSIGN_OR_RETURN(const auto number, arguments.Integer(flag, option.least, option.most));
      return *number;
    }
    case OptionSpec::kPositiveNumber: {
      ASSIGN_OR_RETURN(const auto number, arguments.PositiveNumber(flag));
      return *number;
    }
    case OptionSpec::kList:
      return absl::StrJoin(arguments.All(flag), ",");
    case OptionSpec::kText:
    case OptionSpec::kFile:
      break;
  }
  return *arguments.Text(flag);
}

}  // namespace

Flag FlagOf(const OptionSpec& option) {
  return {.name = std::string(option.name),
          .value_name = std::string(option.value_name),
          .help = std::string(option.help),
          .choices = {option.choices.begin(), option.choices.end()}};
}

absl::StatusOr<Options> ParseOptions(const Arguments& arguments, const OptionSpecs& specs) {
  Options options;
  for (const OptionSpec* option : specs) {
    if (arguments.Has(std::string(option->name))) {
      ASSIGN_OR_RETURN(Options::Value value, ParseValue(arguments, *option));
      // Empty text takes back what the environment says.
      if (value != Options::Value(std::string())) options.Set(*option, std::move(value));
    } else if (option->environment_variable != nullptr) {
      const char* text = std::getenv(option->environment_variable);
      if (text != nullptr && *text != '\0')
        options.Set(*option, std::string(text), /*is_from_environment=*/true);
    }
  }
  return options;
}

}  // namespace tbforge
