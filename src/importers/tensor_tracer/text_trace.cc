#include "importers/tensor_tracer/text_trace.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/units.h"
#include "importers/tensor_tracer/classify.h"

namespace tbforge::tensor_tracer {
namespace {

// Nothing for a mode that does not print one number per tensor.
std::optional<Signature> SignatureOfMode(absl::string_view mode) {
  if (mode == "norm" || mode == "history") return Signature::kNorm;
  if (mode == "max-abs") return Signature::kMaxAbs;
  if (mode == "nan-inf") return Signature::kNanInf;
  return std::nullopt;
}

// Whether nan-inf mode could have written the record.
bool IsBinary(const CoreRecord& row) {
  return std::ranges::all_of(row.values, [](float v) { return v == 0 || v == 1 || v == -1; });
}

void FailOtherMode(absl::string_view origin, int64_t records, absl::string_view kept,
                   absl::string_view other, Diagnostics& diagnostics) {
  diagnostics.Fail(absl::StrCat(origin, ": ", Counted(records, "record"), " of another mode than ",
                                kept, " left out; --tracer-flags=--trace_mode=", other,
                                " converts that mode instead"));
}

bool ListsTensor(const TracerReport& report, absl::string_view tensor) {
  return std::ranges::count(report.tensors, tensor, &Tensor::name) > 0;
}

const TracerReport* FindReport(const TracerReport* own, const Reading& reading,
                               absl::FunctionRef<bool(const TracerReport&)> fits) {
  if (own != nullptr && fits(*own)) return own;
  const auto found = std::ranges::find_if(reading.reports, fits);
  return found == reading.reports.end() ? nullptr : &*found;
}

// What the rows with the same report, names and width have in common.
struct Layout {
  const TracerReport* report = nullptr;
  std::vector<size_t> tensors;
};

class RowAssembler {
 public:
  RowAssembler(std::vector<CoreRecord> rows, const Reading& reading, Trace& trace)
      : rows_(std::move(rows)),
        reading_(reading),
        trace_(trace),
        builder_(trace, reading.input_bytes) {}

  absl::Status Run(bool has_other_cores) {
    while (rows_.back().values.empty()) rows_.pop_back();  // Cut off; there is a whole one.
    trace_.mode = ChooseMode();
    trace_.columns = Columns({*SignatureOfMode(trace_.mode)});
    DropOtherModes();
    for (const CoreRecord& row : rows_) {
      if (!row.values.empty()) LayoutOf(row);  // So that tensors keep the order of the file.
    }
    trace_.has_steps = std::ranges::all_of(rows_, &CoreRecord::is_inspect);
    trace_.is_merged = trace_.replicas > 1 && !has_other_cores && !ShowsSingleCores();
    RETURN_IF_ERROR(PutRows());
    ClassifyValues(trace_, reading_.pool, reading_.diagnostics);
    if (trace_.has_steps && trace_.mode == "nan-inf") MarkSilentSentinels();
    if (trace_.has_steps) {
      reading_.diagnostics.Note(
          "steps are one less than printed: the tracer prints the step after it has moved on");
    }
    return absl::OkStatus();
  }

 private:
  Layout& FindLayout(const CoreRecord& row) {
    const auto [entry, is_new] =
        layouts_.try_emplace({row.report, row.names.get(), row.values.size()});
    if (!is_new) return entry->second;
    entry->second.report = FindReport(row.report, reading_, [&](const TracerReport& report) {
      if (row.names != nullptr) return ListsTensor(report, row.names->back());
      return report.tensors.size() == row.values.size();
    });
    return entry->second;
  }

  // Also adds the tensors to the trace.
  const Layout& LayoutOf(const CoreRecord& row) {
    Layout& layout = FindLayout(row);
    if (!layout.tensors.empty()) return layout;
    if (layout.report != nullptr) {
      layout.tensors = builder_.AddTensors(layout.report->tensors);
      trace_.replicas = std::max(trace_.replicas, layout.report->replicas);
      if (trace_.graph_def.empty()) trace_.graph_def = layout.report->graph_def;
      if (row.names == nullptr) return layout;
      layout.tensors.clear();
    }
    if (row.names == nullptr) reading_.diagnostics.Note(std::string(kUnnamedNote));
    for (size_t i = 0; i < row.values.size(); ++i) {
      layout.tensors.push_back(
          builder_.AddTensor(row.names ? Tensor{.name = (*row.names)[i]} : UnnamedTensor(i)));
    }
    return layout;
  }

  // Empty if neither the record nor its report tells. A restart appends to the records but replaces
  // the report, so older records may be of another mode than it says.
  absl::string_view StatedMode(const CoreRecord& row) {
    if (SignatureOfMode(row.mode)) return row.mode;
    const TracerReport* report = FindLayout(row).report;
    if (report == nullptr || !SignatureOfMode(report->mode)) return {};
    if (report->mode != "nan-inf" || IsBinary(row)) return report->mode;
    return reading_.flags.mode == "max-abs" ? "max-abs" : "norm";
  }

  // Of several stated modes, that of the flags, or else the last.
  std::string ChooseMode() {
    const Flags& flags = reading_.flags;
    absl::string_view last;
    for (const CoreRecord& row : rows_) {
      const absl::string_view mode = row.values.empty() ? absl::string_view() : StatedMode(row);
      if (mode.empty()) continue;
      if (mode == flags.mode) return flags.mode;
      last = mode;
    }
    if (!last.empty()) return std::string(last);
    const bool is_binary = std::ranges::all_of(rows_, IsBinary);
    if (SignatureOfMode(flags.mode) && (is_binary || flags.mode != "nan-inf")) {
      reading_.diagnostics.Note(absl::StrCat("the mode, ", flags.mode, ", is from ", flags.origin));
      return flags.mode;
    }
    reading_.diagnostics.Note(absl::StrCat("the files do not state the mode; taken to be ",
                                           is_binary ? "nan-inf, as all values are 0 or 1"
                                                     : "norm, the default (max-abs looks the same)",
                                           "; --tracer-flags can set it"));
    return is_binary ? "nan-inf" : "norm";
  }

