#include "memory/findings.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "memory/holders.h"
#include "memory/views.h"

namespace tbforge::memory {
namespace {

using Failure = pb::AllocatorProfile::Failure;
using ProgramMemory = pb::ProgramFacts::Memory;
using programs::NamedProgram;

double PercentOf(int64_t part, int64_t whole) {
  return Percent(static_cast<double>(part), static_cast<double>(whole)).value_or(0);
}

std::string WhoHoldsThePeak(const ProgramMemory& memory) {
  const std::string holders = DescribeHolders(HoldersAtPeak(memory), memory.peak_bytes());
  return holders.empty() ? "" : absl::StrCat(" At its peak it holds ", holders, ".");
}

Evidence BuffersOf(const NamedProgram& program) {
  return {.table = "buffers", .row_key = {{"module", program.name}}, .sort_by = "bytes"};
}

const Rule kDoesNotFit = {
    "out_of_memory",
    "Error: a program does not fit, or an allocation failed.",
    {{"arguments",
      "The arguments and outputs alone do not fit: shard them over more devices, or keep them in a "
      "narrower type."},
     {"temporaries",
      "Shrink the temporaries: use a smaller batch, recompute the largest layers (jax.checkpoint), "
      "or compute the largest buffers in pieces, as fused attention does."},
     {"cap", "The device had room. Look for a cap, such as set_per_process_memory_fraction."},
     {"leak", "Mend the leak first."},
     {"fragments", "Mend the fragmentation first."},
     {"model",
      "The model and its optimizer take most of the memory, so a smaller batch helps little. Shard "
      "them (FSDP), or keep them in a narrower type."},
     {"",
      "The job needs more than the device has. Use a smaller batch and accumulate gradients, "
      "recompute the largest layers (torch.utils.checkpoint), or use fused attention."}}};

std::string AdviceOnDonating(const ProgramMemory& memory, int64_t device_bytes) {
  if (memory.peak_bytes() - memory.undonated_bytes() > device_bytes) return "";
  return absl::StrCat(
      "Donating the arguments that have outputs of the same shape would save up to ",
      DescribeUse(memory.undonated_bytes()), ", which may be enough. ");
}

std::optional<Finding> FindTooLarge(const NamedProgram& program, const Measurements& all) {
  const ProgramMemory& memory = program.memory();
  if (!all.device_bytes || memory.peak_bytes() <= *all.device_bytes) return std::nullopt;
  return kDoesNotFit.Raise(
      {.severity = Severity::kError,
       .message = absl::StrCat(program.name, " needs ", DescribeUse(memory.peak_bytes()),
                               " on a device that has ", DescribeUse(*all.device_bytes), ".",
                               WhoHoldsThePeak(memory)),
       .advice = AdviceOnDonating(memory, *all.device_bytes),
       .subject = program.name,
       .evidence = BuffersOf(program)},
      memory.peak_bytes() - memory.temp_bytes() > *all.device_bytes ? "arguments" : "temporaries");
}

// A dump does not say whether the job has raised this, so the finding is no error.
constexpr double kJaxDefaultPoolPercent = 75;
const Rule kAboveDefaultPool = {
    "above_default_pool",
    absl::StrCat("A JAX program needs over ", kJaxDefaultPoolPercent,
                 "% of the device, JAX's default share of a GPU."),
    {{"",
      "Raise XLA_CLIENT_MEM_FRACTION (in older JAX, XLA_PYTHON_CLIENT_MEM_FRACTION) above "
      "that share, but leave room for CUDA and NCCL. Or make the program smaller."}}};

std::optional<Finding> FindAboveDefaultPool(const NamedProgram& program, const Measurements& all) {
  const ProgramMemory& memory = program.memory();
  // JAX names a module after the transformation that compiled it.
  const bool is_jax =
      absl::StartsWith(program.name, "jit_") || absl::StartsWith(program.name, "pmap_");
  if (!all.device_bytes || all.have_programs_run || !is_jax || memory.is_for_tpu())
    return std::nullopt;
  const double percent = PercentOf(memory.peak_bytes(), *all.device_bytes);
  if (percent <= kJaxDefaultPoolPercent || percent > 100) return std::nullopt;
  return kAboveDefaultPool.Raise(
      {.severity = Severity::kWarning,
       .message = absl::StrCat(program.name, " needs ", DescribeUse(memory.peak_bytes()), ", or ",
                               HumanPercent(percent), " of a device that has ",
                               DescribeUse(*all.device_bytes), ". By default JAX allows itself ",
                               HumanPercent(kJaxDefaultPoolPercent), " of a GPU.",
                               WhoHoldsThePeak(memory)),
       .subject = program.name,
       .evidence = BuffersOf(program)});
}

// Less than this is not worth a change to the code.
constexpr int64_t kLeastUndonatedBytes = int64_t{64} << 20;
constexpr double kLeastUndonatedPercent = 5;
const Rule kNoDonation = {
    "no_donation",
    absl::StrCat("Donating would save ", kLeastUndonatedBytes >> 20, " MiB and ",
                 kLeastUndonatedPercent, "% of a program's peak, and nothing is donated."),
    {{"",
      "If the outputs replace those arguments, as new weights replace the old, "
      "donate them (donate_argnums of jax.jit) so that both share their memory."}}};

std::optional<Finding> FindNoDonation(const NamedProgram& program, const Measurements& /*all*/) {
  const ProgramMemory& memory = program.memory();
  const double percent = PercentOf(memory.undonated_bytes(), memory.peak_bytes());
  if (memory.alias_bytes() > 0 || memory.undonated_bytes() < kLeastUndonatedBytes ||
      percent < kLeastUndonatedPercent)
    return std::nullopt;
  return kNoDonation.Raise(
      {.message = absl::StrCat(
           program.name, " donates no argument, although ", DescribeUse(memory.undonated_bytes()),
           " of them have outputs of the same shapes. That is ", HumanPercent(percent), " of the ",
           DescribeUse(memory.peak_bytes()), " that it needs."),
       .subject = program.name,
       .evidence = {.table = "programs", .row_key = {{"module", program.name}}}});
}

const Rule kMemoryUnknown = {
    "memory_unknown",
    "A program lacks its buffer assignment, so `program_peak_bytes` is unknown.",
    {{"", "Run with XLA_FLAGS=--xla_dump_to=FOLDER, and keep that folder whole."}}};

std::optional<Finding> FindUnknownNeed(const NamedProgram& program, const Measurements& all) {
  if (program.facts().has_memory()) return std::nullopt;
  return kMemoryUnknown.Raise(
      {// In a profile, the program is known to have fitted.
       .severity = all.have_programs_run ? Severity::kInfo : Severity::kWarning,
       .message = absl::StrCat(program.name,
                               " has no buffer assignment, so the memory that the "
                               "largest program needs is unknown."),
       .subject = program.name,
       .evidence = {.table = "programs", .row_key = {{"module", program.name}}}});
}

Evidence HoldersIn(const HostAllocator& allocator) {
  return {
      .table = "memory_holders",
      .row_key = {{"host", std::string(allocator.host)}, {"allocator", allocator.profile->name()}},
      .sort_by = "bytes"};
}

// The device's own free memory would have met the request, so something else refused it. PyTorch
// rounds a request up to a segment, by at most this much.
constexpr int64_t kMostSegmentRoundingBytes = int64_t{20} << 20;
bool IsCapped(const Failure& failure) {
  return failure.device_free_bytes() - kMostSegmentRoundingBytes >= failure.request().bytes();
}

// Enough was unused, but in pieces. Expandable segments join such pieces, and without a failure
// they are only a cache.
bool IsFragmented(const Failure& failure, const pb::AllocatorProfile& profile) {
  const double unused = static_cast<double>(failure.idle_bytes()) +
                        (IsCapped(failure) ? 0 : static_cast<double>(failure.device_free_bytes()));
  return !profile.has_expandable_segments() && failure.idle_bytes() > 0 &&
         unused >= static_cast<double>(failure.request().bytes());
}

// The case of kDoesNotFit.
absl::string_view CaseOf(const Failure& failure, const pb::AllocatorProfile& profile) {
  if (IsCapped(failure)) return "cap";
  if (!profile.leaks().empty()) return "leak";
  if (IsFragmented(failure, profile)) return "fragments";
  std::map<Kind, double> bytes;
  for (const Holder& holder : failure.holders())
    bytes[holder.kind()] += static_cast<double>(holder.bytes());
  const double model_bytes = bytes[Holder::PARAMETERS] + bytes[Holder::OPTIMIZER_STATE];
  return 2 * model_bytes > static_cast<double>(failure.bytes_in_use()) ? "model" : "";
}

Finding FailedRequest(const Failure& failure, const HostAllocator& allocator,
                      const Measurements& all) {
  const Holder& request = failure.request();
  const std::string place = PlaceOf(request);
  const std::string holders = DescribeHolders(
      std::vector(failure.holders().begin(), failure.holders().end()), failure.bytes_in_use());
  const bool knows_use = allocator.profile->coverage() != pb::AllocatorProfile::FINAL_STATE_ONLY;
  const std::string use = absl::StrCat(" In use were ", DescribeUse(failure.bytes_in_use()),
                                       holders.empty() ? "" : ": ", holders, ".");
  return kDoesNotFit.Raise(
      {.severity = Severity::kError,
       .message = absl::StrCat(
           "A request for ", DescribeUse(request.bytes()), place.empty() ? "" : " by ", place,
           " failed in ", LabelOf(allocator, all),
           request.allocations() > 1
               ? absl::StrCat(", the last of ", HumanInteger(request.allocations()), " there")
               : "",
           ".", knows_use ? use : ""),
       .subject = request.op(),
       .evidence = HoldersIn(allocator),
       .location = request.location()},
      CaseOf(failure, *allocator.profile));
}

// With less of the reserved memory unused, joining the pieces only puts the failure off.
constexpr double kLeastIdlePercentToCure = 5;
const Rule kFragmentation = {
    "fragmentation",
    "Unused memory would have covered a failed request, and expandable segments are off.",
    {{"",
      "Run with PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True. Make long-lived tensors before "
      "the first step, so that they do not pin the segments of activations."},
     {"full",
      "Run with PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True. The device is nearly full even "
      "so, so also make the job smaller."}}};

Finding Fragmentation(const Failure& failure, const HostAllocator& allocator,
                      const Measurements& all) {
  const bool is_nearly_full =
      PercentOf(failure.idle_bytes(), failure.bytes_in_use()) < kLeastIdlePercentToCure;
  return kFragmentation.Raise(
      {.severity = Severity::kWarning,
       .message = absl::StrCat("When the request for ", DescribeUse(failure.request().bytes()),
                               " failed, ", LabelOf(allocator, all), " had ",
                               DescribeUse(failure.idle_bytes()),
                               " reserved and unused, but in pieces too small for it."),
       .subject = allocator.profile->name(),
       .evidence = HoldersIn(allocator),
       .location = failure.request().location()},
      is_nearly_full ? "full" : "");
}

// A slower leak, such as a list of losses, takes over 10,000 steps to double the peak.
constexpr double kLeastLeakPercentOfPeak = 0.01;
const Rule kMemoryLeak = {
    "memory_leak",
    "After two steps of warm-up, a line gains blocks in three steps in a row, or bytes in six, "
    "never gives any back, and has not stopped.",
    {{"",
      "Find what keeps its results from step to step, such as a list or a running sum. "
      "In PyTorch a kept tensor keeps its whole graph: store .detach() or .item()."}}};

std::optional<Finding> FindLeak(const pb::AllocatorProfile::Leak& leak,
                                const HostAllocator& allocator, const Measurements& all) {
  const int64_t step_bytes = leak.growth().bytes() / std::max<int64_t>(leak.steps(), 1);
  if (PercentOf(step_bytes, allocator.profile->peak_bytes()) < kLeastLeakPercentOfPeak)
    return std::nullopt;
  const std::string place = PlaceOf(leak.growth());
  return kMemoryLeak.Raise(
      {.severity = Severity::kWarning,
       .message = absl::StrCat("The memory from ", place.empty() ? "an unknown line" : place,
                               " grows by ", DescribeUse(step_bytes), " a step in ",
                               LabelOf(allocator, all), ": by ", DescribeUse(leak.growth().bytes()),
                               " over ", Counted(leak.steps(), "step"), "."),
       .subject = leak.growth().op(),
       .evidence = HoldersIn(allocator),
       .location = leak.growth().location()});
}

const Rule kPartialPeak = {
    "partial_peak",
    "A snapshot has no history, or a trace's totals start from 0.",
    {{"", "Call torch.cuda.memory._record_memory_history() before the model is made."},
     {"history", "PyTorch gives the whole use only for a GPU, and only since 2021."}}};

std::optional<Finding> FindPartialPeak(const pb::AllocatorProfile& profile) {
  if (profile.coverage() == pb::AllocatorProfile::WHOLE) return std::nullopt;
  const bool has_history = profile.coverage() == pb::AllocatorProfile::NEW_BLOCKS_ONLY;
  return kPartialPeak.Raise(
      {.message = has_history ? "The peak memory leaves out what was allocated before the profile "
                                "began, such as the weights."
                              : "The snapshot has no history, so its peak is only what was in use "
                                "when it was written.",
       .subject = profile.name(),
       .evidence = {.table = "memory"}},
      has_history ? "history" : "");
}

// The ranks of a job, and the shapes of a program, would repeat one finding many times.
class FindingList {
 public:
  explicit FindingList(Report& report) : report_(report) {}

