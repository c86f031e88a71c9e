#include "importers/tensor_tracer/events.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/limits.h"
#include "base/records.h"
#include "base/status.h"
#include "importers/tensor_tracer/classify.h"
#include "importers/tensor_tracer/elements.h"
#include "proto/event.pb.h"

namespace tbforge::tensor_tracer {
namespace {

constexpr absl::string_view kSummaryName = "tensor_tracer_summary";

struct Tag {
  absl::string_view tensor;  // Empty for the signatures of all tensors.
  absl::string_view hash;
};

// "tensor_tracer_summary/loss/Exp:0.<hash>"; TensorFlow 2.9 ends it with "#<hash>#".
Tag SplitTag(absl::string_view tag) {
  const char separator = absl::ConsumeSuffix(&tag, "#") ? '#' : '.';
  Tag parts;
  if (const size_t at = tag.rfind(separator); at != absl::string_view::npos) {
    const absl::string_view ending = tag.substr(at + 1);
    if (std::ranges::all_of(ending, absl::ascii_isxdigit)) {
      parts.hash = ending;
      tag = tag.substr(0, at);
    }
  }
  if (absl::EndsWith(tag, kSummaryName)) return parts;
  const size_t slash = tag.find('/', tag.find(kSummaryName));
  parts.tensor = slash == absl::string_view::npos ? tag : tag.substr(slash + 1);
  return parts;
}

bool ParseEvent(absl::string_view payload, tf::Event& event) {
  return payload.size() <= INT_MAX &&
         event.ParseFromArray(payload.data(), static_cast<int>(payload.size()));
}

bool IsTracerValue(const tf::Summary::Value& value) {
  return value.metadata().plugin_data().plugin_name() == "tensor_tracer";
}

absl::StatusOr<std::vector<int64_t>> ShapeOf(const tf::TensorProto& tensor, uint64_t& count) {
  std::vector<int64_t> shape;
  for (const auto& axis : tensor.tensor_shape().dim()) shape.push_back(axis.size());
  ASSIGN_OR_RETURN(count, CountElements(shape));
  return shape;
}

// The signatures of all tensors in one execution.
struct Signatures {
  size_t tensors = 0;
  size_t columns = 0;
  std::vector<Record> cores;
};

absl::StatusOr<Signatures> SplitByCore(const tf::TensorProto& tensor) {
  uint64_t count = 0;
  ASSIGN_OR_RETURN(const std::vector<int64_t> shape, ShapeOf(tensor, count));
  absl::string_view content = tensor.tensor_content();
  if (content.empty()) {
    content = {reinterpret_cast<const char*>(tensor.float_val().data()),
               tensor.float_val().size() * sizeof(float)};
  }
  if (tensor.dtype() != tf::DT_FLOAT || shape.size() != 3 ||
      content.size() != count * sizeof(float)) {
    return absl::DataLossError("a summary is not float32 of shape [cores, tensors, signatures]");
  }
  if (count == 0) return Signatures();
  Signatures split = {static_cast<size_t>(shape[1]), static_cast<size_t>(shape[2])};
  const size_t core_bytes = split.tensors * split.columns * sizeof(float);
  for (int64_t core = 0; core < shape[0]; ++core) {
    Record& record = split.cores.emplace_back();
    record.values.resize(split.tensors * split.columns);
    std::memcpy(record.values.data(), content.data() + core * core_bytes, core_bytes);
  }
  return split;
}

// As much of an event as can be read without knowing those before it, and so on any thread.
struct ParsedEvent {
  absl::string_view payload;
  bool is_event = false;
  tf::Event event;
  std::map<int, absl::StatusOr<Signatures>> signatures;  // By the index of the value they were in.

  void Parse() {
    is_event = ParseEvent(payload, event);
    for (int i = 0; i < event.summary().value_size(); ++i) {
      tf::Summary::Value& value = *event.mutable_summary()->mutable_value(i);
      if (!IsTracerValue(value) || !SplitTag(value.tag()).tensor.empty()) continue;
      signatures.emplace(i, SplitByCore(value.tensor()));
      value.clear_tensor();
    }
  }
};

std::vector<ParsedEvent> TakeBatch(RecordReader& records) {
  constexpr size_t kMaxEvents = 4096;
  std::vector<ParsedEvent> batch;
  const size_t enough = records.offset() + kReleaseBytes;
  for (absl::string_view payload;
       records.offset() < enough && batch.size() < kMaxEvents && records.Next(payload);) {
    batch.push_back({payload});
  }
  return batch;
}

class EventReader {
 public:
  explicit EventReader(const Reading& reading)
      : reading_(reading), builder_(trace_, reading.input_bytes) {}

