// The user's choices. Each is declared once, by the format that uses it, as an OptionSpec. The
// flag, its help, its checks and its place in stored files all follow from that.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tbforge {

struct OptionSpec {
  enum Type : uint8_t {
    kSwitch,
    kWholeNumber,  // From `least` to `most`.
    kPositiveNumber,
    kSize,  // A number of bytes such as "80GiB", kept as a whole number.
    kText,
    kFile,
    kList,  // Text between commas. The flag may be repeated.
  };

  absl::string_view name;  // The flag without its dashes.
  Type type = kSwitch;
  absl::string_view value_name;  // "N"
  absl::string_view help;
  int64_t least = 0;
  int64_t most = INT64_MAX;
  const char* environment_variable = nullptr;  // It is read if the flag is not given.
  absl::Span<const absl::string_view> choices;
};

using OptionSpecs = std::vector<const OptionSpec*>;

// This option holds for every format.
inline constexpr OptionSpec kMaxTags = {
    "max-tags", OptionSpec::kWholeNumber,
    "N",        "The most scalar tags in one TensorBoard run. Default: 1000.",
    1,          1'000'000};

// The options that were given. One that was not given has no value, not even a default.
class Options {
 public:
  using Value = std::variant<bool, int64_t, double, std::string>;
  struct Entry {
    Value value;
    bool is_from_environment = false;

    bool operator==(const Entry&) const = default;
  };

  void Set(const OptionSpec& option, Value value, bool is_from_environment = false) {
    entries_[std::string(option.name)] = {std::move(value), is_from_environment};
  }

  bool Has(const OptionSpec& option) const { return Find(option) != nullptr; }
  bool IsFromEnvironment(const OptionSpec& option) const;
  std::optional<int64_t> WholeNumber(const OptionSpec& option) const;
  std::optional<double> Number(const OptionSpec& option) const;
  std::string Text(const OptionSpec& option) const;  // Empty if the option was not given.
  const Entry* Find(const OptionSpec& option) const;

  int max_tags() const { return static_cast<int>(WholeNumber(kMaxTags).value_or(1000)); }

  // Just those of these options that `wanted` lists.
  Options Only(const OptionSpecs& wanted) const;
  // These options, with each that `given` has replaced. The environment replaces nothing, since the
  // user may have forgotten it.
  Options OverriddenBy(const Options& given) const;

  bool operator==(const Options&) const = default;

 private:
  template <typename T>
  std::optional<T> Get(const OptionSpec& option) const;

  std::map<std::string, Entry> entries_;
};

}  // namespace tbforge
