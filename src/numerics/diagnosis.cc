#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/units.h"
#include "numerics/derive.h"
#include "numerics/flow.h"
#include "numerics/masks.h"
#include "numerics/rules.h"

namespace tbforge::numerics {
namespace {

std::string Label(const Tensor& tensor) {
  if (!tensor.is_named) return absl::StrCat("Tensor ", tensor.name);
  return absl::StrCat(tensor.name, tensor.op_type.empty() ? "" : " (op " + tensor.op_type + ")");
}

Evidence EvidenceOf(const Tensor& tensor) {
  return {.table = "tensors", .row_key = {{"tensor", tensor.name}}, .tensor = tensor.name};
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
    return record.state(tensor) >= State::kNonFinite ? "NaN or infinity" : "only finite values";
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

std::string DescribeInputs(const View& view, TensorInstance instance) {
  constexpr size_t kMaxInputs = 4;
  const std::vector<Record>& records = view.trace().cores.at(instance.core);
  const std::vector<Tensor::Input>& inputs = view.trace().tensors[instance.tensor].inputs;
  std::string text;
  for (const Tensor::Input& input : absl::MakeSpan(inputs).subspan(0, kMaxInputs)) {
    const std::optional<size_t> traced = view.Find(input.traced_name);
    absl::StrAppend(&text, " Its input ", input.name);
    if (input.name != input.traced_name) absl::StrAppend(&text, " is not traced");
    if (traced) {
      if (input.name != input.traced_name) {
        absl::StrAppend(&text, ", but comes from ", input.traced_name, ", which");
      }
      absl::StrAppend(&text, " had ", Spell(view, records[instance.execution], *traced));
    }
    if (traced && instance.execution > 0 && !view.magnitude_name().empty()) {
      absl::StrAppend(&text,
                      view.steps()[instance.execution] - 1 > view.steps()[instance.execution - 1]
                          ? " (in the record before: "
                          : " (one step before: ",
                      Spell(view, records[instance.execution - 1], *traced), ")");
    }
    text += ".";
  }
  return text;
}

absl::string_view KindOfValue(const View& view, TensorInstance instance) {
  const Trace& trace = view.trace();
  const float* values =
      trace.cores.at(instance.core)[instance.execution].at(instance.tensor, trace.columns.size());
  for (const Signature signature :
       {Signature::kMaxAbs, Signature::kMax, Signature::kMin, Signature::kNorm}) {
    const float value = trace.columns.Get(signature, values).value_or(0);
    if (!std::isfinite(value)) return std::isnan(value) ? "NaN" : "infinite";
  }
  return "NaN or infinite";
}

std::string DescribeDoubts(const View& view, const Survey& survey) {
  const std::vector<Tensor>& tensors = view.trace().tensors;
  const TensorInstance origin = *survey.origin;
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
  if (view.recorder().is_sample()) {
    absl::StrAppend(&text, " ", view.recorder().sample_caveat);
  }
  return text;
}

// Why a tensor that is taken for a mask might be a fault; empty if there is none such.
std::string DoubtAboutMasks(const View& view, const Survey& survey) {
  const auto mask = std::ranges::find_if(view.tensors(), [&](size_t tensor) {
    return survey.health[tensor].first_harmless.has_value();
  });
  if (mask == view.tensors().end() || CanProveMasks(view.trace().columns)) return "";
  return absl::StrCat(Label(view.trace().tensors[*mask]),
                      " is not finite from the first step on and does not spread, and only the "
                      "signatures min and max tell such a mask from a fault");
}

Finding FirstNonFinite(const View& view, const Survey& survey) {
  const TensorInstance origin = *survey.origin;
  const Tensor& tensor = view.trace().tensors[origin.tensor];
  const std::string mask = DoubtAboutMasks(view, survey);
  const auto affected = std::ranges::count_if(
      survey.health, [](const Health& health) { return health.first_nonfinite.has_value(); });
  return kFirstNonFinite.Raise(
      {.severity = Severity::kError,
       .message = absl::StrCat(Label(tensor), " is the first tensor to go bad: it is ",
                               KindOfValue(view, origin), " at ", When(view, origin.execution), " ",
                               Where(view, origin.core), ".", DescribeInputs(view, origin),
                               DescribeDoubts(view, survey), mask.empty() ? "" : " " + mask + ".",
                               " In all, ", HumanInteger(affected), " of ",
                               Counted(std::ssize(view.tensors()), "tensor"), " went bad."),
       .advice = std::string(view.recorder().advice_for_op(tensor.op_type)),
       .subject = tensor.name,
       .step = view.steps()[origin.execution],
       .core = view.CoreLabel(origin.core),
       .evidence = EvidenceOf(tensor)});
}

Finding OverflowedNorm(const View& view, TensorInstance instance) {
  const Tensor& tensor = view.trace().tensors[instance.tensor];
  return kOverflowedNorm.Raise(
      {.severity = Severity::kWarning,
       .message = absl::StrCat(Label(tensor), " has an infinite ", view.magnitude_name(), " at ",
                               When(view, instance.execution), " ", Where(view, instance.core),
                               ". Either an element is infinite, or the elements are so large "
                               "that their sum overflowed. No NaN followed.",
                               DescribeInputs(view, instance)),
       .advice = view.recorder().advice_on_overflow,
       .subject = tensor.name,
       .step = view.steps()[instance.execution],
       .core = view.CoreLabel(instance.core),
       .evidence = EvidenceOf(tensor)});
}

Finding DriftFinding(const View& view, const std::vector<size_t>& tensors, const Drift& drift) {
  const Tensor& tensor = view.trace().tensors[tensors[0]];
  const bool grows = drift.after > drift.before;
  Finding finding = (grows ? kExplodingValues : kVanishingValues)
                        .Raise({.severity = Severity::kWarning,
                                .subject = tensor.name,
                                .step = view.steps()[drift.onset],
                                .evidence = EvidenceOf(tensor)});
  finding.message = absl::StrCat(
      Label(tensor), " starts to ", grows ? "explode" : "vanish", " at ", When(view, drift.onset),
      ": its ", view.magnitude_name(), grows ? " grows from " : " falls from ",
      HumanNumber(drift.before), drift.after == kLargestNorm ? " to more than " : " to ",
      HumanNumber(drift.after), " by step ", view.steps()[drift.extreme], ".");
  if (tensors.size() > 1) {
    absl::StrAppend(&finding.message, " It is the earliest of ",
                    Counted(std::ssize(tensors), "tensor"), " that do so.");
  }
  if (!view.trace().cores.empty())
    finding.message +=
        DescribeInputs(view, {drift.onset, tensors[0], view.trace().cores.begin()->first});
  finding.location = tensor.location;
  if (view.trace().cores.size() == 1) {
    finding.core = view.CoreLabel(view.trace().cores.begin()->first);
  }
  return finding;
}

// Why a trace without a bad value does not prove that there was none; empty if it does.
absl::string_view BlindSpot(const View& view, const Survey& survey) {
  const Trace& trace = view.trace();
  if (!view.recorder().blind_spot.empty()) return view.recorder().blind_spot;
  if (survey.first_unclear) return "an overflowed sum hides whether elements are infinite";
  if (std::ranges::none_of(survey.health, [](const Health& health) { return health.peak >= 0; })) {
    return "no tensor has a value";
  }
  return trace.columns.RevealNonFinite() ? "" : "the recorded signatures need not show one";
}

void AddFirstBadStep(int64_t step, Report& report) {
  report.figures.push_back(
      {"first_nonfinite_step", "First bad step", Unit::kIdentifier, static_cast<double>(step)});
}

void AddFiguresOfVerdict(const pb::Verdict& verdict, const Survey& survey, Report& report) {
  const bool is_bad = IsFault(verdict);
  if (verdict.kind() != pb::Verdict::UNTESTED)
    AddNonFiniteCount(is_bad ? std::max<int64_t>(survey.nonfinite_values, 1) : 0, report);
  if (is_bad && !verdict.is_step_unknown()) AddFirstBadStep(verdict.step(), report);
}

void NoteHarmless(const Trace& trace, Diagnostics& diagnostics) {
  int64_t count = 0;
  for (const auto& [core, records] : trace.cores) {
    for (const Record& record : records)
      count += std::ranges::count(record.states, State::kHarmless);
  }
  diagnostics.Note(
      "a tensor's NaN or infinity was no fault, because it is a mask or reaches no result", count);
}

}  // namespace

void AddNonFiniteCount(int64_t count, Report& report) {
  report.figures.push_back({"nonfinite_values",
                            "Count of NaN or infinite tensors in all steps and cores", Unit::kNone,
                            static_cast<double>(count)});
}

void AddDiagnosis(const View& view, const Survey& survey, Report& report) {
  const Trace& trace = view.trace();
  NoteHarmless(trace, report.diagnostics);
  const int64_t cores = trace.is_merged ? trace.replicas : std::ssize(trace.cores);
  report.subtitle = absl::StrCat(Counted(std::ssize(view.tensors()), "tensor"), " over ",
                                 Counted(std::ssize(view.steps()), "step"), " on ",
                                 Counted(cores, "core"), ", ", view.recorder().method);

  if (!view.recorder().headline.empty()) report.subtitle = view.recorder().headline;
  if (trace.verdict) {
    AddVerdict(*trace.verdict, view.recorder(), report);
  } else if (survey.origin) {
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

  if (trace.verdict) return AddFiguresOfVerdict(*trace.verdict, survey, report);
  const absl::string_view blind_spot = survey.origin ? "" : BlindSpot(view, survey);
  const std::string mask = survey.origin ? "" : DoubtAboutMasks(view, survey);
  if (!mask.empty()) {
    report.findings.push_back(kNonFiniteUnknown.Raise(
        {.message = mask + ".", .advice = view.recorder().advice_on_blind_spot}));
  } else if (blind_spot.empty()) {
    AddNonFiniteCount(survey.nonfinite_values, report);
  } else {
    report.findings.push_back(kNonFiniteUnknown.Raise(
        {.message = absl::StrCat("No NaN or infinite element shows, but ", blind_spot, "."),
         .advice = view.recorder().advice_on_blind_spot}));
  }
  if (survey.origin) AddFirstBadStep(view.steps()[survey.origin->execution], report);
}

}  // namespace tbforge::numerics
