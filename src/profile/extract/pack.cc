#include "profile/extract/pack.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/text.h"
#include "profile/extract/limits.h"
#include "profile/extract/stalls.h"
#include "report/scope.h"

namespace tbforge::profile {
namespace {

using PackedRow = pb::HostExtract::Row;

const char* KindOfActivity(Activity activity) {
  switch (activity) {
    case Activity::kCollective:
      return "collective";
    case Activity::kCopy:
      return "copy";
    case Activity::kInputWait:
      return "input";
    case Activity::kCompile:
      return "compile";
    case Activity::kLaunch:
      return "launch";
    case Activity::kNone:
      return "other";
    default:
      return "compute";
  }
}

const char* KindOfAnnotation(const Annotation& event) {
  if (event.call_mode == CallMode::kTraced) return "compile";
  switch (event.kind) {
    case Annotation::kMarker:
    case Annotation::kDeviceStep:
      return "step";
    case Annotation::kCompilation:
    case Annotation::kLowering:
      return "compile";
    case Annotation::kInputWait:
    case Annotation::kInputStage:
      return "input";
    case Annotation::kGraphLaunch:
      return "launch";
    case Annotation::kBarrier:
      return "collective";
    default:
      return "call";
  }
}

std::string NameOfAnnotation(const Annotation& event) {
  if (event.kind == Annotation::kCompilation) return absl::StrCat("compiling ", event.name);
  if (event.kind == Annotation::kDeviceStep && event.number)
    return absl::StrCat("device step ", *event.number);
  if (event.kind == Annotation::kMarker && event.number)
    return absl::StrCat(event.name, " ", *event.number);
  return std::string(event.name);
}

std::string FitLabel(absl::string_view text) {
  return Shorten(RepairUtf8(text), kMostLabelCharacters);
}

// The tracks that get a lane, from the top: the threads that run the steps, the devices, and the
// other threads. Where there are too many, those with the least to show go.
std::vector<size_t> ChooseLanes(const std::vector<Excerpt>& excerpts, const Timeline& timeline) {
  std::vector<std::tuple<bool, int64_t, size_t>> ranked;
  std::vector<bool> leads(timeline.tracks.size());
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    int64_t shown_ps = 0;
    for (const Excerpt& excerpt : excerpts) {
      const TrackExcerpt& track = excerpt.tracks[i];
      for (const SpanRows* rows : {&track.annotations, &track.ops, &track.launches}) {
        if (rows->size() == 0) continue;
        for (const DrawnSpan& span : rows->rows().front()) shown_ps += span.length() + 1;
      }
    }
    const Track& track = timeline.tracks[i];
    leads[i] = track.device == kHost &&
               std::ranges::any_of(track.annotations, [](const Annotation& event) {
                 return event.kind == Annotation::kMarker || IsCall(event);
               });
    if (shown_ps > 0) ranked.emplace_back(!leads[i] && track.device == kHost, -shown_ps, i);
  }
  std::ranges::sort(ranked);
  std::vector<size_t> lanes;
  lanes.reserve(ranked.size());
  for (const auto& entry : ranked) lanes.push_back(std::get<2>(entry));
  const auto kept = absl::MakeSpan(lanes).subspan(0, kMostExtractLanes);
  std::ranges::stable_sort(kept, {}, [&](size_t i) {
    const int device = timeline.tracks[i].device;
    return std::tuple(!leads[i], device == kHost, device, device == kHost ? 0 : i);
  });
  return lanes;
}

// Writes excerpts into a HostExtract. Lane 0 is for the stalls.
class ExtractWriter {
 public:
  ExtractWriter(const HostAnalysis& analysis, const Stalls& stalls, absl::Span<const size_t> lanes,
                pb::HostExtract& extract)
      : analysis_(analysis),
        stalls_(stalls),
        tracks_(lanes),
        extract_(extract),
        lane_of_track_(analysis.timeline.tracks.size()) {
    extract_.add_lanes()->set_name("Stalls");
    for (const size_t i : lanes) {
      const Track& track = analysis.timeline.tracks[i];
      lane_of_track_[i] = extract_.lanes_size();
      pb::HostExtract::Lane& lane = *extract_.add_lanes();
      if (track.device != kHost)
        lane.set_device(FitLabel(analysis.timeline.devices[track.device].name));
      const char* kind = track.role == TrackRole::kOpTails ? "Thread pool"
                         : track.device == kHost           ? "Thread"
                                                           : "Stream";
      lane.set_name(track.name.empty() ? kind : FitLabel(track.name));
    }
  }

