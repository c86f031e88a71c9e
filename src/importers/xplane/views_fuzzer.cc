// What reads a dump beside the conversion: the cost graph of `query`, and both encodings of
// `trace`.
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>

#include "absl/strings/str_cat.h"
#include "cost_graph/loader.h"
#include "export/trace.h"
#include "importers/xplane/format.h"
#include "importers/xplane/trace/export.h"
#include "profile/cost_graph/builder.h"
#include "query/exercise.h"

namespace tbforge::xplane {
namespace {

void ExerciseViews(const std::filesystem::path& path, bool is_odd) {
  WorkerPool pool(1);
  const Options options;
  const Format& format = GetFormat();
  const auto graph = format.cost_graph_loader()->LoadGraph({.parts = {{path}}}, {options});
  if (graph.ok()) query::Exercise(*graph);

  Diagnostics diagnostics;

  for (const auto encoding : {trace::Encoding::kChromeJson, trace::Encoding::kPerfetto}) {
    const auto writer = trace::Writer::Create(path.string() + ".trace", {encoding}, pool);
    const auto steps = is_odd ? std::optional(trace::StepRange{.first = 1}) : std::nullopt;
    if (writer.ok()) format.ExportTrace({path}, steps, pool, **writer, diagnostics).IgnoreError();
  }
}

}  // namespace
}  // namespace tbforge::xplane

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / absl::StrCat("fuzz-", getpid(), ".xplane.pb");
  std::ofstream(path).write(reinterpret_cast<const char*>(data),
                            static_cast<std::streamsize>(size));
  tbforge::xplane::ExerciseViews(path, size % 2 == 1);
  std::filesystem::remove(path);
  return 0;
}
