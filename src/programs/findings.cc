#include "programs/findings.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/statistics.h"
#include "base/units.h"
#include "programs/thresholds.h"
#include "report/scope.h"

namespace tbforge::programs {
namespace {

std::string Size(int64_t bytes) { return HumanBytes(static_cast<double>(bytes)); }

double PercentOfPeak(int64_t bytes, const pb::ProgramFacts::Memory& memory) {
  return Percent(static_cast<double>(bytes), static_cast<double>(memory.peak_bytes())).value_or(0);
}

// The buffers that one line of code asks for.
struct LineHolder {
  std::string place;
  const pb::ProgramFacts::Buffer* largest = nullptr;
  int64_t bytes = 0;
  int64_t buffers = 0;
};

std::string PlaceOf(const pb::ProgramFacts::Buffer& buffer) {
  if (buffer.kind() == pb::ProgramFacts::Buffer::ARGUMENT) return "the arguments";
  std::string scope = ScopeOf(buffer.op_name()).path;
  if (buffer.location().empty()) return scope;
  return scope.empty() ? buffer.location() : absl::StrCat(buffer.location(), " in ", scope);
}

std::vector<LineHolder> RankLineHolders(const pb::ProgramFacts::Memory& memory) {
  std::vector<LineHolder> holders;
  absl::flat_hash_map<std::string, size_t> index_by_place;
  for (const pb::ProgramFacts::Buffer& buffer : memory.buffers()) {
    const std::string place = PlaceOf(buffer);
    if (place.empty()) continue;
    const auto [entry, is_new] = index_by_place.try_emplace(place, holders.size());
    if (is_new) holders.push_back({place});
    LineHolder& holder = holders[entry->second];
    if (holder.largest == nullptr && !buffer.shape().empty()) holder.largest = &buffer;
    holder.bytes += buffer.bytes();
    ++holder.buffers;
  }
  std::ranges::stable_sort(holders, std::greater(), &LineHolder::bytes);
  return holders;
}

std::string AdviceForFitting(const pb::ProgramFacts::Memory& memory, int64_t device_bytes) {
  std::string advice;
  if (memory.peak_bytes() - memory.undonated_bytes() <= device_bytes) {
    advice =
        absl::StrCat("Donating the arguments that have outputs of the same shape would save up to ",
                     Size(memory.undonated_bytes()), ", which may be enough. ");
  }
  if (memory.peak_bytes() - memory.temp_bytes() > device_bytes) {
    return advice +
           "The arguments and outputs alone do not fit: shard them over more devices, or keep them "
           "in a narrower type.";
  }
  return advice +
         "Shrink the temporaries: use a smaller batch, recompute the largest layers "
         "(jax.checkpoint), or compute the largest buffers in pieces, as fused attention does.";
}

}  // namespace

std::string DescribeHolders(const pb::ProgramFacts::Memory& memory) {
  constexpr size_t kHoldersNamed = 3;
  constexpr double kLeastHolderPercent = 5;
  std::vector<std::string> parts;
  for (const LineHolder& holder : RankLineHolders(memory)) {
    if (parts.size() == kHoldersNamed || PercentOfPeak(holder.bytes, memory) < kLeastHolderPercent)
      break;
    parts.push_back(absl::StrCat(Size(holder.bytes), " for ", holder.place));
    if (holder.largest != nullptr) {
      absl::StrAppend(&parts.back(), " (", holder.buffers > 1 ? "the largest is " : "",
                      holder.largest->shape(), ")");
    }
  }
  return parts.empty() ? ""
                       : absl::StrCat("At its peak it holds ", absl::StrJoin(parts, "; "), ".");
}

std::optional<Finding> FindOutOfMemory(const std::string& module,
                                       const pb::ProgramFacts::Memory& memory,
                                       std::optional<int64_t> device_memory_bytes) {
  if (!device_memory_bytes || memory.peak_bytes() <= *device_memory_bytes) return std::nullopt;
  const std::string holders = DescribeHolders(memory);
  return Finding{
      .code = "out_of_memory",
      .severity = Severity::kWarning,
      .message =
          absl::StrCat(module, " needs ", Size(memory.peak_bytes()), " on a device that has ",
                       Size(*device_memory_bytes), ".", holders.empty() ? "" : " ", holders),
      .advice = AdviceForFitting(memory, *device_memory_bytes),
      .subject = module,
      .evidence = {.table = "buffers", .row_key = {{"module", module}}, .sort_by = "bytes"}};
}

std::optional<Finding> FindNoDonation(const std::string& module,
                                      const pb::ProgramFacts::Memory& memory) {
  const double percent = PercentOfPeak(memory.undonated_bytes(), memory);
  if (memory.alias_bytes() > 0 || memory.undonated_bytes() < kLeastUndonatedBytes ||
      percent < kLeastUndonatedPercent)
    return std::nullopt;
  return Finding{.code = "no_donation",
                 .severity = Severity::kInfo,
                 .message = absl::StrCat(
                     module, " donates no argument, although ", Size(memory.undonated_bytes()),
                     " of them have outputs of the same shapes. That is ", HumanPercent(percent),
                     " of the ", Size(memory.peak_bytes()), " that it needs."),
                 .advice =
                     "If the outputs replace those arguments, as new weights replace the old, "
                     "donate them (donate_argnums of jax.jit) so that both share their memory.",
                 .subject = module,
                 .evidence = {.table = "programs", .row_key = {{"module", module}}}};
}

}  // namespace tbforge::programs