  void Write(const Excerpt& excerpt) {
    pb::HostExtract::Excerpt& packed = *extract_.add_excerpts();
    if (excerpt.step != kNoStep) packed.set_step_index(excerpt.step);
    packed.set_length_ns(excerpt.window.length() / 1000);
    packed.set_step_start_ns((excerpt.turn.start - excerpt.window.start) / 1000);
    WriteStalls(excerpt, packed);
    for (const size_t i : tracks_) {
      const TrackExcerpt& track = excerpt.tracks[i];
      for (const auto& [rows, content] : {std::pair(&track.annotations, PackedRow::ANNOTATIONS),
                                          std::pair(&track.ops, PackedRow::OPS),
                                          std::pair(&track.launches, PackedRow::LAUNCHES)}) {
        packed.set_merged_below_ns(
            std::max(packed.merged_below_ns(), (rows->merged_below_ps() + 999) / 1000));
        for (const SpanRow& spans : rows->rows()) {
          PackedRow& row = *packed.add_rows();
          row.set_lane(lane_of_track_[i]);
          row.set_content(content);
          WriteSpans(excerpt, spans, row);
          WriteLaunches(excerpt, spans, row);
        }
      }
    }
  }

 private:
  using LabelTexts = std::array<absl::string_view, 6>;

  uint32_t Label(const LabelTexts& texts) {
    std::array<uint32_t, 6> indices = {};
    for (size_t i = 0; i < texts.size(); ++i) {
      const auto [entry, is_new] = index_of_text_.try_emplace(texts[i], extract_.texts_size());
      if (is_new) extract_.add_texts(FitLabel(texts[i]));
      indices[i] = entry->second;
    }
    const auto [entry, is_new] = index_of_label_.try_emplace(indices, index_of_label_.size());
    if (is_new) extract_.mutable_label_texts()->Add(indices.begin(), indices.end());
    return entry->second;
  }

  uint32_t LabelOf(const DrawnSpan& span) {
    if (span.annotation != nullptr)
      return Label({NameOfAnnotation(*span.annotation), KindOfAnnotation(*span.annotation)});
    const auto [entry, is_new] = label_of_variant_.try_emplace(span.variant);
    if (!is_new) return entry->second;
    if (span.variant == kNoVariant) return entry->second = Label({"launching", "launch"});
    const OpCatalogue& catalogue = analysis_.timeline.catalogue;
    const OpVariant& variant = catalogue.variants[span.variant];
    const Op& op = catalogue.ops[variant.op];
    return entry->second =
               Label({op.name, KindOfActivity(variant.activity), ScopeOf(op.framework_name).path,
                      op.on_device ? "device" : "host", op.module, variant.kernel_name});
  }

  // Both ends are rounded down, so that spans which touch still do.
  static void AddSpan(const Interval& span, const Interval& window, int64_t& last_ns,
                      PackedRow& row) {
    const int64_t start_ns = (span.start - window.start) / 1000;
    row.add_later_ns(start_ns - std::exchange(last_ns, start_ns));
    row.add_length_ns((span.end - window.start) / 1000 - start_ns);
  }

  void WriteStalls(const Excerpt& excerpt, pb::HostExtract::Excerpt& packed) {
    PackedRow& row = *packed.add_rows();
    row.set_content(PackedRow::STALLS);
    int64_t last_ns = 0;
    for (const DrawnStall& stall : StallsWithin(stalls_, excerpt.window)) {
      AddSpan(stall, excerpt.window, last_ns, row);
      row.add_label(Label({stall.cause, "stall", "", "", "", stall.location}));
      row.add_count(1);
    }
  }

