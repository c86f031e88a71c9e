// tfprof's 21 options and the syntax that sets them.
#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "query/cost_graph_names.h"
#include "re2/re2.h"

namespace re2 {
class RE2;
}

namespace tbforge::query {

// Regular expressions, of which one must match a whole name.
class Patterns {
 public:
  static Patterns Everything();
  static absl::StatusOr<Patterns> Compile(std::vector<std::string> sources);

  bool Match(absl::string_view name) const;
  bool is_everything() const { return sources_.size() == 1 && sources_[0] == ".*"; }
  const std::vector<std::string>& sources() const { return sources_; }

 private:
  std::vector<std::string> sources_;
  std::vector<std::shared_ptr<const re2::RE2>> compiled_;
};

enum class Output : uint8_t { kStdout, kFile, kTimeline, kPprof, kNone };

struct Settings {
  int64_t max_depth = 10;
  Cost minimum;  // Times in microseconds.
  int64_t step = -1;
  std::optional<Field> order_by;  // By name if empty.
  Patterns account_types = Patterns::Everything();
  Patterns start_names = Patterns::Everything();
  Patterns trim_names;
  Patterns show_names = Patterns::Everything();
  Patterns hide_names;
  bool account_displayed_only = false;
  std::bitset<kFieldCount> select = 1 << kMicros;
  Output output = Output::kStdout;
  std::string outfile;
};

struct OptionHelp {
  std::string name;  // Without a dash.
  std::string value_name;
  std::string meaning;
};

std::vector<OptionHelp> AllOptions();

// The words that an option takes, if they are a fixed few.
std::vector<absl::string_view> OptionChoices(absl::string_view name);

// Applies the option that starts `words`, spelled "-name value" or "--name=value" with one dash or
// two, and drops its words. Errors are InvalidArgument.
absl::Status TakeOption(absl::Span<const std::string>& words, Settings& settings);

// One line per option, in the syntax that sets it.
std::string DescribeSettings(const Settings& settings);

}  // namespace tbforge::query