  absl::Status Add(ParsedEvent& parsed) {
    if (!parsed.is_event) return absl::DataLossError("a record is not an event");
    const tf::Event& event = parsed.event;
    if (trace_.wall_time == 0 && std::isfinite(event.wall_time())) {
      trace_.wall_time = event.wall_time();
    }
    for (int i = 0; i < event.summary().value_size(); ++i) {
      const tf::Summary::Value& value = event.summary().value(i);
      if (!IsTracerValue(value)) continue;
      const Tag tag = SplitTag(value.tag());
      if (parsed.signatures.contains(i)) {
        ASSIGN_OR_RETURN(Signatures signatures, std::move(parsed.signatures[i]));
        RETURN_IF_ERROR(AddSignatures(tag.hash, event.step(), std::move(signatures)));
      } else {
        RETURN_IF_ERROR(AddElements(tag, event.step(), value.tensor()));
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Trace> Finish() && {
    trace_.has_steps = true;
    if (trace_.executions() == 0 && !elements_.empty()) {
      trace_.mode = "full_tensor_summary";
      RETURN_IF_ERROR(PlaceElements(std::move(elements_), reading_, trace_));
      return std::move(trace_);
    }
    trace_.mode = "summary";
    RETURN_IF_ERROR(builder_.Finish());
    Diagnostics& diagnostics = reading_.diagnostics;
    diagnostics.Note("whole tensors among the summaries, left out", std::ssize(elements_));
    if (layouts_.size() > 1) {
      diagnostics.Note("traced graphs in one event file; tensors of the same name share a series",
                       std::ssize(layouts_));
    }
    trace_.is_merged = trace_.cores.size() == 1 && trace_.replicas > 1;
    ClassifyValues(trace_, reading_.pool, diagnostics);
    return std::move(trace_);
  }

 private:
  // The report named after the hash, or else the first that `fits`.
  const TracerReport* FindReport(absl::string_view hash,
                                 absl::FunctionRef<bool(const TracerReport&)> fits) const {
    const TracerReport* found = nullptr;
    for (const TracerReport& report : reading_.reports) {
      if (!fits(report)) continue;
      if (!hash.empty() && absl::EndsWith(report.path, hash)) return &report;
      if (found == nullptr) found = &report;
    }
    return found;
  }

  // The first execution's records help where there is no report.
  std::vector<Signature> GuessSignatures(size_t count, const std::vector<Record>& cores) const {
    const Flags& flags = reading_.flags;
    if (flags.signatures.size() == count) {
      reading_.diagnostics.Note(absl::StrCat("signatures are named as in ", flags.origin));
      return flags.signatures;
    }
    std::vector<float> values;
    for (const Record& core : cores)
      values.insert(values.end(), core.values.begin(), core.values.end());
    // A max-abs is not negative, nor above its norm unless the squares underflowed.
    bool is_default = count == 2;
    for (size_t i = 0; is_default && i < values.size(); i += 2) {
      const bool is_above = values[i] > 1.001 * values[i + 1] && values[i + 1] > 1e-15;
      const bool is_negative = values[i] < 0 && std::isfinite(values[i]) && values[i + 1] != -1;
      is_default = !is_above && !is_negative;
    }
    reading_.diagnostics.Note(
        absl::StrCat(is_default ? "signatures are taken to be the default, max-abs and norm"
                                : "signatures are unknown and named by their column",
                     "; --tracer-flags can name them"));
    if (is_default) return {Signature::kMaxAbs, Signature::kNorm};
    std::vector<Signature> unknown(count, Signature::kUnknown);
    return unknown;
  }

  std::vector<size_t> MakeLayout(absl::string_view hash, size_t tensors, size_t signatures,
                                 const std::vector<Record>& cores) {
    const TracerReport* report = FindReport(
        hash, [&](const TracerReport& candidate) { return candidate.tensors.size() == tensors; });
    if (trace_.columns.size() == 0) {
      const bool is_stated = report != nullptr && report->signatures.size() == signatures;
      trace_.columns = Columns(is_stated ? report->signatures : GuessSignatures(signatures, cores));
    }
    if (report != nullptr) {
      trace_.replicas = std::max(trace_.replicas, report->replicas);
      if (trace_.graph_def.empty()) trace_.graph_def = report->graph_def;
      return builder_.AddTensors(report->tensors);
    }
    reading_.diagnostics.Note(std::string(kUnnamedNote));
    std::vector<size_t> layout(tensors);
    for (size_t i = 0; i < tensors; ++i) layout[i] = builder_.AddTensor(UnnamedTensor(i));
    return layout;
  }

  absl::Status AddSignatures(absl::string_view hash, int64_t step, Signatures summary) {
    auto& [tensors, signatures, cores] = summary;
    if (cores.empty()) return absl::OkStatus();
    if (signatures > kMaxSignatures ||
        (trace_.columns.size() != 0 && trace_.columns.size() != signatures)) {
      return absl::DataLossError(absl::StrCat("a summary has ", signatures,
                                              " signatures: too many, or unlike those before it"));
    }
    std::vector<size_t>& layout = layouts_[{std::string(hash), tensors}];
    if (layout.empty()) layout = MakeLayout(hash, tensors, signatures, cores);
    const size_t execution = trace_.executions();
    for (int64_t core = 0; core < std::ssize(cores); ++core) {
      RETURN_IF_ERROR(builder_.Reserve(core, execution, step));
      builder_.PutRecord(core, execution, layout, std::move(cores[core]));
    }
    return absl::OkStatus();
  }

  absl::Status AddElements(Tag tag, int64_t step, const tf::TensorProto& tensor) {
    constexpr int64_t kMaxCoresOfEmptyTensor = 1 << 13;
    uint64_t count = 0;
    ASSIGN_OR_RETURN(const std::vector<int64_t> shape, ShapeOf(tensor, count));
    const std::optional<std::vector<double>> elements = DecodeElements(tensor);
    if (!elements) {
      reading_.diagnostics.Note("records of tensors that are not real numbers, left out");
      return absl::OkStatus();
    }
    if (shape.empty() || elements->size() != count || tag.tensor.size() > kMaxNameBytes ||
        (count == 0 && shape[0] > kMaxCoresOfEmptyTensor)) {
      return absl::DataLossError("a tensor's elements or name do not fit its shape or the limits");
    }
    if (elements_.size() + shape[0] > reading_.input_bytes) {
      return absl::ResourceExhaustedError("a tensor has far more cores than the file has values");
    }
    const auto [known, is_new] = report_by_hash_.try_emplace(std::string(tag.hash));
    if (is_new) {
      known->second = FindReport(tag.hash, [&](const TracerReport& report) {
        return std::ranges::count(report.tensors, tag.tensor, &Tensor::name) > 0;
      });
      if (known->second == nullptr) {
        reading_.diagnostics.Note(
            "no report gives the order of the tensors, so of those that turn bad in one step the "
            "one named first may not be the origin; give one with --tracer-report FILE");
      }
    }
    for (int64_t core = 0; core < shape[0]; ++core) {
      const size_t size = count / shape[0];
      elements_.push_back(
          {.name = std::string(tag.tensor),
           .core = core,
           .step = step,
           .report = known->second,
           .summary = Summarize(absl::MakeSpan(*elements).subspan(core * size, size), size)});
    }
    return absl::OkStatus();
  }

  const Reading& reading_;
  Trace trace_;
  TraceBuilder builder_;
  std::map<std::pair<std::string, size_t>, std::vector<size_t>> layouts_;  // By hash and width.
  std::map<std::string, const TracerReport*> report_by_hash_;
  std::vector<ElementRecord> elements_;
};

}  // namespace

std::optional<std::string> FindTracerHash(absl::string_view event_file, size_t max_records) {
  RecordReader records(event_file);
  tf::Event event;
  absl::string_view payload;
  for (size_t i = 0; i < max_records && records.Next(payload); ++i) {
    if (!ParseEvent(payload, event)) continue;
    for (const tf::Summary::Value& value : event.summary().value()) {
      if (IsTracerValue(value)) return std::string(SplitTag(value.tag()).hash);
    }
  }
  return std::nullopt;
}

absl::StatusOr<Trace> ReadEvents(const InputFile& file, const Reading& reading) {
  EventReader reader(reading);
  RecordReader records(file.bytes);
  size_t released = 0;
  size_t lost = 0;
  std::string fault;
  bool is_full = false;
  for (std::vector<ParsedEvent> batch = TakeBatch(records); !batch.empty() && !is_full;) {
    const size_t batch_end = records.offset();
    std::vector<ParsedEvent> next;  // Its checksums are checked meanwhile.
    reading.pool.ForEach(batch.size() + 1, [&](size_t i) {
      if (i == 0) next = TakeBatch(records);
      if (i > 0) batch[i - 1].Parse();
    });
    for (size_t i = 0; i < batch.size() && !is_full; ++i) {
      const absl::Status added = reader.Add(batch[i]);
      if (!added.ok() && lost++ == 0) {
        fault = absl::StrCat("at offset ", batch[i].payload.data() - file.bytes.data(), ": ",
                             added.message());
      }
      is_full = absl::IsResourceExhausted(added);
    }
    file.release(file.bytes.substr(released, batch_end - released));
    released = batch_end;
    batch = std::move(next);
  }
  file.release(file.bytes.substr(released));
  if (fault.empty()) fault = std::string(records.status().message());
  absl::StatusOr<Trace> trace = std::move(reader).Finish();
  if (!trace.ok()) fault = std::string(trace.status().message());
  if (fault.empty()) return trace;

  fault = absl::StrCat(file.path, ": ", fault);
  if (!trace.ok() || trace->executions() == 0) return absl::DataLossError(fault);
  reading.diagnostics.Fail(fault + "; the result is partial, from the whole records");
  reading.diagnostics.Note("damaged records, left out and not counted as executions",
                           static_cast<int64_t>(lost + records.damaged_records()));
  return trace;
}

}  // namespace tbforge::tensor_tracer