  void WriteSpans(const Excerpt& excerpt, const SpanRow& spans, PackedRow& row) {
    int64_t last_ns = 0;
    for (const DrawnSpan& span : spans) {
      AddSpan(span, excerpt.window, last_ns, row);
      row.add_label(LabelOf(span));
      row.add_count(span.count);
    }
  }

  void WriteLaunches(const Excerpt& excerpt, const SpanRow& spans, PackedRow& row) const {
    const auto is_linked = [&](const DrawnSpan& span) {
      return excerpt.launches.contains(span.launch_key);
    };
    if (std::ranges::none_of(spans, is_linked)) return;
    for (const DrawnSpan& span : spans) {
      const auto found = excerpt.launches.find(span.launch_key);
      const uint32_t lane =
          found == excerpt.launches.end() ? 0 : lane_of_track_[found->second.track];
      row.add_launch_lane(lane == 0 ? 0 : lane + 1);
      row.add_launch_lead_ns(lane == 0 ? 0 : (span.start - found->second.time) / 1000);
    }
  }

  const HostAnalysis& analysis_;
  const Stalls& stalls_;
  const absl::Span<const size_t> tracks_;
  pb::HostExtract& extract_;
  std::vector<uint32_t> lane_of_track_;
  absl::flat_hash_map<std::string, uint32_t> index_of_text_;
  absl::flat_hash_map<std::array<uint32_t, 6>, uint32_t> index_of_label_;
  absl::flat_hash_map<uint32_t, uint32_t> label_of_variant_;
};

pb::HostExtract DescribeHostOfExtract(const pb::HostProfile& host) {
  pb::HostExtract extract;
  extract.set_host(host.name());
  extract.set_folder(host.folder());
  extract.set_capture(host.capture());
  extract.set_event_count(host.event_count());
  std::vector<int64_t> own_ps;
  for (const pb::StepTimes& step : host.steps()) {
    if (step.is_cut() || step.name() != host.main_step_name()) continue;
    const int64_t cost_ps = step.duration_ps() + step.gap_ps();
    own_ps.push_back(cost_ps - step.collective_ps() - step.barrier_ps());
    extract.set_longest_step_ps(std::max(extract.longest_step_ps(), cost_ps));
  }
  std::ranges::sort(own_ps);
  if (!own_ps.empty()) extract.set_own_ps(own_ps[own_ps.size() / 2]);
  return extract;
}

}  // namespace

pb::HostExtract PackExtract(std::vector<Excerpt> excerpts, const HostAnalysis& analysis,
                            const Stalls& stalls, const pb::HostProfile& host) {
  constexpr size_t kFewestSpans = 500;
  const std::vector<size_t> lanes = ChooseLanes(excerpts, analysis.timeline);
  size_t lane_count = std::min(lanes.size(), kMostExtractLanes);
  size_t spans = kMostExtractSpans;
  while (true) {
    pb::HostExtract extract = DescribeHostOfExtract(host);
    extract.set_omitted_lanes(static_cast<int64_t>(lanes.size() - lane_count));
    ExtractWriter writer(analysis, stalls, absl::MakeConstSpan(lanes).first(lane_count), extract);
    for (const Excerpt& excerpt : excerpts) writer.Write(excerpt);
    const size_t bytes = extract.ByteSizeLong();
    if (bytes <= kMostHostExtractBytes || excerpts.empty()) return extract;

    // Names take much of the room, so how many spans fit is known only now.
    if (spans > kFewestSpans) {
      size_t kept = 0;
      for (const pb::HostExtract::Excerpt& excerpt : extract.excerpts()) {
        for (const PackedRow& row : excerpt.rows()) kept += row.label_size();
      }
      spans = std::min(spans, kept) * kMostHostExtractBytes / bytes * 3 / 4;
      for (size_t i = 0; i < excerpts.size(); ++i)
        excerpts[i].MergeDownTo(SpansForExcerpt(i, excerpts.size(), spans));
    } else if (lane_count > 1) {
      lane_count /= 2;
    } else {
      excerpts.pop_back();
    }
  }
}

}  // namespace tbforge::profile
