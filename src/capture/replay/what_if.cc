#include "capture/replay/what_if.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "capture/ledger.h"
#include "capture/ops.h"
#include "capture/replay/scene.h"
#include "model/cause.h"
#include "proto/profile_partial.pb.h"
#include "proto/step_graph.pb.h"

namespace tbforge::profile {
namespace {

// "Block_3" is called "Block" too, and so is "layers.3" called "layers".
bool GoesBy(absl::string_view part, absl::string_view name) {
  return absl::ConsumePrefix(&part, name) &&
         (part.empty() || (part.size() > 1 && (part[0] == '_' || part[0] == '.') &&
                           part.find_first_not_of("0123456789", 1) == absl::string_view::npos));
}

// Whether `name` is some neighbouring parts of the scope's path.
bool IsInScope(absl::string_view scope, absl::string_view name) {
  for (size_t at = scope.find(name); at != absl::string_view::npos; at = scope.find(name, at + 1)) {
    const absl::string_view rest = scope.substr(at, scope.find('/', at + name.size()) - at);
    const bool starts_part = at == 0 || scope[at - 1] == '/' || scope[at - 1] == '.';
    if (starts_part && (GoesBy(rest, name) || rest[name.size()] == '.')) return true;
  }
  return false;
}

// "Ban.__call__" goes by its class too, and "time.sleep" by its function.
bool IsCalled(absl::string_view code, absl::string_view name) {
  const size_t dot = code.rfind('.');
  return code == name ||
         (dot != absl::string_view::npos &&
          (code.substr(dot + 1) == name || code == absl::StrCat(name, ".__call__")));
}

struct Question {
  std::string name;
  double factor = 1;
  std::vector<bool> ops;
  double share_of_ops = 0;
  absl::flat_hash_map<const pb::HostGraph*, std::vector<bool>> code;  // With all that it calls.
  CauseSet causes = {};
  bool has_kernels = false;
  bool is_known = false;
};

void FindOps(const Ops& ops, Question& question) {
  question.ops.resize(ops.size());
  double all_ps = 0;
  for (uint32_t op = 0; op < ops.size(); ++op) {
    if (!ops.IsMainWork(op)) continue;
    const auto ps = static_cast<double>(ops.self_ps(op));
    all_ps += ps;
    if (ops.name(op) != question.name && ops.type(op) != question.name &&
        !IsInScope(ops.scope(op), question.name))
      continue;
    question.ops[op] = question.has_kernels = question.is_known = true;
    question.share_of_ops += ps;
  }
  question.share_of_ops /= std::max(all_ps, 1.0);
}

void FindCode(const Capture& capture, Question& question) {
  question.is_known |= std::ranges::any_of(
      capture.measured.code(),
      [&](const pb::CodeTotals& code) { return IsCalled(code.name(), question.name); });
  for (const pb::HostGraph& graph : capture.measured.graphs()) {
    std::vector<bool>& is_named = question.code[&graph];
    for (int code = 0; code < graph.code_name_size(); ++code)
      is_named.push_back(IsCalled(graph.code_name(code), question.name) ||
                         (code > 0 && is_named[graph.code_caller(code)]));
    question.is_known |= std::ranges::count(is_named, true) > 0;
    // A loader that copies its batch to the device, or an op or two that it runs, is still host
    // code.
    for (const pb::StepGraph& run : graph.runs()) {
      int64_t lead_ns = 0;
      for (int node = 0; node < run.code_size(); ++node) {
        if (is_named[run.code(node)])
          lead_ns += run.op(node) != 0 ? run.work_ns(node) : -run.work_ns(node);
      }
      question.has_kernels |= lead_ns > 0;
    }
  }
  for (const pb::HostProfile& host : capture.measured.hosts()) {
    question.is_known |= std::ranges::any_of(host.causes(), [&](const pb::LedgerCause& cause) {
      return cause.subject() == question.name || WordingOf(KindOf(cause)).name == question.name;
    });
  }
}

absl::Status Unknown(const Capture& capture, absl::string_view name) {
  constexpr size_t kSuggestions = 3;
  constexpr size_t kMostCompared = 20'000;
  std::set<absl::string_view> names;
  for (const pb::CodeTotals& code : capture.measured.code()) names.insert(code.name());
  for (uint32_t op = 0; op < capture.ops.size() && names.size() < kMostCompared; ++op) {
    if (!capture.ops.IsMainWork(op)) continue;
    names.insert(capture.ops.name(op));
    for (const absl::string_view part :
         absl::StrSplit(capture.ops.scope(op), absl::ByAnyChar("/."), absl::SkipEmpty()))
      names.insert(part);
  }
  std::vector<absl::string_view> left(names.begin(), names.end());
  std::erase_if(left, [](absl::string_view one) { return one.size() > 200; });
  std::vector<std::string> nearest;
  while (!left.empty() && nearest.size() < kSuggestions) {
    const auto holder = std::ranges::find_if(left, [&](absl::string_view one) {
      return absl::StrContains(absl::AsciiStrToLower(one), absl::AsciiStrToLower(name));
    });
    const absl::string_view best =
        holder != left.end() ? *holder : Nearest(name.substr(0, 200), left);
    nearest.push_back(Printable(best));
    std::erase(left, best);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("--what-if: no scope, op, function or annotation is called '", Printable(name),
                   "'", nearest.empty() ? "" : "; the nearest are ", absl::StrJoin(nearest, ", ")));
}

double FactorOf(const Question& question, const Work& work) {
  if (question.causes.Has(work.kind)) return question.factor;
  const bool is_in_code = question.code.at(work.graph)[work.code];
  if (work.cause->subject() == question.name && !question.has_kernels) return question.factor;
  if (WordingOf(work.kind).name == question.name && !question.has_kernels) return question.factor;
  if (work.op == Work::kNoOp) return is_in_code && !question.has_kernels ? question.factor : 1;
  if (is_in_code || (work.op != Work::kMixedOps && question.ops[work.op])) return question.factor;
  return work.op == Work::kMixedOps ? 1 + (question.factor - 1) * question.share_of_ops : 1;
}

}  // namespace

absl::StatusOr<Change> ParseWhatIf(const Capture& capture, absl::string_view questions) {
  constexpr double kLargestFactor = 1e6;
  auto parsed = std::make_shared<std::vector<Question>>();
  std::string pending;  // A name may hold commas.
  for (const absl::string_view item : absl::StrSplit(questions, ',')) {
    absl::StrAppend(&pending, pending.empty() ? "" : ",", item);
    const size_t sign = pending.rfind('=');
    double factor = 0;
    if (sign == std::string::npos || sign == 0 ||
        !absl::SimpleAtod(pending.substr(sign + 1), &factor) || std::isnan(factor) || factor < 0 ||
        factor > kLargestFactor)
      continue;
    Question& question =
        parsed->emplace_back(Question{std::exchange(pending, {}).substr(0, sign), factor});
    // A loader's ops are a small part of its time, and its waits have a cause of their own.
    if (question.name == "DataLoader" || question.name == "input") question.causes = kLoading;
    FindOps(capture.ops, question);
    FindCode(capture, question);
    if (!question.is_known && capture.MeanPs(question.causes) == 0)
      return Unknown(capture, question.name);
  }
  if (!pending.empty() || parsed->empty())
    return absl::InvalidArgumentError(absl::StrCat(
        "--what-if needs NAME=FACTOR, such as attention=0.5, with a factor from 0 up, and not '",
        Printable(pending), "'"));
  return [parsed](const Work& work) {
    Effect effect;
    for (const Question& question : *parsed) effect.factor *= FactorOf(question, work);
    // Code that is gone waits for nothing.
    effect.stops_waiting =
        effect.factor == 0 && work.op == Work::kNoOp && kWaitingForDevices.Has(work.kind);
    return effect;
  };
}

Change ChangeOfOps(const Capture& capture, absl::FunctionRef<double(uint32_t op)> share_saved) {
  const Ops& ops = capture.ops;
  double saved_ps = 0;
  double all_ps = 0;
  auto shares = std::make_shared<std::vector<float>>(ops.size());
  for (uint32_t op = 0; op < ops.size(); ++op) {
    if (!ops.IsMainWork(op)) continue;
    (*shares)[op] = static_cast<float>(std::clamp(share_saved(op), 0.0, 1.0));
    saved_ps += (*shares)[op] * static_cast<double>(ops.self_ps(op));
    all_ps += static_cast<double>(ops.self_ps(op));
  }
  return [shares, mean = saved_ps / std::max(all_ps, 1.0)](const Work& work) {
    return Effect{1 - (work.op == Work::kNoOp       ? 0
                       : work.op == Work::kMixedOps ? mean
                                                    : (*shares)[work.op])};
  };
}

}  // namespace tbforge::profile
