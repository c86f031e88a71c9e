#include "importers/xplane/scan/activities.h"

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace tbforge::xplane {
namespace {

bool StartsWithAny(absl::string_view text, std::initializer_list<absl::string_view> prefixes) {
  return absl::c_any_of(prefixes, [text](auto prefix) { return absl::StartsWith(text, prefix); });
}

// `kind` is an opcode, a TPU category, or an op's name, which mostly starts with its opcode.
bool NamesCollective(absl::string_view kind) {
  return StartsWithAny(kind, {"all-reduce", "all-gather", "all-to-all", "reduce-scatter",
                              "collective-", "ragged-all-to-all", "async-collective"});
}

bool IsXlaCollective(const Op& op) {
  if (NamesCollective(op.type) || NamesCollective(op.name)) return true;
  // JAX names an instruction after its primitive, which counts where the type tells nothing more.
  const bool is_type_vague =
      absl::StartsWith(op.type, "async-") || absl::StartsWith(op.name, op.type);
  return is_type_vague &&
         StartsWithAny(op.name, {"psum", "pmax", "pmin", "ppermute", "all_gather", "all_reduce",
                                 "all_to_all", "reduce_scatter", "ragged_all_to_all"});
}

}  // namespace

Activity ActivityOfXlaOp(const Op& op, absl::string_view text) {
  if (IsXlaCollective(op)) return Activity::kCollective;
  if (absl::StartsWith(op.type, "infeed")) return Activity::kInputWait;
  // The slices of a TPU job talk to each other through their hosts.
  if (StartsWithAny(op.type, {"host send", "host recv"}))
    return absl::StrContains(text, "megascale") ? Activity::kCollective : Activity::kCopy;
  return StartsWithAny(op.type, {"copy-start", "copy-done", "outfeed"}) ? Activity::kCopy
                                                                        : Activity::kCompute;
}

Activity ActivityOfKernel(const Op& op, absl::string_view kernel, bool is_memcpy) {
  if (NamesCollective(op.type) ||
      StartsWithAny(kernel, {"nccl", "rccl", "mscclKernel", "void nccl", "void rccl"}))
    return Activity::kCollective;
  // Within a graph, CUDA copies with kernels such as "memcpy128".
  const bool is_copy =
      is_memcpy || StartsWithAny(kernel, {"Memcpy", "memcpy", "Memset", "__amd_rocclr_copyBuffer"});
  return is_copy ? Activity::kCopy : Activity::kCompute;
}

Activity ActivityOfHostOp(const Op& op) {
  const absl::string_view type = op.type;
  // A lower-case type on the host is a user's annotation with a colon in it, such as "load:batch".
  if (type == kDatasetType || (op.module.empty() && !type.empty() && absl::ascii_islower(type[0])))
    return Activity::kNone;
  if (absl::StartsWith(type, "IteratorGetNext")) return Activity::kInputWait;
  if (StartsWithAny(type, {"Collective", "Horovod", "Nccl"})) return Activity::kCollective;
  if (StartsWithAny(type, {"_Send", "_Recv", "_HostSend", "_HostRecv"})) return Activity::kLaunch;
  return Activity::kHostCompute;
}

}  // namespace tbforge::xplane
