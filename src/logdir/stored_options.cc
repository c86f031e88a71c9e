#include "logdir/stored_options.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "importers/formats.h"

namespace tbforge {
namespace {

using Field = google::protobuf::FieldDescriptor;

const Field* OwnField(const OptionSpec& option, absl::string_view suffix = "") {
  return pb::Options::descriptor()->FindFieldByName(
      absl::StrCat(absl::StrReplaceAll(option.name, {{"-", "_"}}), suffix));
}

// The field of pb::Options::Other that takes a value, whose alternatives are in the same order.
const Field* FieldOfOther(const Options::Value& value) {
  return pb::Options::Other::descriptor()->FindFieldByNumber(pb::Options::Other::kIsOnFieldNumber +
                                                             static_cast<int>(value.index()));
}

void StoreValue(const Options::Value& value, const Field* field,
                google::protobuf::Message& stored) {
  const google::protobuf::Reflection& fields = *stored.GetReflection();
  if (const auto* is_on = std::get_if<bool>(&value)) fields.SetBool(&stored, field, *is_on);
  if (const auto* whole = std::get_if<int64_t>(&value)) fields.SetInt64(&stored, field, *whole);
  if (const auto* number = std::get_if<double>(&value)) fields.SetDouble(&stored, field, *number);
  if (const auto* text = std::get_if<std::string>(&value)) fields.SetString(&stored, field, *text);
}

std::optional<Options::Value> LoadValue(const OptionSpec& option, const pb::Options& stored) {
  using Other = pb::Options::Other;
  const Field* field = OwnField(option);
  const google::protobuf::Message* holder = &stored;
  if (field == nullptr) {
    const auto other = std::ranges::find(stored.other(), option.name, &Other::name);
    if (other == stored.other().end() || other->value_case() == Other::VALUE_NOT_SET)
      return std::nullopt;
    holder = &*other;
    field = Other::descriptor()->FindFieldByNumber(other->value_case());
  }
  const google::protobuf::Reflection& fields = *holder->GetReflection();
  if (!fields.HasField(*holder, field)) return std::nullopt;
  switch (field->cpp_type()) {
    case Field::CPPTYPE_BOOL:
      return true;
    case Field::CPPTYPE_INT64:
      return std::clamp<int64_t>(fields.GetInt64(*holder, field), option.least, option.most);
    case Field::CPPTYPE_DOUBLE:
      if (const double number = fields.GetDouble(*holder, field); number > 0) return number;
      return std::nullopt;
    default:
      return fields.GetString(*holder, field);
  }
}

}  // namespace

pb::Options StoreOptions(const Options& options) {
  pb::Options stored;
  stored.set_max_tags(options.max_tags());  // Every release reads this field as it stands.
  for (const OptionSpec* option : AllOptions()) {
    const Options::Entry* entry = options.Find(*option);
    if (entry == nullptr) continue;
    if (const Field* field = OwnField(*option)) {
      StoreValue(entry->value, field, stored);
    } else {
      stored.add_other()->set_name(std::string(option->name));
      StoreValue(entry->value, FieldOfOther(entry->value), *stored.mutable_other()->rbegin());
    }
    if (const Field* origin = OwnField(*option, "_from_environment"))
      StoreValue(entry->is_from_environment, origin, stored);
  }
  return stored;
}

Options LoadOptions(const pb::Options& stored) {
  Options options;
  for (const OptionSpec* option : AllOptions()) {
    const Field* origin = OwnField(*option, "_from_environment");
    if (const auto value = LoadValue(*option, stored)) {
      options.Set(*option, *value,
                  origin != nullptr && pb::Options::GetReflection()->GetBool(stored, origin));
    }
  }
  return options;
}

}  // namespace tbforge
