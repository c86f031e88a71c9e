#include "tensorboard/timeline_blob.h"

#include <optional>

#include "absl/strings/ascii.h"
#include "proto/timeline_extract.pb.h"

namespace tbforge::tensorboard {
namespace {

void WriteExcerptHeading(const pb::HostExtract::Excerpt& excerpt, JsonWriter& json) {
  json.Member("step", excerpt.has_step() ? std::optional(excerpt.step()) : std::nullopt);
  json.Member("index", excerpt.step_index());
}

void WriteExcerpt(const pb::HostExtract::Excerpt& excerpt, JsonWriter& json) {
  WriteExcerptHeading(excerpt, json);
  json.Member("is_typical", excerpt.is_typical());
  json.Member("is_complete", excerpt.is_complete());
  json.Member("length_ns", excerpt.length_ns());
  json.Member("step_start_ns", excerpt.step_start_ns());
  json.Member("merged_below_ns", excerpt.merged_below_ns());
  json.ObjectsMember("rows", excerpt.rows(), [&](const pb::HostExtract::Row& row) {
    json.Member("lane", row.lane());
    json.Member("content",
                absl::AsciiStrToLower(pb::HostExtract::Row::Content_Name(row.content())));
    json.ValuesMember("later_ns", row.later_ns());
    json.ValuesMember("length_ns", row.length_ns());
    json.ValuesMember("label", row.label());
    json.ValuesMember("count", row.count());
    json.ValuesMember("launch_lane", row.launch_lane());
    json.ValuesMember("launch_lead_ns", row.launch_lead_ns());
  });
}

}  // namespace

void WriteTimeline(const pb::TimelineExtract& timeline, JsonWriter& json) {
  json.Member("host_count", timeline.host_count());
  json.ObjectsMember("hosts", timeline.hosts(), [&](const pb::HostExtract& host) {
    json.Member("name", host.host());
    json.ValuesMember("texts", host.texts());
    json.ValuesMember("label_texts", host.label_texts());
    json.ObjectsMember("lanes", host.lanes(), [&](const pb::HostExtract::Lane& lane) {
      json.Member("device", lane.device());
      json.Member("name", lane.name());
    });
    json.Member("omitted_lanes", host.omitted_lanes());
    json.ObjectsMember("excerpts", host.excerpts(),
                       [&](const auto& excerpt) { WriteExcerpt(excerpt, json); });
  });
}

void WriteStoredSteps(const pb::TimelineExtract& timeline, JsonWriter& json) {
  json.ArrayMember("steps", [&] {
    for (const pb::HostExtract& host : timeline.hosts()) {
      for (const pb::HostExtract::Excerpt& excerpt : host.excerpts()) {
        json.Object([&] {
          json.Member("host", host.host());
          WriteExcerptHeading(excerpt, json);
        });
      }
    }
  });
}

}  // namespace tbforge::tensorboard
