#include "analysis/extract/pack.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "analysis/extract/limits.h"
#include "analysis/extract/span_rows.h"
#include "analysis/steps.h"
#include "capture/extract_writing.h"
#include "capture/ledger.h"
#include "model/cause.h"
#include "model/label.h"
#include "model/ops.h"
#include "model/spans.h"
#include "model/timeline.h"
#include "proto/op_store.pb.h"
#include "store/columns.h"

namespace tbforge::profile {
namespace {

using PackedRow = pb::HostExtract::Row;

// The kinds are what the tab colours spans by.
const char* KindOfCause(Cause cause) {
  if (kWaitingForHosts.Has(cause)) return "collective";
  if (kCopying.Has(cause)) return "copy";
  if (kLoading.Has(cause)) return "input";
  if (kComputing.Has(cause) || cause == Cause::kHostOps) return "compute";
  return cause == Cause::kLaunch ? "launch" : "other";
}

const char* KindOfMark(const Label& label) {
  if (label.kind == Label::kMarker || label.kind == Label::kDeviceStep) return "step";
  if (label.kind == Label::kCompilation || label.kind == Label::kTracing) return "compile";
  return label.kind == Label::kCall || label.kind == Label::kProgramRun ? "call"
                                                                        : KindOfCause(label.cause);
}

std::string NameOfMark(const Label& label, std::optional<int64_t> number) {
  if (label.kind == Label::kCompilation) return absl::StrCat("compiling ", label.name);
  if (label.kind == Label::kDeviceStep && number) return absl::StrCat("device step ", *number);
  if (label.kind == Label::kMarker && number) return absl::StrCat(label.name, " ", *number);
  return std::string(label.name);
}

// The tracks that get a lane, from the top: the thread that runs the steps, the devices, and the
// other threads. Where there are too many, those with the least to show go.
std::vector<size_t> ChooseLanes(const std::vector<Excerpt>& excerpts,
                                const HostAnalysis& analysis) {
  const std::vector<Track>& tracks = analysis.timeline.tracks;
  const auto leads = [&](size_t track) { return track == analysis.training_thread; };
  std::vector<std::tuple<bool, int64_t, size_t>> ranked;
  for (size_t i = 0; i < tracks.size(); ++i) {
    int64_t shown_ps = 0;
    for (const Excerpt& excerpt : excerpts) {
      const TrackExcerpt& track = excerpt.tracks[i];
      for (const SpanRows* rows : {&track.marks, &track.ops, &track.launches}) {
        if (rows->size() == 0) continue;
        for (const DrawnSpan& span : rows->rows().front()) shown_ps += span.length() + 1;
      }
    }
    if (shown_ps > 0) ranked.emplace_back(!leads(i) && tracks[i].device == kHost, -shown_ps, i);
  }
  std::ranges::sort(ranked);
  std::vector<size_t> lanes;
  lanes.reserve(ranked.size());
  for (const auto& entry : ranked) lanes.push_back(std::get<2>(entry));
  const auto kept = absl::MakeSpan(lanes).subspan(0, kMostExtractLanes);
  std::ranges::stable_sort(kept, {}, [&](size_t i) {
    const int device = tracks[i].device;
    return std::tuple(!leads(i), device == kHost, device, device == kHost ? 0 : i);
  });
  return lanes;
}

// Writes excerpts into a HostExtract. Lane 0 is for the stalls.
class ExtractWriter {
 public:
  ExtractWriter(const HostAnalysis& analysis, absl::Span<const size_t> lanes,
                pb::HostExtract& extract)
      : timeline_(analysis.timeline),
        tracks_(lanes),
        extract_(extract),
        labels_(extract),
        lane_of_track_(timeline_.tracks.size()) {
    extract_.add_lanes()->set_name("Stalls");
    for (const size_t i : lanes) {
      const Track& track = timeline_.tracks[i];
      lane_of_track_[i] = extract_.lanes_size();
      pb::HostExtract::Lane& lane = *extract_.add_lanes();
      if (track.device != kHost) lane.set_device(FitLabel(timeline_.devices[track.device].name));
      lane.set_name(!track.name.empty()     ? FitLabel(track.name)
                    : track.device == kHost ? "Thread"
                                            : "Stream");
    }
  }

