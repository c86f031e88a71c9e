#include "importers/tfprof/file_kind.h"

#include <re2/re2.h>

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/text_file.h"
#include "base/wire.h"

namespace tbforge::tfprof {
namespace {

using Fields = std::vector<WireField>;

// The fields of a message whose end may be missing. Empty if it is no message.
Fields LeadingFields(absl::string_view head) {
  Fields fields;
  WireCursor cursor(head);
  for (WireField field; cursor.Next(field);) fields.push_back(field);
  if (cursor.ok()) return fields;
  if (cursor.error() != WireError::kCutShort) return {};
  WireCursor cut(head.substr(cursor.position() - head.data()));
  uint64_t tag = 0;
  uint64_t length = 0;
  if (cut.NextVarint(tag) && tag == BytesTag(tag >> 3) && cut.NextVarint(length)) {
    fields.push_back({static_cast<uint32_t>(tag),
                      static_cast<uint64_t>(head.end() - cut.position()), cut.position()});
  }
  return fields;
}

bool HasBytesAt(const Fields& fields, size_t index, uint32_t number) {
  return index < fields.size() && fields[index].tag == BytesTag(number);
}

bool StartsWithName(const Fields& fields) {
  return HasBytesAt(fields, 0, 1) && fields[0].value > 0 &&
         std::ranges::none_of(fields[0].bytes(), absl::ascii_iscntrl);
}

bool IsOp(absl::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '>';
  });
}

bool IsNodeDef(const Fields& node) {
  return StartsWithName(node) && HasBytesAt(node, 1, 2) && IsOp(node[1].bytes());
}

bool IsStepStats(const Fields& stats) {
  if (!HasBytesAt(stats, 0, 1)) return false;
  const Fields device = LeadingFields(stats[0].bytes());
  return StartsWithName(device) && absl::StartsWith(device[0].bytes(), "/") &&
         std::all_of(device.begin() + 1, device.end(), [](const WireField& field) {
           return field.tag == BytesTag(2) || field.tag == BytesTag(3);
         });
}

bool IsLogEntry(const Fields& entry) {
  return StartsWithName(entry) &&
         std::all_of(entry.begin() + 1, entry.end(), [](const WireField& field) {
           return field.tag == VarintTag(2) || field.tag == BytesTag(3) || field.tag == BytesTag(4);
         });
}

bool IsProfileEntry(const Fields& entry) {
  const size_t value = !entry.empty() && entry[0].tag == VarintTag(1) ? 1 : 0;
  if (entry.size() != value + 1 || !HasBytesAt(entry, value, 2)) return false;
  const Fields node = LeadingFields(entry[value].bytes());
  // The op comes after the inputs, of which there may be more than the head holds.
  return StartsWithName(node) && (std::ranges::count(node, BytesTag(9), &WireField::tag) == 1 ||
                                  std::ranges::count(node, BytesTag(2), &WireField::tag) > 100);
}

bool IsTextGraph(absl::string_view head) {
  static const RE2 kStart(
      R"((?:\s|#[^\n]*\n|versions\s*:?\s*\{[^}]*\})*node\s*:?\s*[{<]\s*(?:name|op)\s*:)",
      RE2::Latin1);
  std::string storage;
  const absl::string_view text = DecodeText(head, storage);
  return kStart.Match({text.data(), text.size()}, 0, text.size(), RE2::ANCHOR_START, nullptr, 0);
}

}  // namespace

FileKind Recognise(absl::string_view head) {
  if (IsTextGraph(head)) return FileKind::kTextGraph;
  // Only the first field is looked at, so that damage further on does not hide the file.
  WireCursor cursor(head);
  WireField first;
  const Fields top = cursor.Next(first) ? Fields{first} : LeadingFields(head);
  if (!HasBytesAt(top, 0, 1)) return FileKind::kOther;
  const Fields inner = LeadingFields(top[0].bytes());
  if (IsNodeDef(inner)) return FileKind::kGraph;
  if (IsStepStats(inner)) return FileKind::kRunMeta;
  if (IsProfileEntry(inner)) return FileKind::kProfile;
  return IsLogEntry(inner) ? FileKind::kOpLog : FileKind::kOther;
}

absl::string_view Describe(FileKind kind) {
  switch (kind) {
    case FileKind::kGraph:
    case FileKind::kTextGraph:
      return "a graph";
    case FileKind::kRunMeta:
      return "run metadata";
    case FileKind::kOpLog:
      return "an op log";
    case FileKind::kProfile:
      return "a profile";
    case FileKind::kOther:
      break;
  }
  return "unknown content";
}

}  // namespace tbforge::tfprof
