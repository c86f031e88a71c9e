#include "importers/xplane/dump/names.h"

#include <array>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "frameworks/driver_calls.h"
#include "frameworks/python_frames.h"
#include "model/cause.h"

namespace tbforge::xplane {
namespace {

constexpr absl::string_view kModuleLaunchSuffix = ":XLA GPU module";
constexpr absl::string_view kJitCallPrefix = "PjitFunction(";

bool IsWordCharacter(char c) { return absl::ascii_isalnum(c) || c == '_'; }

bool IsTensorFlowName(absl::string_view name) {
  static constexpr auto kIsAllowed = [] {
    std::array<bool, 256> is_allowed = {};
    for (const char letter :
         absl::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_/.>-"))
      is_allowed[letter] = true;
    return is_allowed;
  }();
  return !name.empty() && (absl::ascii_isalnum(name[0]) || name[0] == '.') &&
         absl::c_all_of(name, [](uint8_t letter) { return kIsAllowed[letter]; });
}

bool IsTensorFlowType(absl::string_view type) {
  return !type.empty() && (absl::ascii_isupper(type[0]) || type[0] == '_') &&
         absl::c_all_of(type, IsWordCharacter);
}

// "conv[strides=(1,1)]" gives "conv".
std::optional<absl::string_view> AsJaxType(absl::string_view type) {
  const absl::string_view stem = absl::EndsWith(type, "]") ? type.substr(0, type.find('[')) : type;
  const auto fits = [](char c) { return IsWordCharacter(c) && !absl::ascii_isupper(c); };
  if (stem.empty() || absl::ascii_isdigit(stem[0]) || !absl::c_all_of(stem, fits)) {
    return std::nullopt;
  }
  return stem;
}

// "dense/MatMul_1" gives "MatMul".
absl::string_view TypeFromName(absl::string_view name) {
  name.remove_prefix(name.rfind('/') + 1);
  const size_t last = name.find_last_not_of("0123456789");
  const bool is_numbered = last != absl::string_view::npos && last + 1 < name.size();
  return is_numbered && name[last] == '_' ? name.substr(0, last) : name;
}

constexpr auto kRolesByName = std::to_array<std::pair<absl::string_view, HostRole>>({
    {"ExecutorState::Process", HostRole::kExecutor},
    {"ExecutorPropagateOutputs", HostRole::kIgnored},  // TensorFlow's bookkeeping after each op.
    {"MemoryAllocation", HostRole::kAllocation},
    {"MemoryDeallocation", HostRole::kDeallocation},
    {"SessionRun", HostRole::kSessionRun},
    {"IteratorGetNextOp::DoCompute", HostRole::kInputWait},
    {"IteratorGetNextAsOptionalOp::DoCompute", HostRole::kInputWait},
    {"backend_compile", HostRole::kCompilation},
    {"backend_compile_and_load", HostRole::kCompilation},
    {"XlaCompile", HostRole::kCompilation},
    {"XLAGraphExecutor::Compile", HostRole::kCompilation},
    {"SyncTensorsGraph", HostRole::kJitCall},  // PyTorch/XLA names its programs so too.
    {"command_buffer::execute", HostRole::kGraphLaunch},
    {"ThunkExecutor::Execute (wait for completion)", HostRole::kProgramWait},
    {"lower_sharding_computation", HostRole::kLowering},
    {"lower_parallel_callable", HostRole::kLowering},
    {"trace_to_jaxpr_dynamic", HostRole::kLowering},
    {"tf.function-graph_building", HostRole::kLowering},
});

// Each backend has its own class: PjRtCpuClient, TfrtTpuCompiler, GpuCompiler, ...
constexpr auto kCompilationSuffixes = std::to_array<absl::string_view>(
    {"Client::Compile", "Client::CompileAndLoad", "TpuCompiler::Compile", "Compiler::RunBackend",
     "Compiler::RunHloPasses"});

Cause WaitNamed(absl::string_view name) {
  const auto has = [name](absl::string_view part) { return absl::StrContains(name, part); };
  if (has("np.asarray(jax.Array)") || has("TFE_TensorHandleResolve") || has("TransferFromDevice"))
    return Cause::kRead;
  return has("BlockUntilReady") || has("BlockHostUntil") || has("::Await") ? Cause::kWait
                                                                           : Cause::kNone;
}

// A class such as PjRtClient, whose name has several words, or a runtime's namespace.
bool IsRuntimesScope(absl::string_view scope) {
  constexpr auto kScopes = std::to_array<absl::string_view>(
      {"xla", "tsl", "tpu", "mlir", "jax", "ifrt", "pjrt", "tensorflow", "stream_executor",
       "command_buffer", "Thunks", "Transpose"});
  const auto starts_word = [](char before, char letter) {
    return absl::ascii_islower(before) && absl::ascii_isupper(letter);
  };
  return absl::c_linear_search(kScopes, scope) ||
         (absl::c_adjacent_find(scope, starts_word) != scope.end() &&
          absl::ascii_isupper(scope[0]));
}

absl::string_view FirstWordOf(absl::string_view text) {
  return text.substr(0, absl::c_find_if_not(text, IsWordCharacter) - text.begin());
}

// These are what runtimes record on the training thread outside the call of a compiled function:
// the methods of their C++ and Python classes, and a few more. Any other name is the user's.
bool NamesRuntimeWork(absl::string_view name) {
  constexpr auto kPrefixes = std::to_array<absl::string_view>({"ArrayImpl.",
                                                               "BatchedCopy",
                                                               "CollectSyncTensors",
                                                               "DevicePut",
                                                               "EagerCopy",
                                                               "EagerExecute",
                                                               "EagerKernel",
                                                               "EagerLocal",
                                                               "EagerRemote",
                                                               "ExecuteReplicated.",
                                                               "FunctionRun",
                                                               "Handle inputs",
                                                               "IteratorGet",
                                                               "IteratorResource",
                                                               "ParseArguments",
                                                               "PJRT_",
                                                               "PjRt",
                                                               "RemoteCall: ",
                                                               "StepMarker",
                                                               "SyncLiveTensors",
                                                               "SyncTensors",
                                                               "TensorCollectionBarrier",
                                                               "TFE_",
                                                               "ValidateInput",
                                                               "Wait: ",
                                                               "Wait for Launch",
                                                               "batched_copy_array",
                                                               "batched_device_put",
                                                               "convert_to_tensor",
                                                               "cuLaunch",
                                                               "shard_args",
                                                               "tf.constant",
                                                               "tf.function"});
  const auto starts_name = [name](absl::string_view prefix) {
    return absl::StartsWith(name, prefix);
  };
  if (name.empty() || absl::c_any_of(kPrefixes, starts_name)) return true;
  if (absl::ConsumePrefix(&name, "Wait for "))
    return absl::StartsWith(name.substr(FirstWordOf(name).size()), " holds");
  const absl::string_view scope = FirstWordOf(name);
  name.remove_prefix(scope.size());
  if (absl::StartsWith(name, "::")) return IsRuntimesScope(scope);
  return absl::ConsumePrefix(&name, ".__") && absl::StrContains(FirstWordOf(name), "__");
}

LineRole RoleOfTpuLine(absl::string_view name) {
  if (name == "XLA Ops" || name == "Sparse Core Ops") return LineRole::kTpuOps;
  if (name == "Async XLA Ops") return LineRole::kTpuAsyncOps;
  if (name == "XLA Modules") return LineRole::kTpuModules;
  if (name == "Steps") return LineRole::kTpuSteps;
  if (name == "XLA TraceMe") return LineRole::kTpuNotes;
  return LineRole::kIgnored;
}

bool HoldsNoKernels(const Line& line) {
  return line.name == "_counters_" || line.name == "CUPTI overhead" ||
         absl::StrContains(line.name, "NVTX");
}

// Old exporters and XProf add lines that show the kernels again by op, scope and step. Their ids
// count from 0xdeadbeef, sign-extended or not.
bool IsDerived(const Line& line) {
  constexpr uint32_t kFirstId = 0xdeadbeef;
  constexpr uint32_t kIdCount = 290;
  constexpr auto kNames = std::to_array<absl::string_view>(
      {"Steps", "Launch Stats", "TensorFlow Name Scope", "Framework Name Scope", "TensorFlow Ops",
       "Framework Ops", "XLA Modules", "XLA Ops", "Source code"});
  const bool fits_32_bits = line.id >= INT32_MIN && line.id <= UINT32_MAX;
  return (fits_32_bits && static_cast<uint32_t>(line.id) - kFirstId < kIdCount) ||
         absl::c_linear_search(kNames, line.name);
}

}  // namespace

std::optional<OpName> SplitOpName(absl::string_view text) {
  const size_t colon = text.find(':');
  if (colon == absl::string_view::npos) return std::nullopt;
  const absl::string_view name = text.substr(0, colon);
  const absl::string_view type = text.substr(colon + 1);
  if (name == "Iterator") return OpName{text, kDatasetType};
  if (IsTensorFlowType(type) && IsTensorFlowName(name)) return OpName{name, type};
  if (const auto jax_type = AsJaxType(type.empty() ? TypeFromName(name) : type)) {
    return OpName{name, *jax_type};
  }
  if (type.empty() && !name.empty()) return OpName{name, TypeFromName(name)};
  return std::nullopt;
}

ModuleName SplitModuleName(absl::string_view text) {
  const size_t open = text.rfind('(');
  if (uint64_t id = 0; open != absl::string_view::npos && absl::EndsWith(text, ")") &&
                       absl::SimpleAtoi(text.substr(open + 1, text.size() - open - 2), &id)) {
    return {text.substr(0, open), id};
  }
  return {text};
}

HostRole RoleOfHostEvent(absl::string_view name) {
  if (absl::StartsWith(name, "end: ")) return HostRole::kOpEnd;
  if (name == "ThreadpoolListener::StartRegion") return HostRole::kPoolTask;
  if (absl::StartsWith(name, "$")) return HostRole::kPythonCall;
  if (absl::StartsWith(name, "NVTX:") || absl::StartsWith(name, "ThreadpoolListener::")) {
    return HostRole::kIgnored;
  }
  if (absl::StartsWith(name, kJitCallPrefix) || absl::StartsWith(name, "PmapFunction(")) {
    return HostRole::kJitCall;
  }
  if (absl::StartsWith(name, "EagerLocalExecute: __inference_")) return HostRole::kFunctionBody;
  if (const std::optional<OpName> op = SplitOpName(name)) {
    // On the host, JAX's ops are known by their stats. So "load:batch" is an annotation.
    if (absl::ascii_islower(op->type.empty() ? 'a' : op->type[0])) return HostRole::kUserName;
    const bool is_function = absl::StartsWith(op->type, "__inference_") || op->type == "_XlaRun" ||
                             op->type == "XlaLaunch";
    return is_function ? HostRole::kXlaFunction : HostRole::kOp;
  }
  for (const auto& [known, role] : kRolesByName) {
    if (name == known) return role;
  }
  if (absl::EndsWith(name, kModuleLaunchSuffix)) return HostRole::kModuleLaunch;
  const auto ends_name = [name](absl::string_view suffix) { return absl::EndsWith(name, suffix); };
  if (absl::c_any_of(kCompilationSuffixes, ends_name)) return HostRole::kCompilation;
  if (CauseOfDriverCall(name) != Cause::kLaunch) return HostRole::kDriverCall;
  if (WaitNamed(name) != Cause::kNone) return HostRole::kDeviceWait;
  return NamesRuntimeWork(name) ? HostRole::kPlain : HostRole::kUserName;
}

// A call is named "$train.py:12 step", or "$builtins len" for a function written in C.
Label LabelOfCode(absl::string_view name) {
  if (name == profile::kGarbageCollector.name) return profile::kGarbageCollector;
  if (!absl::ConsumePrefix(&name, "$"))
    return {WaitNamed(name) == Cause::kNone ? Label::kAnnotation : Label::kLibrary, WaitNamed(name),
            name};
  const size_t space = name.rfind(' ');
  absl::string_view file = name.substr(0, space);
  const size_t colon = file.rfind(':');
  int64_t line = 0;
  if (colon != absl::string_view::npos && absl::SimpleAtoi(file.substr(colon + 1), &line))
    file = file.substr(0, colon);
  return LabelOfBaseName(file, line,
                         space == absl::string_view::npos ? "" : name.substr(space + 1));
}

absl::string_view CalleeOf(absl::string_view name) {
  if (absl::ConsumeSuffix(&name, kModuleLaunchSuffix)) return name;
  return absl::StripSuffix(name.substr(name.find('(') + 1), ")");
}

bool IsSparseCore(const Plane& plane) { return absl::StrContains(plane.name, "SparseCore"); }

LineRole RoleOfLine(const Plane& plane, const Line& line) {
  switch (plane.kind) {
    case PlaneKind::kHost:
      return LineRole::kHostThread;
    case PlaneKind::kGpu:
      return IsDerived(line) || HoldsNoKernels(line) ? LineRole::kIgnored : LineRole::kGpuStream;
    case PlaneKind::kTpu:
      return IsSparseCore(plane) && line.name != "Sparse Core Ops" ? LineRole::kIgnored
                                                                   : RoleOfTpuLine(line.name);
    default:
      return LineRole::kIgnored;
  }
}

}  // namespace tbforge::xplane
