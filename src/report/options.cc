#include "report/options.h"

namespace tbforge {

const Options::Entry* Options::Find(const OptionSpec& option) const {
  const auto found = entries_.find(std::string(option.name));
  return found == entries_.end() ? nullptr : &found->second;
}

template <typename T>
std::optional<T> Options::Get(const OptionSpec& option) const {
  const Entry* entry = Find(option);
  const T* value = entry == nullptr ? nullptr : std::get_if<T>(&entry->value);
  return value == nullptr ? std::nullopt : std::optional(*value);
}

bool Options::IsFromEnvironment(const OptionSpec& option) const {
  return Has(option) && Find(option)->is_from_environment;
}

std::optional<int64_t> Options::WholeNumber(const OptionSpec& option) const {
  return Get<int64_t>(option);
}

std::optional<double> Options::Number(const OptionSpec& option) const {
  return Get<double>(option);
}

std::string Options::Text(const OptionSpec& option) const {
  return Get<std::string>(option).value_or("");
}

Options Options::Only(const OptionSpecs& wanted) const {
  Options kept;
  for (const OptionSpec* option : wanted) {
    if (const Entry* entry = Find(*option)) kept.entries_[std::string(option->name)] = *entry;
  }
  return kept;
}

Options Options::OverriddenBy(const Options& given) const {
  Options options = *this;
  for (const auto& [name, entry] : given.entries_) {
    if (!entry.is_from_environment) options.entries_[name] = entry;
  }
  return options;
}

}  // namespace tbforge
