// Puts what the walk back from a step's results has found into words.
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "numerics/derive.h"
#include "numerics/rules.h"
#include "proto/tracer_partial.pb.h"

namespace tbforge::numerics {
namespace {

// "loss/log (op log, train.py:12)"
std::string NameWithPlace(const pb::Verdict::Value& value) {
  std::vector<std::string> facts;
  if (!value.op_type().empty()) facts.push_back("op " + value.op_type());
  if (!value.location().empty()) facts.push_back(value.location());
  return facts.empty() ? value.name()
                       : absl::StrCat(value.name(), " (", absl::StrJoin(facts, ", "), ")");
}

std::string TurnOf(const pb::Verdict::Value& value) {
  if (value.turn().empty()) return "";
  return absl::StrCat(", in loop turn ",
                      absl::StrJoin(value.turn().rbegin(), value.turn().rend(), " of turn "));
}

absl::string_view PassName(const pb::Verdict::Value& value) {
  if (value.is_given()) return "";
  if (value.pass() == pb::Verdict::BACKWARD) return ", in the backward pass";
  return value.pass() == pb::Verdict::UPDATE ? ", after the backward pass"
                                             : ", in the forward pass";
}

std::string StepName(const pb::Verdict& verdict) {
  return verdict.is_step_unknown() ? "an unknown step" : absl::StrCat("step ", verdict.step());
}

absl::string_view HowItGoesBad(const pb::Verdict::Value& origin) {
  if (!origin.is_given()) return " is the first tensor to go bad, at ";
  return origin.pass() == pb::Verdict::INPUT ? " is bad input data. It is so when it enters "
                                             : " is already bad when it enters ";
}

std::string Explanation(const pb::Verdict& verdict) {
  const pb::Verdict::Value& origin = verdict.origin();
  std::string text = absl::StrCat(
      NameWithPlace(origin), HowItGoesBad(origin), StepName(verdict), PassName(origin),
      TurnOf(origin), origin.elements().empty() ? "" : ": it has ", origin.elements(), ".");
  for (const pb::Verdict::Operand& input : origin.input() | std::views::take(4)) {
    absl::StrAppend(&text, " Its input ", input.name(),
                    input.elements().empty() ? " was not traced" : " had ", input.elements(), ".");
  }
  if (verdict.has_first_nan())
    absl::StrAppend(&text, " That turns to NaN in ", NameWithPlace(verdict.first_nan()),
                    TurnOf(verdict.first_nan()), ".");
  if (verdict.is_path_inferred())
    text +=
        " That it reaches a result is inferred, as the record does not show each value on the way.";
  if (verdict.has_other_origin()) {
    absl::StrAppend(
        &text, " NaN also starts in ", NameWithPlace(verdict.other_origin()),
        TurnOf(verdict.other_origin()),
        ". Whole arrays are followed, so the bad elements of either may be discarded on the way.");
  }
  return text;
}

Table OperandTable(const pb::Verdict& verdict) {
  Table table({.name = "origin",
               .title = "The origin",
               .description = "The op that is blamed, what it read, and where NaN first shows.",
               .columns = {{"role"},
                           {"tensor"},
                           {"elements"},
                           {"location"},
                           {"pass"},
                           {"turn", Unit::kIdentifier}},
               .overview_rows = 6,
               .keys = {"role", "tensor"}});
  const auto add = [&](absl::string_view role, const pb::Verdict::Value& value) {
    table.AddRow({role, value.name(), TextOrUnknown(value.elements()),
                  TextOrUnknown(value.location()),
                  value.is_given() && value.pass() != pb::Verdict::INPUT
                      ? Cell()
                      : Cell(absl::AsciiStrToLower(pb::Verdict::Pass_Name(value.pass()))),
                  value.turn().empty() ? Cell() : Cell(*value.turn().rbegin())});
  };
  add("origin", verdict.origin());
  for (const pb::Verdict::Operand& input : verdict.origin().input())
    table.AddRow({"input", input.name(), TextOrUnknown(input.elements()), {}, {}, {}});
  if (verdict.has_first_nan()) add("first_nan", verdict.first_nan());
  if (verdict.has_other_origin()) add("other_origin", verdict.other_origin());
  return table;
}

}  // namespace

void AddVerdict(const pb::Verdict& verdict, const Recorder& recorder, Report& report) {
  const pb::Verdict::Value& origin = verdict.origin();
  const std::string remark = verdict.remark().empty() ? "" : " " + verdict.remark();
  const auto step = verdict.is_step_unknown() ? std::nullopt : std::optional(verdict.step());
  const Evidence evidence = {
      .table = "tensors", .row_key = {{"tensor", origin.name()}}, .tensor = origin.name()};
  if (verdict.kind() == pb::Verdict::BLAMED) {
    report.findings.push_back(
        kFirstNonFinite.Raise({.severity = Severity::kError,
                               .message = Explanation(verdict) + remark,
                               .advice = std::string(recorder.advice_for_op(origin.op_type())),
                               .subject = origin.name(),
                               .step = step,
                               .evidence = evidence,
                               .location = origin.location()}));
    report.tables.push_back(OperandTable(verdict));
  } else if (verdict.kind() == pb::Verdict::LOST) {
    report.findings.push_back(kFirstNonFinite.Raise(
        {.severity = Severity::kError,
         .message = absl::StrCat("A NaN or an infinity first shows at ", StepName(verdict),
                                 ", but its origin was not recorded, so no op is blamed.", remark),
         .advice = verdict.advice(),
         .step = step}));
  } else if (verdict.kind() == pb::Verdict::PASSED_ON) {
    report.findings.push_back(kInfiniteResult.Raise(
        {.severity = Severity::kWarning,
         .message = absl::StrCat("A result of ", StepName(verdict),
                                 " is infinite, but only passes on the infinities of ",
                                 NameWithPlace(origin),
                                 ", which the step did not compute. No NaN followed."),
         .subject = origin.name(),
         .step = step,
         .evidence = evidence,
         .location = origin.location()}));
  } else if (verdict.kind() == pb::Verdict::UNTESTED) {
    report.findings.push_back(
        kNonFiniteUnknown.Raise({.message = verdict.remark(), .advice = verdict.advice()}));
  }
}

}  // namespace tbforge::numerics
