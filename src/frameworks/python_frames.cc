#include "frameworks/python_frames.h"

#include <algorithm>
#include <array>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/python_paths.h"
#include "model/cause.h"

namespace tbforge::profile {
namespace {

struct KnownFile {
  absl::string_view file;       // Without ".py".
  absl::string_view functions;  // "*" stands for all.
  Label::Kind kind = Label::kLibrary;
  Cause cause = Cause::kNone;
};

// This need only hold what a training loop calls directly, since anything that a library calls is
// taken for a library's too.
constexpr auto kKnownFiles = std::to_array<KnownFile>({
    // Waits for the devices. A read can be put off, while a plain wait is what the user asked for.
    {"array",
     "__float__ __int__ __bool__ __index__ __complex__ __array__ __str__ __repr__ __format__ "
     "_value item tolist",
     Label::kLibrary, Cause::kRead},
    {"array_methods", "_item", Label::kLibrary, Cause::kRead},
    {"api", "device_get", Label::kLibrary, Cause::kRead},
    {"ops", "numpy _numpy __float__ __int__ __bool__", Label::kLibrary, Cause::kRead},
    {"_tensor_str", "_str", Label::kLibrary, Cause::kRead},
    {"api", "block_until_ready try_to_block effects_barrier", Label::kLibrary, Cause::kWait},
    {"array", "block_until_ready", Label::kLibrary, Cause::kWait},
    {"xla_model", "wait_device_ops", Label::kLibrary, Cause::kWait},

    {"profiler", "start_trace stop_trace _transit_action prepare_trace", Label::kLibrary,
     Cause::kProfiler},
    {"profiler_v2", "start stop", Label::kLibrary, Cause::kProfiler},

    // Flax's NNX splits the model before each call of a transformed function, and merges it after.
    {"compilation", "__call__ jit_wrapper", Label::kLibrary, Cause::kModelWalk},
    {"extract", "to_tree from_tree to_tree2 from_tree2", Label::kLibrary, Cause::kModelWalk},
    {"graph", "_graph_flatten _graph_unflatten", Label::kLibrary, Cause::kModelWalk},
    {"graphlib", "flatten unflatten split merge update state", Label::kLibrary, Cause::kModelWalk},

    {"_contextlib", "*", Label::kWrapper},
    {"callback_list", "*", Label::kWrapper},
    {"contextlib", "*", Label::kWrapper},
    {"functools", "*", Label::kWrapper},
    {"runpy", "*", Label::kWrapper},
    {"threading", "run _bootstrap _bootstrap_inner wait join", Label::kWrapper},
    {"traceback_util", "*", Label::kWrapper},
    {"traceback_utils", "*", Label::kWrapper},

    // The standard library.
    {"__init__", "dump dumps load loads info debug warning error _log"},
    {"copy", "copy deepcopy"},
    {"dataclasses", "replace asdict"},
    {"gzip", "open read write close compress decompress"},
    {"os", "makedirs walk"},
    {"pathlib", "open mkdir exists glob read_bytes read_text write_bytes write_text __truediv__"},
    {"queue", "get", Label::kLibrary, Cause::kProducer},
    {"queues", "get", Label::kLibrary, Cause::kProducer},
    {"queue", "put"},
    {"queues", "put"},
    {"random",
     "choice choices randint randrange sample shuffle split fold_in key PRNGKey normal uniform "
     "permutation"},
    {"shutil", "copy copyfile copytree move rmtree"},
    {"subprocess", "run call check_call check_output"},
    {"genericpath", "*"},
    {"posixpath", "*"},

    // NumPy, JAX, TensorFlow, and what checkpoints and progress bars are mostly written with.
    {"api",
     "device_put device_put_sharded device_put_replicated jit grad grad_f value_and_grad_f vmap_f"},
    {"array",
     "__getitem__ __iter__ make_array_from_process_local_data make_array_from_callback "
     "make_array_from_single_device_arrays"},
    {"checkpoint_manager", "save restore wait_until_finished"},
    {"checkpointer", "save restore"},
    {"dispatch", "apply_primitive op_dispatch_handler"},
    {"indexing", "rewriting_take take"},
    {"numeric", "full ones zeros_like ones_like"},
    {"ops", "convert_to_tensor"},
    {"profiler", "wrapper trace __init__"},
    {"reductions", "sum mean max min"},
    {"std", "__iter__ update set_postfix set_description"},
    {"trace", "__init__ __enter__ __exit__ wrapped"},
    {"tree", "map leaves flatten unflatten reduce"},
    {"_npyio_impl", "*"},
    {"array_constructors", "*"},
    {"array_methods", "*"},
    {"arrayprint", "*"},
    {"async_checkpointer", "*"},
    {"compilation_cache", "*"},
    {"constant_op", "*"},
    {"fromnumeric", "*"},
    {"graphlib", "*"},
    {"iterator_ops", "*"},
    {"lax", "*"},
    {"lax_numpy", "*"},
    {"multiarray", "*"},
    {"multihost_utils", "*"},
    {"npyio", "*"},
    {"pjit", "*"},
    {"polymorphic_function", "*"},
    {"pxla", "*"},
    {"resource_variable_ops", "*"},
    {"shape_base", "*"},
    {"source_info_util", "*"},
    {"summary_ops_v2", "*"},
    {"tree_util", "*"},
    {"ufunc_api", "*"},
    {"xla_model", "*"},
});

bool IsAmong(absl::string_view word, absl::string_view words) {
  return absl::c_linear_search(absl::StrSplit(words, ' '), word);
}

const KnownFile* FindKnown(absl::string_view path, absl::string_view function) {
  const absl::string_view file = absl::StripSuffix(path.substr(path.rfind('/') + 1), ".py");
  const auto* known = std::ranges::find_if(kKnownFiles, [&](const KnownFile& one) {
    return one.file == file && (one.functions == "*" || IsAmong(function, one.functions));
  });
  return known == kKnownFiles.end() ? nullptr : known;
}

Cause CauseOfBuiltIn(absl::string_view function) {
  if (IsAmong(function, "item tolist numpy _numpy")) return Cause::kRead;
  if (function == "collect") return Cause::kGarbageCollection;
  return IsAmong(function, "block_until_ready synchronize _cuda_synchronize") ? Cause::kWait
                                                                              : Cause::kNone;
}

Label Classify(absl::string_view file, int64_t line, absl::string_view function,
               Label::Kind otherwise) {
  Label label = {otherwise, Cause::kNone, function, file, line};
  if (line == 0) {
    label.kind = Label::kWrapper;
    label.cause = CauseOfBuiltIn(function);
  } else if (const KnownFile* known = FindKnown(file, function)) {
    label.kind = known->kind;
    label.cause = known->cause;
  }
  return label;
}

// A folder of sys.path cannot hold a file with the name of a module of the standard library, since
// that would hide the module.
bool IsInstalled(absl::string_view path) {
  constexpr absl::string_view kStandardModules =
      "_weakrefset _collections_abc abc argparse ast asyncio base64 bisect codecs collections "
      "concurrent contextlib copy copyreg csv dataclasses "
      "dis encodings enum fnmatch functools genericpath glob gzip hashlib heapq importlib inspect "
      "json linecache logging multiprocessing os pathlib "
      "pickle posixpath queue random re runpy selectors shutil signal socket subprocess tempfile "
      "threading tokenize traceback typing uuid warnings "
      "weakref zipfile";
  constexpr absl::string_view kPackages =
      "PIL absl accelerate deepspeed fsspec flax grain jax keras lightning lightning_fabric "
      "lightning_utilities numpy optax orbax pandas pyarrow pytorch_lightning "
      "safetensors scipy sympy tbforge tensorboard tensorflow tokenizers torch torch_xla "
      "torchmetrics torchvision tqdm transformers triton wandb";
  const size_t slash = path.find('/');
  const absl::string_view top = absl::StripSuffix(path.substr(0, slash), ".py");
  // Users have folders called "datasets" too.
  const bool is_hugging_face = absl::StartsWith(path, "datasets/arrow_") ||
                               absl::StartsWith(path, "datasets/formatting/") ||
                               path == "datasets/iterable_dataset.py";
  return IsInInstalledPackage(path) || absl::StrContains(path, "/lib/python3") ||
         absl::StartsWith(path, "<frozen") || path == "<string>" ||
         IsAmong(top, kStandardModules) ||
         (slash != absl::string_view::npos && IsAmong(top, kPackages)) || is_hugging_face;
}

}  // namespace

Label LabelOfBaseName(absl::string_view file, int64_t line, absl::string_view function) {
  const bool is_private = absl::StartsWith(file, "<frozen") ||
                          (absl::StartsWith(file, "_") && !absl::StartsWith(file, "__"));
  return Classify(file, line, function, is_private ? Label::kLibrary : Label::kFunction);
}

Label LabelOfPath(absl::string_view path, int64_t line, absl::string_view function) {
  if (line > 0 && !IsInstalled(path))
    return {Label::kUserFunction, Cause::kNone, function, path, line};
  Label label = Classify(path, line, function, Label::kLibrary);
  if (absl::EndsWith(path, "torch/profiler/profiler.py") && IsAmong(function, "start stop step"))
    label.cause = Cause::kProfiler;
  if (absl::EndsWith(path, "torch/utils/data/dataloader.py") &&
      IsAmong(function, "_get_iterator _shutdown_workers"))
    label.cause = Cause::kLoaderStart;
  if (absl::EndsWith(path, "torch/cuda/__init__.py") && function == "synchronize")
    label.cause = Cause::kWait;
  return label;
}

}  // namespace tbforge::profile
