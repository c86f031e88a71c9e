// What the training thread does while the devices rest.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "base/python_paths.h"
#include "base/statistics.h"
#include "base/units.h"
#include "capture/capture.h"
#include "capture/functions.h"
#include "capture/ledger.h"
#include "capture/replay/replay.h"
#include "capture/replay/scene.h"
#include "model/cause.h"
#include "proto/profile_partial.pb.h"
#include "report/report.h"
#include "rules/claim.h"
#include "rules/facts.h"

namespace tbforge::profile {
namespace {

// A stall that adds up to less over the whole profile is too small to measure well.
constexpr double kStallWarningPs = 10e9;

// The claim about one stall. `who` is the subject of its sentence.
Claim ClaimOf(const Facts& facts, const Stall& stall, absl::string_view who, std::string cause,
              Change change, Repair::Fit fit) {
  const Capture& capture = facts.capture;
  const double all_ps = stall.idle_ps * static_cast<double>(capture.steady_count);
  const bool is_felt = IsWorthFixing(stall.idle_ps, facts.step_ps);
  Claim claim = {
      {.severity = is_felt && all_ps >= kStallWarningPs ? Severity::kWarning : Severity::kInfo,
       .subject = stall.cause->subject().empty() ? cause : stall.cause->subject(),
       .evidence = {"ledger", {{"cause", std::string(WordingOf(stall.kind).name)}}},
       .location = stall.cause->location()},
      "",
      is_felt ? Claim::kIfItPays : Claim::kOnlyAsRow,
      Repair{.cause = std::move(cause),
             .change = std::move(change),
             .ledger_ps = stall.idle_ps,
             .most_ps = stall.work_ps,
             .fit = fit}};
  if (!is_felt) {
    claim.finding.message = absl::StrCat(who, " takes ", HumanPs(stall.work_ps),
                                         " a step. The devices' work hides most of that today, but "
                                         "will not once the causes before it are repaired.");
    return claim;
  }
  if (stall.steps == 1 && capture.steady_count > 1) {
    claim.repair->assumes =
        "It came once, and is taken to come once in so many steps. It may be rarer.";
    claim.repair->least_share = 0;
  }
  const std::string steps = Counted(capture.steady_count, "step");
  claim.finding.step = capture[stall.longest].number();
  claim.finding.message = absl::StrCat(
      who, " keeps the devices idle ",
      HumanPercent(Percent(stall.idle_ps, capture.steady_step_ps).value_or(0)),
      " of the time: ", HumanPs(all_ps),
      stall.steps >= capture.steady_count
          ? absl::StrCat(" over ", steps)
          : absl::StrCat(", mostly in ", stall.steps, " of ", steps),
      ", and longest in step ", *claim.finding.step, capture.OnHost(capture.HostOf(stall.longest)),
      ", for ", HumanPs(static_cast<double>(stall.longest_ps)), ".");
  return claim;
}

std::string InCode(const pb::LedgerCause& cause) {
  const std::string code = cause.subject().empty() ? cause.location() : DescribeCode(cause);
  return code.empty() ? "" : " in " + code;
}

// The claim about all time of one kind, whose cure the kind tells.
std::vector<Claim> FindKind(const Facts& facts, Cause kind, absl::string_view who,
                            bool also_waits = false) {
  const Stall stall = facts.Sum({kind});
  if (stall.work_ps <= 0) return {};
  const auto change = [kind, also_waits](const Work& work) {
    return work.kind == kind ? Effect{0, also_waits} : Effect();
  };
  Claim claim = ClaimOf(
      facts, stall, absl::StrCat(who, InCode(*stall.cause)),
      absl::StrCat(absl::StripPrefix(WordingOf(kind).phrase, "in "), facts.OnLateHost(stall)),
      change, Repair::kExact);
  if (also_waits) claim.repair->most_ps = facts.step_ps;
  return {std::move(claim)};
}

// A compiler also fuses those ops.
std::vector<Claim> FindEagerOps(const Facts& facts) {
  std::vector<Claim> claims = FindKind(facts, Cause::kEagerOps, "Running ops one by one");
  if (claims.empty()) return {};
  Repair& repair = *claims[0].repair;
  repair.change = [function = facts.Sum({Cause::kEagerOps}).cause->subject()](const Work& work) {
    bool is_eager = false;
    for (int code = static_cast<int>(work.code); code != 0 && kComputing.Has(work.kind);
         code = static_cast<int>(work.graph->code_caller(code)))
      is_eager |= work.graph->code_name(code) == function;
    return Effect{work.kind == Cause::kEagerOps ? 0 : is_eager ? 0.5 : 1};
  };
  repair.most_ps = facts.step_ps;
  repair.assumes = "Fused into the step, its ops take up to half as long.";
  repair.least_share = 0.5;
  return claims;
}

// What a function, with all that it calls, has to do with the devices. Code that gives them work or
// reads their results cannot simply move to another thread.
struct UseOfDevices {
  bool runs_ops = false;
  bool reads = false;
};

UseOfDevices UseOfDevicesIn(const Facts& facts, const Stall& stall) {
  double computing_ps = 0;
  bool reads = false;
  facts.replay.ForEachWork([&](const Work& work, double step_ps) {
    if (!kComputing.Has(work.kind) && work.kind != Cause::kRead) return;
    for (int code = static_cast<int>(work.code); code != 0;
         code = static_cast<int>(work.graph->code_caller(code))) {
      if (work.graph->code_name(code) != stall.cause->subject()) continue;
      reads |= work.kind == Cause::kRead;
      computing_ps += work.kind == Cause::kRead ? 0 : step_ps;
      break;
    }
  });
  // A loader may convert its batch with an op or two.
  return {10 * computing_ps > stall.work_ps, reads};
}

std::vector<Claim> FindHostStalls(const Facts& facts) {
  std::vector<Claim> claims;
  for (const Stall& stall : facts.stalls) {
    if (stall.kind != Cause::kCode || !IsWorthFixing(stall.work_ps, facts.step_ps)) continue;
    Claim& claim = claims.emplace_back(ClaimOf(
        facts, stall, DescribeCode(*stall.cause),
        absl::StrCat("a stall in ", stall.cause->subject(), facts.OnLateHost(stall)),
        [stall](const Work& work) { return Effect{stall.Is(work) ? 0.0 : 1.0}; },
        Repair::kGeneral));
    const UseOfDevices use = UseOfDevicesIn(facts, stall);
    const bool is_librarys = IsInInstalledPackage(stall.cause->location());
    claim.advice_key = use.runs_ops ? (is_librarys ? "library with ops" : "with ops")
                       : facts.IsRare(stall) && stall.steps > 0 ? "rare"
                       : use.reads                              ? "with reads"
                                                                : "";
    if (use.runs_ops && claim.repair->assumes.empty()) {
      claim.repair->assumes = "All of the Python between its ops goes, which it may not.";
      claim.repair->least_share = is_librarys ? 0 : 0.5;
    }
    claim.finding.evidence = {"host_time", {{"name", stall.cause->subject()}}};
  }
  return claims;
}

// A read costs what it keeps from overlapping with the devices' work, so only the replay can tell
// whether it is a cause. All reads go together, since any one that stays holds the host up.
Claim ClaimOfWaits(const Facts& facts, CauseSet kinds, const Stall& wait, const Stall& kept) {
  const bool is_read = wait.kind == Cause::kRead;
  const std::string kept_name =
      kept.kind == Cause::kUnknown ? "the loop's Python" : NameOfCause(*kept.cause);
  const std::string name = absl::StrCat(
      wait.cause->subject(), wait.cause->caller().empty() ? "" : " in ", wait.cause->caller());
  const auto keeping = [&](absl::string_view what) {
    return absl::StrCat(is_read ? "a read (" : "a wait (", name, ") that keeps ", what,
                        " from overlapping");
  };
  // Without accelerators, the call of a program is a wait for the one before it too.
  const bool frees_calls = !facts.capture.has_accelerators;
  return {{.message =
               absl::StrCat(DescribeCode(*wait.cause),
                            " makes the host wait until the devices are done, and they then rest "
                            "while it goes on. Most of what cannot overlap with their work is ",
                            kept_name, ", with ", HumanPs(kept.idle_ps), " a step."),
           .subject = absl::StrCat(name, ", before ", kept_name),
           .evidence = {"ledger", {{"cause", std::string(WordingOf(kept.kind).name)}}},
           .location = wait.cause->location()},
          is_read ? "" : "wait",
          Claim::kOnlyAsRow,
          Repair{.cause = keeping(kept_name),
                 .change =
                     [kinds, frees_calls](const Work& work) {
                       return kinds.Has(work.kind)
                                  ? Effect{0, true}
                                  : Effect{1, frees_calls && work.kind == Cause::kCall};
                     },
                 .most_ps = facts.Sum(kStalling).idle_ps,
                 .fit = is_read ? Repair::kSpecific : Repair::kLastResort,
                 .later_cause = keeping("the host's remaining work")}};
}

std::vector<Claim> FindBlockingReads(const Facts& facts) {
  const auto kept = std::ranges::find_if(facts.stalls, [](const Stall& stall) {
    return kStalling.Has(stall.kind) &&
           !(kWaitingForDevices | CauseSet{Cause::kProfiler, Cause::kKernelGap, Cause::kBarrier})
                .Has(stall.kind);
  });
  if (kept == facts.stalls.end() || kept->idle_ps <= 0) return {};
  std::vector<Claim> claims;
  if (const Stall read = facts.Sum({Cause::kRead}); read.work_ps > 0)
    claims.push_back(ClaimOfWaits(facts, {Cause::kRead}, read, *kept));
  if (const Stall wait = facts.Sum({Cause::kWait}); wait.work_ps > 0)
    claims.push_back(ClaimOfWaits(facts, kWaitingForDevices, wait, *kept));
  return claims;
}

// Less than this is within what a loader's queue varies by.
constexpr double kInputBoundPercent = 20;
constexpr double kInputBoundPs = 1e9;

constexpr absl::string_view kDataLoaderAdvice =
    "Give the DataLoader more num_workers, with pin_memory=True and persistent_workers=True, and "
    "move costly transforms out of the loop.";

std::vector<Claim> FindInputWaits(const Facts& facts) {
  const Capture& capture = facts.capture;
  const Stall stall = facts.Sum(kLoading);
  if (!facts.input_wait || (facts.input_wait->percent == 0 && stall.work_ps == 0)) return {};
  const InputWait& wait = *facts.input_wait;
  const bool is_bound = wait.percent >= kInputBoundPercent && wait.step_ps >= kInputBoundPs;
  const bool is_grain = std::ranges::any_of(
      capture.hosts, [](const Host& host) { return !host.profile->input_stages().empty(); });
  Claim claim = {{.severity = is_bound ? Severity::kWarning : Severity::kInfo,
                  .message = absl::StrCat("Training waits for input ", HumanPercent(wait.percent),
                                          " of the time", capture.OnHost(*wait.host), ", ",
                                          HumanPs(wait.step_ps),
                                          capture.steps.empty() ? " in all." : " a step."),
                  .subject = wait.host->name,
                  .evidence = {.table = "steps", .sort_by = "input_stall_us"}},
                 is_grain ? "Grain" : "",
                 is_bound ? Claim::kAlways : Claim::kOnlyAsRow};
  if (stall.cause != nullptr) {
    claim.finding.location = stall.cause->location();
    claim.repair = {.cause = "waiting for input" + facts.OnLateHost(stall),
                    .change = Without(kLoading),
                    .ledger_ps = stall.idle_ps,
                    .most_ps = stall.work_ps,
                    .fit = Repair::kExact};
  }
  if (stall.kind == Cause::kProducer && !is_grain) claim.advice_key = "producer";
  if (const Stall start = facts.Sum({Cause::kLoaderStart}); 2 * start.idle_ps > stall.idle_ps) {
    absl::StrAppend(&claim.finding.message, " Most of that is starting the loader's workers anew, ",
                    HumanPs(start.idle_ps), " a step.");
    claim.repair->cause = "starting the loader's workers anew, and waiting for their input";
    claim.advice_key = "restarts";
  }
  if (!facts.input_stages.empty()) {
    const InputStage& slowest = facts.input_stages[0];
    claim.finding.subject = absl::StrCat(is_grain ? "" : "Iterator::", slowest.path);
    claim.finding.evidence = {"input_pipeline", {{"path", slowest.path}}};
    absl::StrAppend(&claim.finding.message, " The slowest ", is_grain ? "Grain" : "tf.data",
                    " stage is ", slowest.name(), " (", slowest.path, "), with ",
                    HumanPs(static_cast<double>(slowest.own_ps)), " in ",
                    Counted(slowest.calls, "call"), ".");
  }
  return {std::move(claim)};
}

}  // namespace

std::vector<ProfileRule> StallRules() {
  constexpr absl::string_view kIfItPays = ", and the repair pays.";
  return {
      {{"host_stall",
        absl::StrCat("An annotation or function of yours keeps the devices idle", kIfItPays),
        {{"",
          "Make it faster. If it needs no result of the step before, run it ahead in a background "
          "thread or process, so that it overlaps with that step."},
         {"rare",
          "Run it less often, or copy what it needs to the host and leave the rest to a background "
          "thread."},
         {"with reads",
          "It needs the devices' results. Run it less often, or on the results of the step before "
          "while the next one runs."},
         {"with ops",
          "This is Python between the ops that it runs. Compile it, or give it fewer, larger "
          "ops."},
         {"library with ops",
          "This is a library's own work around yours. Turn off what it does in each step, such as "
          "logging and progress bars, or give each step more work."}}},
       FindHostStalls},
      {{"blocking_read",
        absl::StrCat("A read such as `.item()` or `float(loss)`, or a plain wait, keeps the host's "
                     "work from overlapping with the devices'",
                     kIfItPays),
        {{"",
          "Keep the value on the device, and read it only every so many steps, or read that of the "
          "step before. `.item()`, `float()`, `print` and `if` on an array all wait."},
         {"wait", "Leave the wait out, or wait only every so many steps."}}},
       FindBlockingReads},
      {{"input_bound",
        absl::StrCat("A host waits for its loader ", kInputBoundPercent, "% of the time and ",
                     HumanPs(kInputBoundPs), " a step. Less is info, if the repair pays."),
        {{"",
          "Give map and interleave num_parallel_calls=tf.data.AUTOTUNE, cache what does not "
          "change, and end the pipeline with prefetch."},
         {"Grain",
          "Read ahead in the background: raise num_threads and prefetch_buffer_size in "
          "`grain.ReadOptions`, and move work that holds the GIL into processes with "
          "`mp_prefetch`."},
         {"PyTorch", kDataLoaderAdvice},
         {"PyTorch producer", kDataLoaderAdvice},
         {"producer",
          "The thread or process that fills the queue sets the pace. Make it faster, or run "
          "several."},
         {"restarts",
          "Give the DataLoader persistent_workers=True, so that its workers outlive an epoch."}}},
       FindInputWaits},
      {{"garbage_collection",
        absl::StrCat("Python's collector stops the loop", kIfItPays),
        {{"",
          "Call `gc.freeze()` after set-up, so that the garbage collector passes over what lasts. "
          "Or call `gc.disable()`, and `gc.collect()` every so many steps on all hosts at once."}}},
       [](const Facts& facts) {
         return FindKind(facts, Cause::kGarbageCollection, "Python's garbage collector");
       }},
      {{"allocator_stall",
        absl::StrCat("Steps call `cudaMalloc` or `cudaFree`, which waits for the device",
                     kIfItPays),
        {{"",
          "Let the framework keep its memory: reserve it at the start, and keep the shapes of "
          "arrays the same."},
         {"PyTorch",
          "Do not call `torch.cuda.empty_cache()` in the loop. If memory is nearly full or shapes "
          "vary, set PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True or use a smaller batch."}}},
       [](const Facts& facts) {
         return FindKind(facts, Cause::kAllocator, "Allocating and freeing device memory", true);
       }},
      {{"pageable_copy",
        absl::StrCat("The host waits for copies from or to pageable memory", kIfItPays),
        {{"", "Put the next batch on the device before the step needs it, from pinned memory."},
         {"PyTorch",
          "Pin the memory (pin_memory=True in the DataLoader), and copy with `.to(device, "
          "non_blocking=True)`."}}},
       [](const Facts& facts) {
         return FindKind(facts, Cause::kPageableCopy, "Copying pageable memory", true);
       }},
      {{"model_walk",
        absl::StrCat("`nnx.jit` takes the model apart in Python for each call", kIfItPays),
        {{"",
          "Split the model once with `nnx.split`, pass its state through a plain `jax.jit` that "
          "merges it inside, and call `nnx.update` after the loop."}}},
       [](const Facts& facts) { return FindKind(facts, Cause::kModelWalk, "Walking the model"); }},
      {{"eager_ops",
        absl::StrCat("A function runs many ops outside `jit`, each as a program of its own",
                     kIfItPays),
        {{"",
          "Move that code into the compiled step. An optimizer's update belongs in the same "
          "function as the gradients."}}},
       FindEagerOps},
      {{"graph_break",
        absl::StrCat("`torch.compile` leaves its graph within the step", kIfItPays),
        {{"",
          "Move the read, print or unsupported call out of the compiled function. "
          "TORCH_LOGS=graph_breaks names it, and fullgraph=True forbids it."}}},
       [](const Facts& facts) {
         return FindKind(facts, Cause::kGraphBreak, "A break of the compiled graph", true);
       }},
  };
}

}  // namespace tbforge::profile