  void Write(const Excerpt& excerpt, const CauseBook& causes, const pb::HostProfile& host) {
    pb::HostExtract::Excerpt& packed = *extract_.add_excerpts();
    if (excerpt.step != kNoStep) packed.set_step_index(excerpt.step);
    packed.set_start_ps(excerpt.window.start);
    packed.set_length_ns(excerpt.window.length() / 1000);
    packed.set_step_start_ns((excerpt.turn.start - excerpt.window.start) / 1000);
    size_t spans = 0;
    for (const TrackExcerpt& track : excerpt.tracks) spans += track.size();
    labels_.Reserve(std::min(spans, timeline_.catalogue.variants.size()));
    RowWriter stalls(excerpt.window, PackedRow::STALLS, 0, *packed.add_rows());
    for (const Span& stall : excerpt.stalls) {
      const pb::LedgerCause& cause = host.causes(static_cast<int>(causes.Of(stall.label)));
      stalls.Add(stall, labels_.Of({NameOfCause(cause), "stall", "", "", "", cause.location()}));
    }
    for (const size_t i : tracks_) {
      const TrackExcerpt& track = excerpt.tracks[i];
      for (const auto& [rows, content] :
           {std::pair(&track.marks, PackedRow::ANNOTATIONS), std::pair(&track.ops, PackedRow::OPS),
            std::pair(&track.launches, PackedRow::LAUNCHES)}) {
        packed.set_merged_below_ns(
            std::max(packed.merged_below_ns(), (rows->merged_below_ps() + 999) / 1000));
        for (const SpanRow& spans : rows->rows()) {
          PackedRow& row = *packed.add_rows();
          RowWriter writer(excerpt.window, content, lane_of_track_[i], row);
          for (const DrawnSpan& span : spans)
            writer.Add(span, LabelOf(span.source, content), span.count);
          if (timeline_.tracks[i].device != kHost &&
              (content == PackedRow::OPS) == (timeline_.tracks[i].role == Track::kQueue))
            WriteLaunches(excerpt, i, spans, row);
        }
      }
    }
  }

 private:
  uint32_t LabelOf(const Span& span, PackedRow::Content content) {
    if (content == PackedRow::ANNOTATIONS)
      return labels_.Of({NameOfMark(timeline_.LabelOf(span), NumberOf(span.link)),
                         KindOfMark(timeline_.LabelOf(span))});
    uint32_t& known =
        content == PackedRow::OPS ? label_of_variant_[span.label] : label_of_launches_;
    if (known == 0)
      known =
          1 + (content == PackedRow::OPS ? LabelOfOp(span) : labels_.Of({"launching", "launch"}));
    return known - 1;
  }

  uint32_t LabelOfOp(const Span& span) {
    const OpCatalogue& catalogue = timeline_.catalogue;
    const pb::OpColumns& ops = catalogue.ops();
    const OpVariant& variant = timeline_.VariantOf(span);
    return labels_.OfIndices(
        {IndexOf(store::At(ops.name(), variant.op)),
         IndexOf(variant.is_compiling ? "compile" : KindOfCause(variant.cause)),
         IndexOf(store::At(ops.scope(), variant.op)),
         IndexOf(store::At(ops.place(), variant.op) == pb::OpColumns::HOST ? "host" : "device"),
         IndexOf(store::At(ops.module(), variant.op)), IndexOf(variant.kernel)});
  }

  // For the few literals, which are told apart without reading them.
  uint32_t IndexOf(const char* word) {
    const auto known = std::ranges::find(words_, word, &Word::first);
    return known != words_.end() ? known->second
                                 : words_.emplace_back(word, labels_.IndexOf(word)).second;
  }

  uint32_t IndexOf(store::TextId text) {
    uint32_t& known = indices_[text];
    if (known == 0)
      known =
          1 + (text == 0 ? labels_.IndexOf("") : labels_.AddText(timeline_.catalogue.texts[text]));
    return known - 1;
  }

  void WriteLaunches(const Excerpt& excerpt, size_t track, const SpanRow& spans,
                     PackedRow& row) const {
    bool has_any = false;
    for (const DrawnSpan& span : spans) {
      const auto found = excerpt.launches.find({track, span.source.start});
      const uint32_t lane =
          found == excerpt.launches.end() ? 0 : lane_of_track_[found->second.track];
      row.add_launch_lane(lane == 0 ? 0 : lane + 1);
      row.add_launch_lead_ns(lane == 0 ? 0 : (span.start - found->second.time) / 1000);
      has_any |= lane != 0;
    }
    if (has_any) return;
    row.clear_launch_lane();
    row.clear_launch_lead_ns();
  }

  const Timeline& timeline_;
  const absl::Span<const size_t> tracks_;
  pb::HostExtract& extract_;
  ExtractLabels labels_;
  std::vector<uint32_t> lane_of_track_;
  using Word = std::pair<const char*, uint32_t>;
  std::vector<Word> words_;
  // These three hold one more than an index into the extract, or 0.
  std::vector<uint32_t> indices_ = std::vector<uint32_t>(timeline_.catalogue.texts.size());
  std::vector<uint32_t> label_of_variant_ =
      std::vector<uint32_t>(timeline_.catalogue.variants.size());
  uint32_t label_of_launches_ = 0;
};

}  // namespace

pb::HostExtract PackExtract(std::vector<Excerpt> excerpts, const HostAnalysis& analysis,
                            const CauseBook& causes, const pb::HostProfile& host) {
  constexpr size_t kFewestSpans = 500;
  const std::vector<size_t> lanes = ChooseLanes(excerpts, analysis);
  size_t lane_count = std::min(lanes.size(), kMostExtractLanes);
  size_t spans = kMostExtractSpans;
  while (true) {
    pb::HostExtract extract;
    extract.set_omitted_lanes(static_cast<int64_t>(lanes.size() - lane_count));
    ExtractWriter writer(analysis, absl::MakeConstSpan(lanes).first(lane_count), extract);
    for (const Excerpt& excerpt : excerpts) writer.Write(excerpt, causes, host);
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
