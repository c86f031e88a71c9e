#include "cli/option_flags.h"

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "base/text.h"
#include "report/quantity.h"
#include "report/table.h"

namespace tbforge {
namespace {

absl::StatusOr<Options::Value> ParseSize(absl::string_view flag, absl::string_view text) {
  const std::optional<double> bytes = ParseQuantity(text, Unit::kBytes);
  if (bytes && *bytes >= 1 && *bytes < 0x1p63) return static_cast<int64_t>(*bytes);
  return absl::InvalidArgumentError(absl::StrCat(
      "--", flag, " takes ", DescribeQuantity(Unit::kBytes), ", not '", Printable(text), "'"));
}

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
    case OptionSpec::kSize:
      return ParseSize(flag, *arguments.Text(flag));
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
