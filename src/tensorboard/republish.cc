#include "tensorboard/republish.h"

#include <re2/re2.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/content.h"
#include "base/mapped_file.h"
#include "base/publish.h"
#include "base/records.h"
#include "base/status.h"
#include "base/wire.h"
#include "proto/event.pb.h"
#include "re2/re2.h"

namespace tbforge::tensorboard {
namespace {

namespace fs = std::filesystem;

// Leaves ten digits room for later generations.
constexpr double kLatestSeconds = 9e9;

// events.out.tfevents.<seconds>.tbforge.<checksum of the values>. The checksum keeps a name from
// coming back with other values after its folder was deleted.
std::optional<int64_t> SecondsInName(absl::string_view name) {
  static const RE2 pattern(R"(events\.out\.tfevents\.(\d{10})\.tbforge\.[0-9a-f]{8})");
  int64_t seconds = 0;
  if (!RE2::FullMatch({name.data(), name.size()}, pattern, &seconds)) return std::nullopt;
  return seconds;
}

// Each file names the tags that it cleared, so the history reaches back over all generations,
// whichever of them the server saw.
struct EarlierFiles : History {
  std::set<std::string> shown_tags;  // Those that had values in a stock dashboard.
};

void AddTagOf(absl::string_view value, EarlierFiles& history) {
  using Value = tf::Summary::Value;
  static const std::string no_image = NoImageTensor();
  absl::string_view tag;
  absl::string_view tensor;
  std::optional<std::string> plugin;
  WireCursor cursor(value);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(Value::kTagFieldNumber)) tag = field.bytes();
    if (field.tag == BytesTag(Value::kTensorFieldNumber)) tensor = field.bytes();
    if (field.tag == BytesTag(Value::kMetadataFieldNumber)) {
      tf::SummaryMetadata metadata;
      if (metadata.ParseFromString(std::string(field.bytes())))
        plugin = metadata.plugin_data().plugin_name();
    }
  }
  if (plugin || tensor.empty()) history.tags.emplace(tag);
  if (plugin == "images" || tensor == no_image) history.image_tags.emplace(tag);
  if (plugin && plugin != "tbforge") history.shown_tags.emplace(tag);
}

void AddTagsOfGraph(const WireField& field, EarlierFiles& history) {
  std::string tag = kGraphTag;
  if (field.tag == BytesTag(tf::Event::kTaggedRunMetadataFieldNumber)) {
    tf::TaggedRunMetadata timings;
    timings.ParseFromString(std::string(field.bytes()));
    tag = timings.tag();
  } else if (field.tag != BytesTag(tf::Event::kGraphDefFieldNumber)) {
    return;
  }
  history.tags.insert(tag);
  history.shown_tags.insert(tag);
}

void AddToHistory(const MappedFile& file, EarlierFiles& history) {
  constexpr size_t kReleaseBytes = 4 << 20;
  size_t released = 0;
  RecordReader records(file.bytes());
  for (absl::string_view record; records.Next(record);) {
    if (records.offset() - released > kReleaseBytes) {
      file.Release(file.bytes().substr(0, released = records.offset()));
    }
    WireCursor event(record);
    for (WireField field; event.Next(field);) {
      if (field.tag == VarintTag(tf::Event::kStepFieldNumber)) {
        history.first_step = std::min(history.first_step, field.int64());
      }
      AddTagsOfGraph(field, history);
      if (field.tag != BytesTag(tf::Event::kSummaryFieldNumber)) continue;
      WireCursor summary(field.bytes());
      for (WireField value; summary.Next(value);) {
        if (value.tag == BytesTag(tf::Summary::kValueFieldNumber)) {
          AddTagOf(value.bytes(), history);
        }
      }
    }
  }
}

std::string NameEnding(const Digest& values) {
  return absl::StrFormat(".tbforge.%08x", values.xxh3 >> 32);
}

bool HoldsRun(const fs::path& path, const Run& run) {
  const Digest values = DigestOf([&](PieceSink sink) { run.WriteRecords(sink); });
  if (!absl::EndsWith(path.native(), NameEnding(values))) return false;
  const absl::StatusOr<MappedFile> file = MappedFile::Open(path);
  if (!file.ok() || file->bytes().size() <= values.size) return false;
  const size_t opening_bytes = file->bytes().size() - values.size;
  RecordReader opening(file->bytes().substr(0, opening_bytes));
  for (absl::string_view record; opening.Next(record);) {
  }
  return opening.status().ok() && Matches(*file, file->bytes().substr(opening_bytes),
                                          [&](PieceSink sink) { run.WriteRecords(sink); });
}

absl::StatusOr<PublishedRun> PublishNext(const Run& run, const fs::path& folder,
                                         absl::Span<const std::string> earlier) {
  auto seconds = static_cast<int64_t>(std::min(run.wall_time, kLatestSeconds));
  EarlierFiles history = {{run.first_step}};
  for (const std::string& name : earlier) {
    seconds = std::max(seconds, SecondsInName(name).value_or(0) + 1);
    ASSIGN_OR_RETURN(const MappedFile file, MappedFile::Open(folder / name));
    AddToHistory(file, history);
  }
  std::string name = absl::StrFormat("events.out.tfevents.%010d", seconds);
  ASSIGN_OR_RETURN(PendingFile file, PendingFile::Create(folder / name));
  RETURN_IF_ERROR(file.Append([&](PieceSink write) {
    write(OpeningRecords(run, history));
    name += NameEnding(PassOn([&](PieceSink sink) { run.WriteRecords(sink); }, write));
  }));
  RETURN_IF_ERROR(std::move(file).PublishAs(name));
  for (const EncodedSeries& one : run.scalars) history.shown_tags.erase(one.series.tag);
  for (const auto& [tag, other] : run.other_tags) history.shown_tags.erase(tag);
  return PublishedRun{name, std::ssize(history.shown_tags)};
}

}  // namespace

bool IsEventFileName(absl::string_view name) { return absl::StrContains(name, "tfevents"); }

bool IsOwnEventFileName(absl::string_view name) { return SecondsInName(name).has_value(); }

absl::StatusOr<PublishedRun> PublishRun(const Run& run, const fs::path& folder,
                                        absl::Span<const std::string> earlier) {
  PublishedRun current = {earlier.empty() ? "" : earlier.back()};
  if (earlier.empty() || !HoldsRun(folder / current.file, run)) {
    ASSIGN_OR_RETURN(current, PublishNext(run, folder, earlier));
  }
  // Replaced rather than truncated, which spares a reader in mid-file and any hard-linked copy.
  for (const std::string& name : earlier) {
    if (name != current.file) RETURN_IF_ERROR(PublishFile(folder / name, ""));
  }
  return current;
}

}  // namespace tbforge::tensorboard
