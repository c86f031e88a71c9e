#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/units.h"
#include "tensor_tracer/derive.h"

namespace tbforge::tensor_tracer {
namespace {

constexpr const char* kUpdateAdvice =
    "Lower the learning rate or clip the gradients, and look at what the schedule does there.";

absl::string_view AdviceFor(absl::string_view op_type) {
  constexpr auto kAdvice = std::to_array<std::pair<absl::string_view, absl::string_view>>({
      {" Exp Expm1 Cosh Sinh ",
       "float32 overflows once the input passes about 88. Subtract the maximum first, or use a "
       "fused op such as softmax_cross_entropy_with_logits."},
      {" Log Log1p Xlogy ",
       "The logarithm needs a positive input. Add a small constant, or use log_softmax."},
      {" RealDiv Div Reciprocal Inv Rsqrt RsqrtGrad SqrtGrad ",
       "Look for a divisor of zero, and add a small constant to it."},
      {" Sqrt Pow ", "Look for a negative input, and clip it at zero."},
      {" Placeholder IteratorGetNext InfeedDequeue InfeedDequeueTuple ",
       "The value came in with the batch. Check the input pipeline and that step's examples."},
      {" ReadVariableOp VariableV2 ResourceGather ",
       "A weight was bad when it was read, so the update before it, or the checkpoint, is the "
       "cause. Lower the learning rate or clip the gradients."},
  });
  for (const auto& [types, advice] : kAdvice) {
    if (absl::StrContains(types, absl::StrCat(" ", op_type, " "))) return advice;
  }
  return "Look at this op's inputs in the steps before. If they were growing, lower the learning "
         "rate or clip the gradients. If they look fine, an op that is not traced may lie in "
         "between: raise --trace_level and add --trace_scalar=1.";
}

std::string Label(const Tensor& tensor) {
  if (!tensor.is_named) return absl::StrCat("Tensor ", tensor.name);
  return absl::StrCat(tensor.name, tensor.op_type.empty() ? "" : " (op " + tensor.op_type + ")");
}

std::string When(const View& view, size_t execution) {
  return absl::StrCat("step ", view.steps()[execution],
                      view.are_steps_counted() ? " (counted from the first record)" : "");
}

std::string Where(const View& view, int64_t core) {
  return view.trace().is_merged ? "on some core" : absl::StrCat("on core ", core);
}

// "norm 672, max 410"
std::string Spell(const View& view, const Record& record, size_t tensor) {
  const Columns& columns = view.trace().columns;
  if (!HasValues(record.state(tensor))) return "no recorded value";
  if (columns.Has(Signature::kNanInf)) {
    return record.state(tensor) == State::kNonFinite ? "NaN or infinity" : "only finite values";
  }
  constexpr std::array kShown = {Signature::kNorm, Signature::kMax, Signature::kMin};
  std::vector<std::string> parts;
  for (size_t column = 0; column < columns.size(); ++column) {
    if (columns.size() > kShown.size() && std::ranges::count(kShown, columns[column]) == 0 &&
        columns.Name(column) != view.magnitude_name()) {
      continue;
    }
    parts.push_back(absl::StrCat(columns.Name(column), " ",
                                 HumanNumber(record.at(tensor, columns.size())[column])));
  }
  return absl::StrJoin(parts, ", ");
}

std::string DescribeInputs(const View& view, Place place) {
  constexpr size_t kMaxInputs = 4;
  const std::vector<Record>& records = view.trace().cores.at(place.core);
  const std::vector<Tensor::Input>& inputs = view.trace().tensors[place.tensor].inputs;
  std::string text;
  for (const Tensor::Input& input : absl::MakeSpan(inputs).subspan(0, kMaxInputs)) {
    const std::optional<size_t> traced = view.Find(input.traced_name);
    absl::StrAppend(&text, " Its input ", input.name);
    if (input.name != input.traced_name) absl::StrAppend(&text, " is not traced");
    if (traced) {
      if (input.name != input.traced_name) {
        absl::StrAppend(&text, ", but comes from ", input.traced_name, ", which");
      }
      absl::StrAppend(&text, " had ", Spell(view, records[place.execution], *traced));
    }
    if (traced && place.execution > 0 && !view.magnitude_name().empty()) {
      absl::StrAppend(
          &text, " (one step before: ", Spell(view, records[place.execution - 1], *traced), ")");
    }
    text += ".";
  }
  return text;
}

absl::string_view KindOfValue(const View& view, Place place) {
  const Trace& trace = view.trace();
  const float* values =
      trace.cores.at(place.core)[place.execution].at(place.tensor, trace.columns.size());
  for (const Signature signature :
       {Signature::kMaxAbs, Signature::kMax, Signature::kMin, Signature::kNorm}) {
    const float value = trace.columns.Get(signature, values).value_or(0);
    if (!std::isfinite(value)) return std::isnan(value) ? "NaN" : "infinite";
  }
  return "NaN or infinite";
}

std::string DescribeDoubts(const View& view, const Survey& survey) {
  const std::vector<Tensor>& tensors = view.trace().tensors;
  const Place origin = *survey.origin;
  std::string text;
  if (origin != survey.first_proof) {
    absl::StrAppend(&text, " This is inferred from its inputs, its infinite norm, and the NaN in ",
                    tensors[survey.first_proof->tensor].name, " in the same step.");
  }
  if (const auto& unclear = survey.first_unclear;
      unclear &&
      std::pair(unclear->execution, unclear->tensor) < std::pair(origin.execution, origin.tensor)) {
    absl::StrAppend(&text, " An infinite element may have come sooner: the ", view.magnitude_name(),
                    " of ", tensors[unclear->tensor].name, " overflowed at step ",
                    view.steps()[unclear->execution], ", which finite elements can also cause.");
  }
  if (view.trace().is_sample()) {
    text += " Only the edges of each tensor were printed, so an earlier one may have been missed.";
  }
  return text;
}

// An attention mask holds minus infinity by design, and must not hide a real fault much later.
std::string DescribeMask(const View& view, const Survey& survey) {
  if (survey.origin->execution > 0 || view.steps().size() < 2 ||
      survey.nonfinite_tensors[1] != survey.nonfinite_tensors[0] ||
      KindOfValue(view, *survey.origin) == "NaN") {
    return "";
  }
  std::string text = " It is so from the start and does not spread, so it may be a mask.";
  const auto since = [&](size_t tensor) {
    const size_t execution = survey.health[tensor].first_nonfinite.value_or(0);
    return execution > 0 ? execution : view.steps().size();
  };
  const size_t next = std::ranges::min(view.tensors(), {}, since);
  if (since(next) < view.steps().size()) {
    absl::StrAppend(&text, " ", Label(view.trace().tensors[next]),
                    " is the next to go bad, at step ", view.steps()[since(next)], ".");
  }
  return text;
}

Finding FirstNonFinite(const View& view, const Survey& survey) {
  const Place origin = *survey.origin;
  const Tensor& tensor = view.trace().tensors[origin.tensor];
  const auto affected = std::ranges::count_if(
      survey.health, [](const Health& health) { return health.first_nonfinite.has_value(); });
  return {.code = "first_nonfinite",
          .severity = Severity::kError,
          .message = absl::StrCat(Label(tensor), " is the first tensor to go bad: it is ",
                                  KindOfValue(view, origin), " at ", When(view, origin.execution),
                                  " ", Where(view, origin.core), ".", DescribeInputs(view, origin),
                                  DescribeDoubts(view, survey), DescribeMask(view, survey),
                                  " In all, ", HumanInteger(affected), " of ",
                                  Counted(std::ssize(view.tensors()), "tensor"), " went bad."),
          .advice = std::string(AdviceFor(tensor.op_type)),
          .subject = tensor.name,
          .step = view.steps()[origin.execution],
          .core = view.CoreLabel(origin.core)};
}

Finding OverflowedNorm(const View& view, Place place) {
  const Tensor& tensor = view.trace().tensors[place.tensor];
  return {.code = "overflowed_norm",
          .severity = Severity::kWarning,
          .message = absl::StrCat(Label(tensor), " has an infinite ", view.magnitude_name(), " at ",
                                  When(view, place.execution), " ", Where(view, place.core),
                                  ". Either an element is infinite, or the elements are so large "
                                  "that their sum overflowed. No NaN followed.",
                                  DescribeInputs(view, place)),
          .advice = "Trace again with max-abs, as the mode or a signature, to tell which.",
          .subject = tensor.name,
          .step = view.steps()[place.execution],
          .core = view.CoreLabel(place.core)};
}

Finding DriftFinding(const View& view, const std::vector<size_t>& tensors, const Drift& drift) {
  const Tensor& tensor = view.trace().tensors[tensors[0]];
  const bool grows = drift.after > drift.before;
  Finding finding = {.code = grows ? "exploding_values" : "vanishing_values",
                     .severity = Severity::kWarning,
                     .subject = tensor.name,
                     .step = view.steps()[drift.onset]};
  finding.message = absl::StrCat(
      Label(tensor), " starts to ", grows ? "explode" : "vanish", " at ", When(view, drift.onset),
      ": its ", view.magnitude_name(), grows ? " grows from " : " falls from ",
      HumanNumber(drift.before), drift.after == kLargestNorm ? " to more than " : " to ",
      HumanNumber(drift.after), " by step ", view.steps()[drift.extreme], ".");
  if (tensors.size() > 1) {
    absl::StrAppend(&finding.message, " It is the earliest of ",
                    Counted(std::ssize(tensors), "tensor"), " that do so.");
  }
  finding.advice = grows ? kUpdateAdvice
                         : "Unless the model has converged, look for saturated activations, dead "
                           "ReLUs or float16 underflow around this op.";
  if (view.trace().cores.size() == 1) {
    finding.core = view.CoreLabel(view.trace().cores.begin()->first);
  }
  return finding;
}

// Why a trace without a bad value does not prove that there was none; empty if it does.
absl::string_view BlindSpot(const View& view, const Survey& survey) {
  const Trace& trace = view.trace();
  if (trace.is_sample()) return "part-tensor mode prints only the edges of each tensor";
  if (trace.mode == "history" && trace.has_steps) {
    return "history mode prints only steps in which a norm moved, and never one with a NaN";
  }
  if (survey.first_unclear) return "an overflowed sum hides whether elements are infinite";
  if (std::ranges::none_of(survey.health, [](const Health& health) { return health.peak >= 0; })) {
    return "no tensor has a value";
  }
  return trace.columns.RevealNonFinite() ? "" : "the recorded signatures need not show one";
}

void NoteCores(const Trace& trace, Diagnostics& diagnostics) {
  const Columns& columns = trace.columns;
  if (trace.is_merged) {
    diagnostics.Note(absl::StrCat(
        "the tracer merged ", trace.replicas, " cores into one, so none can be named",
        columns.Has(Signature::kVar) ? "; var is the largest core's, not the true variance" : "",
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
  if (trace.is_sample()) {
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

void AddDiagnosis(const View& view, const Survey& survey, Report& report) {
  const Trace& trace = view.trace();
  const int64_t cores = trace.is_merged ? trace.replicas : std::ssize(trace.cores);
  report.subtitle = absl::StrCat(Counted(std::ssize(view.tensors()), "tensor"), " over ",
                                 Counted(std::ssize(view.steps()), "step"), " on ",
                                 Counted(cores, "core"), ", traced in ", trace.mode, " mode");
  NoteLimits(view, report.diagnostics);

  if (survey.origin) {
    report.findings.push_back(FirstNonFinite(view, survey));
  } else if (survey.first_unclear) {
    report.findings.push_back(OverflowedNorm(view, *survey.first_unclear));
  }
  if (const auto& tensors = survey.exploding; !tensors.empty()) {
    report.findings.push_back(DriftFinding(view, tensors, *survey.health[tensors[0]].explosion));
  }
  if (const auto& tensors = survey.vanishing; !tensors.empty()) {
    report.findings.push_back(DriftFinding(view, tensors, *survey.health[tensors[0]].vanishing));
  }

  const absl::string_view blind_spot = survey.origin ? "" : BlindSpot(view, survey);
  if (blind_spot.empty()) {
    report.figures.push_back({"nonfinite_values",
                              "NaN or infinite tensors, summed over steps and cores", Unit::kNone,
                              static_cast<double>(survey.nonfinite_values)});
  } else {
    report.findings.push_back(
        {.code = "nonfinite_unknown",
         .message = absl::StrCat("No NaN or infinite element shows, but ", blind_spot, "."),
         .advice = "To be sure, trace in summary mode with its default signatures."});
  }
  if (survey.origin) {
    report.figures.push_back({"first_nonfinite_step", "First bad step", Unit::kIdentifier,
                              static_cast<double>(view.steps()[survey.origin->execution])});
  }
}

}  // namespace tbforge::tensor_tracer
