#include "profile/model/host_code.h"

#include <cstdint>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"

namespace tbforge::profile {
namespace {

using Words = absl::flat_hash_set<absl::string_view>;

// "torch" from "torch/nn/module.py", and "queue" from "queue.py".
absl::string_view TopModuleOf(absl::string_view file) {
  for (const absl::string_view packages : {"site-packages/", "dist-packages/"}) {
    if (const size_t at = file.rfind(packages); at != absl::string_view::npos)
      file.remove_prefix(at + packages.size());
  }
  if (absl::StrContains(file, "/lib/python3")) file.remove_prefix(file.rfind('/') + 1);
  return absl::StripSuffix(file.substr(0, file.find('/')), ".py");
}

// This need only hold what a training loop calls directly, since anything that a library calls is
// taken for a library's too. Names that users also give their files, such as "utils", are left out.
bool IsLibraryFile(absl::string_view file) {
  static const Words kModules = absl::StrSplit(
      // The standard library.
      "abc argparse codecs collections concurrent copy dataclasses enum genericpath glob gzip "
      "inspect json logging "
      "multiprocessing os pathlib pickle posixpath queue queues random re selectors shutil socket "
      "subprocess "
      "tempfile typing warnings weakref "
      // Packages, where the profile has paths.
      "absl accelerate datasets deepspeed flax grain jax keras lightning numpy optax orbax pandas "
      "PIL scipy "
      "tensorboard tensorflow torch torch_xla torchvision tqdm transformers wandb "
      // Their files, where it has only base names.
      "api array array_methods arrayprint async_checkpointer checkpoint_manager checkpointer "
      "compilation_cache "
      "constant_op dispatch dtypes fromnumeric graphlib indexing iterator_ops lax lax_numpy "
      "multiarray "
      "multihost_utils npyio numeric ops pjit polymorphic_function profiler profiler_v2 pxla "
      "reductions "
      "resource_variable_ops shape_base source_info_util std summary_ops_v2 trace tree tree_util "
      "ufunc_api xla_model",
      ' ');
  const absl::string_view module = TopModuleOf(file);
  return absl::StrContains(file, "-packages/") || absl::StartsWith(file, "<frozen") ||
         kModules.contains(module) || (absl::StartsWith(module, "_") && module != "__main__");
}

bool IsWrapperFile(absl::string_view file) {
  static const Words kFiles = {"_contextlib.py",    "callback_list.py",  "contextlib.py",
                               "functools.py",      "runpy.py",          "threading.py",
                               "traceback_util.py", "traceback_utils.py"};
  return kFiles.contains(file.substr(file.rfind('/') + 1));
}

bool WaitsForDevices(absl::string_view function) {
  static const Words kFunctions = {"block_until_ready",
                                   "try_to_block",
                                   "_value",
                                   "device_get",
                                   "effects_barrier",
                                   "numpy",
                                   "_numpy",
                                   "item",
                                   "synchronize",
                                   "_cuda_synchronize",
                                   "wait_device_ops"};
  return kFunctions.contains(function);
}

bool ControlsProfiler(absl::string_view file, absl::string_view function) {
  static const Words kFunctions = {"start_trace", "stop_trace", "start",
                                   "stop",        "step",       "_transit_action"};
  const absl::string_view base = file.substr(file.rfind('/') + 1);
  return (base == "profiler.py" || base == "profiler_v2.py") && kFunctions.contains(function);
}

}  // namespace

CodeFrame FrameOfPythonFunction(absl::string_view file, int64_t line, absl::string_view function) {
  CodeFrame frame = {CodeFrame::kFunction, function, file, line};
  if (line == 0 || IsWrapperFile(file)) {
    frame.kind = CodeFrame::kWrapper;
  } else if (IsLibraryFile(file)) {
    frame.kind = CodeFrame::kLibrary;
  }
  if (frame.kind != CodeFrame::kFunction && WaitsForDevices(function))
    frame.kind = CodeFrame::kDeviceWait;
  if (ControlsProfiler(file, function)) frame.kind = CodeFrame::kProfiler;
  return frame;
}

}  // namespace tbforge::profile