  void Add(std::optional<Finding> finding) {
    constexpr int kMostOfOneCode = 5;
    if (!finding) return;
    if (seen_.insert({finding->code, finding->location, finding->subject}).second &&
        ++counts_[finding->code] <= kMostOfOneCode) {
      report_.findings.push_back(*std::move(finding));
    } else {
      report_.diagnostics.Note(
          absl::StrCat("further programs, lines or allocators with the finding ", finding->code));
    }
  }

 private:
  Report& report_;
  std::set<std::tuple<std::string, std::string, std::string>> seen_;
  std::map<std::string, int> counts_;
};

}  // namespace

const Rule kMissingRank = {"missing_hosts",
                           "The ranks of the snapshots have a gap.",
                           {{"", "Write a snapshot on every rank, also after an error."}}};

Rules AllRules() {
  return {&kDoesNotFit, &kAboveDefaultPool, &kFragmentation, &kMemoryLeak,
          &kNoDonation, &kMemoryUnknown,    &kPartialPeak,   &kMissingRank};
}

void AddFindings(const Measurements& measurements, Report& report) {
  FindingList findings(report);
  const auto allocators = measurements.allocators.value_or(std::vector<HostAllocator>());
  for (const HostAllocator& one : allocators) {
    const auto& failures = one.profile->failures();
    // The last failure is the one that ended the job.
    for (int i = failures.size(); i-- > 0;) {
      findings.Add(FailedRequest(failures[i], one, measurements));
      if (IsFragmented(failures[i], *one.profile))
        findings.Add(Fragmentation(failures[i], one, measurements));
    }
    for (const auto& leak : one.profile->leaks()) findings.Add(FindLeak(leak, one, measurements));
  }
  // A rank without a history may have been the fullest.
  const auto partial = std::ranges::find_if(allocators, [&](const HostAllocator& one) {
    return one.profile->coverage() != pb::AllocatorProfile::WHOLE &&
           (&one == allocators.data() ||
            one.profile->peak_reserved_bytes() > allocators[0].profile->peak_bytes());
  });
  if (partial != allocators.end()) findings.Add(FindPartialPeak(*partial->profile));
  if (!measurements.programs) return;
  if (measurements.have_programs_run &&
      std::ranges::none_of(*measurements.programs,
                           [](const NamedProgram& one) { return one.facts().has_memory(); })) {
    report.diagnostics.Note("programs whose memory is unknown, as they have no buffer assignment",
                            std::ssize(*measurements.programs));
    return;
  }
  for (const auto find : {FindTooLarge, FindAboveDefaultPool, FindUnknownNeed, FindNoDonation}) {
    for (const NamedProgram& program : *measurements.programs)
      findings.Add(find(program, measurements));
  }
}

}  // namespace tbforge::memory