  // They are of another process, so they do not count as executions either.
  void DropOtherModes() {
    std::string other;
    const size_t dropped = std::erase_if(rows_, [&](const CoreRecord& row) {
      const absl::string_view mode = row.values.empty() ? absl::string_view() : StatedMode(row);
      const bool is_other = SignatureOfMode(mode).value_or(trace_.columns[0]) != trace_.columns[0];
      if (is_other) other = std::string(mode);
      return is_other;
    });
    if (dropped == 0) return;
    FailOtherMode(trace_.origin, static_cast<int64_t>(dropped), trace_.mode, other,
                  reading_.diagnostics);
  }

  // A merged record is labelled as core 0's. But merging norms leaves no sentinel negative.
  bool ShowsSingleCores() const {
    const auto is_negative = [](float value) { return value < 0; };
    return reading_.flags.is_per_core || std::ranges::any_of(rows_, [&](const CoreRecord& row) {
             return row.core != 0 || (row.names_core && row.mode != "history") ||
                    (trace_.mode == "norm" && std::ranges::any_of(row.values, is_negative));
           });
  }

  // History prints only the steps in which a core's values moved, so cores are aligned by step.
  size_t ExecutionOf(const CoreRecord& row) {
    if (!trace_.has_steps) return seen_[{row.core, 0}]++;
    const size_t turn = seen_[{row.core, row.printed_step}]++;
    if (trace_.mode != "history") return trace_.cores[row.core].size();
    return execution_by_turn_.try_emplace({row.printed_step, turn}, trace_.executions())
        .first->second;
  }

  absl::Status PutRows() {
    for (CoreRecord& row : rows_) {
      const size_t execution = ExecutionOf(row);
      RETURN_IF_ERROR(builder_.Reserve(row.core, execution, row.printed_step - 1));
      if (row.values.empty()) continue;
      const Layout& layout = LayoutOf(row);
      builder_.PutRecord(row.core, execution, layout.tensors, {.values = std::move(row.values)});
    }
    return builder_.Finish();
  }

  // An inspect record prints a sentinel as "has no NaNs". A gradient that no op reads is one,
  // unless it was fetched.
  void MarkSilentSentinels() {
    for (size_t tensor = 0; tensor < trace_.tensors.size(); ++tensor) {
      const Tensor& facts = trace_.tensors[tensor];
      if (facts.is_consumed || !absl::StrContains(facts.name, "_grad/")) continue;
      std::vector<State*> states;
      for (auto& [core, records] : trace_.cores) {
        for (Record& record : records) {
          if (HasValues(record.state(tensor))) states.push_back(&record.states[tensor]);
        }
      }
      if (std::ranges::any_of(states, [](State* state) { return *state != State::kFinite; })) {
        continue;
      }
      for (State* state : states) *state = State::kSentinel;
      reading_.diagnostics.Note("unused gradients that always read as fine, taken as sentinels");
    }
  }

  std::vector<CoreRecord> rows_;
  const Reading& reading_;
  Trace& trace_;
  TraceBuilder builder_;
  std::map<std::tuple<const void*, const void*, size_t>, Layout> layouts_;
  absl::flat_hash_map<std::pair<int64_t, int64_t>, size_t> seen_;  // By core and step.
  absl::flat_hash_map<std::pair<int64_t, size_t>, size_t> execution_by_turn_;
};

absl::Status AssembleElements(TextRecords& records, const Reading& reading, Trace& trace) {
  const ElementRecord& last = records.elements.back();
  const size_t last_index =
      std::ranges::max_element(records.elements, {}, &ElementRecord::cache_index)->cache_index;
  const TracerReport* report = FindReport(last.report, reading, [&](const TracerReport& candidate) {
    if (!last.name.empty()) return ListsTensor(candidate, last.name);
    return last_index < candidate.tensors.size() && !SignatureOfMode(candidate.mode);
  });
  for (ElementRecord& record : records.elements) {
    if (record.report == nullptr) record.report = report;
  }
  const bool is_part = (report != nullptr ? report->mode : reading.flags.mode) == "part-tensor";
  trace.mode = is_part || records.is_elided ? "part-tensor" : "full-tensor";
  return PlaceElements(std::move(records.elements), reading, trace);
}

}  // namespace

absl::StatusOr<Trace> AssembleText(TextRecords records, bool has_other_cores,
                                   const Reading& reading) {
  Trace trace;
  const auto whole_rows = std::ranges::count_if(
      records.rows, [](const CoreRecord& row) { return !row.values.empty(); });
  trace.origin = records.origin;
  const int64_t printed = std::ssize(records.elements);
  if (whole_rows > 0 && (printed == 0 || SignatureOfMode(reading.flags.mode))) {
    RETURN_IF_ERROR(RowAssembler(std::move(records.rows), reading, trace).Run(has_other_cores));
    if (printed > 0) {
      FailOtherMode(trace.origin, printed, trace.mode, "full-tensor", reading.diagnostics);
    }
  } else if (printed > 0) {
    RETURN_IF_ERROR(AssembleElements(records, reading, trace));
    if (whole_rows > 0) {
      FailOtherMode(trace.origin, whole_rows, trace.mode, "norm", reading.diagnostics);
    }
  }
  return trace;
}

}  // namespace tbforge::tensor_tracer
