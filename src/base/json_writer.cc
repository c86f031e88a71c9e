#include "base/json_writer.h"

#include "base/text.h"

namespace tbforge {
namespace {

constexpr size_t kFlushBytes = 64 << 10;

}  // namespace

void JsonWriter::Value(absl::string_view text) {
  IsPlainAscii(text) ? Bytes(text) : Bytes(RepairUtf8(text));
}

void JsonWriter::Real(double number) {
  if (!std::isfinite(number)) return Value(number);
  writer_.Double(number);
}

void JsonWriter::Bytes(absl::string_view bytes) {
  writer_.String(bytes.empty() ? "" : bytes.data(), static_cast<rapidjson::SizeType>(bytes.size()));
}

void JsonWriter::EndObject() {
  writer_.EndObject();
  FlushIfDue();
}

void JsonWriter::EndArray() {
  writer_.EndArray();
  FlushIfDue();
}

void JsonWriter::Number(const std::string& digits) {
  writer_.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
}

void JsonWriter::FlushIfDue() {
  if (writer_.IsComplete() || buffer_.GetSize() > kFlushBytes) Flush();
}

void JsonWriter::Flush() {
  if (out_ == nullptr) return;
  *out_ << text();
  buffer_.Clear();
}

std::string QuoteJson(absl::string_view text) {
  JsonWriter json;
  json.Value(text);
  return std::string(json.text());
}

}  // namespace tbforge
