#include "importers/tensor_tracer/interpret.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/string_view.h"
#include "importers/tensor_tracer/flags.h"
#include "importers/tensor_tracer/op_advice.h"
#include "importers/tensor_tracer/options.h"
#include "numerics/derive.h"
#include "numerics/rules.h"

namespace tbforge::tensor_tracer {
namespace {

absl::string_view AdviceFor(absl::string_view op_type) {
  if (const absl::string_view advice = AdviceForKnownOp(op_type); !advice.empty()) return advice;
  return "Look at this op's inputs in the steps before. If they were growing, lower the learning "
         "rate or clip the gradients. If they look fine, an op that is not traced may lie in "
         "between: raise --trace_level and add --trace_scalar=1.";
}

Recorder DescribeRecorder(const Trace& trace) {
  Recorder recorder = {
      .method = absl::StrCat("traced in ", trace.mode, " mode"),
      .advice_for_op = AdviceFor,
      .advice_on_overflow = "Trace again with max-abs, as the mode or a signature, to tell which.",
      .advice_on_blind_spot = "To be sure, trace in summary mode with its default signatures."};
  if (trace.mode == "part-tensor") {
    recorder.sample_caveat =
        "Only the edges of each tensor were printed, so an earlier one may have been missed.";
    recorder.blind_spot = "part-tensor mode prints only the edges of each tensor";
  } else if (trace.mode == "history" && trace.has_steps) {
    recorder.blind_spot =
        "history mode prints only steps in which a norm moved, and never one with a NaN";
  }
  return recorder;
}

std::vector<size_t> SelectTensors(const std::vector<Tensor>& all, const Flags& flags,
                                  Diagnostics& diagnostics) {
  std::vector<size_t> kept;
  for (size_t tensor = 0; tensor < all.size(); ++tensor) {
    if (flags.filter.Keeps(all[tensor])) kept.push_back(tensor);
  }
  flags.filter.NoteIdlePatterns(all, diagnostics);
  if (kept.size() < all.size()) {
    diagnostics.Note(absl::StrFormat("the filters in %s leave out %d of %d tensors", flags.origin,
                                     all.size() - kept.size(), all.size()));
  }
  diagnostics.Note(
      "tensors kept because the filters need a name, type or index that only a report has",
      std::ranges::count_if(kept, [&](size_t tensor) {
        return !flags.filter.is_empty() && all[tensor].op_type.empty();
      }));
  return kept;
}

std::vector<Signature> SelectSignatures(const Columns& all, const Flags& flags,
                                        Diagnostics& diagnostics) {
  if (flags.signatures.empty() || all.size() < 2) return {};
  const size_t dropped = std::ranges::count_if(all.signatures(), [&](Signature signature) {
    return std::ranges::count(flags.signatures, signature) == 0;
  });
  if (dropped == all.size()) {
    diagnostics.Note(absl::StrCat("no signature in ", flags.origin, " was recorded; all are kept"));
    return {};
  }
  if (dropped > 0) {
    diagnostics.Note(absl::StrFormat("--signatures in %s leaves out %d of %d signatures",
                                     flags.origin, dropped, all.size()));
  }
  return flags.signatures;
}

void NoteSteps(const Trace& trace, std::optional<int64_t> first_step, Diagnostics& diagnostics) {
  if (!trace.has_steps) {
    diagnostics.Note(absl::StrCat("the records hold no step, so executions are counted from ",
                                  first_step.value_or(0), " (through any restart)",
                                  first_step ? "" : "; --first-step N aligns them with training"));
  } else if (first_step) {
    diagnostics.Note("--first-step is not used: these records hold their steps");
  }
}

void NoteCores(const Trace& trace, Diagnostics& diagnostics) {
  const Columns& columns = trace.columns;
  if (trace.is_merged) {
    diagnostics.Note(absl::StrCat(
        "the tracer merged ", trace.replicas, " cores into one, so none can be named",
        columns.Has(Signature::kVar) && trace.replicas > 1
            ? "; var is unknown, as only the largest core's was kept"
            : "",
        columns.Has(Signature::kNorm) && trace.mode != "history"
            ? "; the norm of a replicated tensor, such as a weight, is too large by the square "
              "root of that count"
            : "",
        columns.Has(Signature::kSize) ? "; size counts every replica" : "",
        columns.Has(Signature::kMean) || columns.Has(Signature::kSparsity)
            ? "; mean and sparsity hold only if the cores' tensors are equally large"
            : "",
        "; trace with --collect_summary_per_core=1 to keep cores apart"));
    return;
  }
  if (std::ssize(trace.cores) < trace.replicas) {
    diagnostics.Note(
        absl::StrFormat("only %d of %d cores have records", trace.cores.size(), trace.replicas));
  }
  if (trace.cores.size() < 2) return;
  diagnostics.Note(
      "values over all cores count a replicated tensor, such as a weight, once per core");
  if (columns.Has(Signature::kVar) &&
      !(columns.Has(Signature::kSize) && columns.Has(Signature::kMean))) {
    diagnostics.Note("var is given per core only: pooling it needs the signatures size and mean");
  }
  if (!columns.Has(Signature::kSize) &&
      (columns.Has(Signature::kMean) || columns.Has(Signature::kSparsity))) {
    diagnostics.Note("without the size signature, mean and sparsity weigh all cores alike");
  }
}

void NoteLimits(const View& view, Diagnostics& diagnostics) {
  const Trace& trace = view.trace();
  NoteCores(trace, diagnostics);
  int64_t repeats = 0;
  for (size_t i = 1; i < view.steps().size(); ++i) {
    repeats += view.steps()[i] <= view.steps()[i - 1] ? 1 : 0;
  }
  diagnostics.Note(
      "records whose step is not above the one before: the tracer races with the increment, or "
      "training restarted; tensor_values keeps them all, by execution",
      repeats);
  if (view.recorder().is_sample()) {
    diagnostics.Note("values are from a sample, three entries at each end of every axis");
  }
  const auto is_in_branch = [](const Tensor& tensor) {
    return std::ranges::any_of(tensor.inputs, [](const Tensor::Input& input) {
      return absl::StrContains(input.name, "/Switch");
    });
  };
  if (trace.mode == "summary" && std::ranges::any_of(trace.tensors, is_in_branch)) {
    diagnostics.Note(
        "in summary mode a tensor in a branch that was not taken repeats its last value");
  }
}

}  // namespace

void Interpret(std::shared_ptr<const Trace> trace, const Options& options, WorkerPool& pool,
               Report& report) {
  report.wall_time = trace->wall_time;
  if (trace->executions() == 0) {
    report.subtitle = "No traced step";
    report.findings.push_back(kNonFiniteUnknown.Raise(
        {.message = "The tracer opened its file but wrote no values.",
         .advice = "It writes in batches: let training run longer, or end it cleanly."}));
    return;
  }
  absl::StatusOr<Flags> flags = ParseFlags(options);
  report.diagnostics.FailIfError(flags.status());
  if (!flags.ok()) flags = Flags();
  report.diagnostics.Merge(flags->notes);
  if (!flags->mode.empty() && flags->mode != trace->mode) {
    report.diagnostics.Note(absl::StrCat("the files show ", trace->mode, " mode, not ", flags->mode,
                                         " as in ", flags->origin));
  }

  const Selection selection = {SelectTensors(trace->tensors, *flags, report.diagnostics),
                               SelectSignatures(trace->columns, *flags, report.diagnostics),
                               options.WholeNumber(kFirstStep)};
  NoteSteps(*trace, selection.first_step, report.diagnostics);
  Recorder recorder = DescribeRecorder(*trace);
  const View view(std::move(trace), std::move(recorder), selection);
  NoteLimits(view, report.diagnostics);
  DeriveReport(view, options.max_tags(), pool, report);
}

}  // namespace tbforge::tensor_tracer
