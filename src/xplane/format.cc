#include "xplane/format.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "xplane/dump/dump.h"
#include "xplane/measure/measure.h"
#include "xplane/partial.h"

namespace tbforge::xplane {
namespace {

namespace fs = std::filesystem;

// A dump opens with its first plane, and that with an id and a name such as "/host:CPU".
bool StartsLikeDump(absl::string_view head) {
  constexpr size_t kLongestPrefix = 32;
  head = head.substr(0, kLongestPrefix);
  const size_t name = std::min(head.find("/host:"), head.find("/device:"));
  return absl::StartsWith(head, "\n") && name != absl::string_view::npos && name >= 4 &&
         head[name - 2] == '\x12';
}

bool IsDump(FoundFile& file) {
  return HostOfDumpName(file.path.filename().string()) ||
         (file.is_named && StartsLikeDump(file.InflatedHead()));
}

// The folder that holds plugins/profile/<capture>, or else the capture's own.
fs::path RunDirOf(const fs::path& capture) {
  const fs::path above = NamedFolder(capture).parent_path();
  if (above.filename() != "profile" || above.parent_path().filename() != "plugins") return capture;
  const fs::path run_dir = (capture / "../../..").lexically_normal();
  return run_dir.has_filename() ? run_dir : run_dir.parent_path();
}

class XPlaneFormat final : public Format {
 public:
  absl::string_view kind() const override { return "xplane"; }

  absl::string_view recording_hint() const override {
    return "profiler dumps (*.xplane.pb): wrap some steps in `with jax.profiler.trace(LOGDIR):` or "
           "`with tf.profiler.experimental.Profile(LOGDIR):`";
  }

  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& options) const override {
    std::map<std::pair<fs::path, fs::path>, Source> sources;
    std::set<std::pair<fs::path, std::string>> hosts;
    for (FoundFile& file : files) {
      if (file.is_taken || !IsDump(file)) continue;
      file.is_taken = true;
      const fs::path capture = file.path.parent_path();
      // A dump sorts before its gzipped copy, which must not count as a second host.
      const std::string name = file.path.filename().string();
      if (!hosts.emplace(capture, HostOfDumpName(name).value_or(name)).second) continue;

      const fs::path run_dir = RunDirOf(capture);
      Source& source = sources[{run_dir, options.one_capture ? "" : capture}];
      if (source.parts.empty()) {
        source = {absl::StrCat(kind(), "-", NamedFolder(capture).filename().string()), run_dir};
      }
      source.parts.push_back({file.path});
    }
    std::vector<Source> found;
    found.reserve(sources.size());
    for (auto& [key, source] : sources) found.push_back(std::move(source));
    return found;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& context) const override {
    Diagnostics diagnostics;
    ASSIGN_OR_RETURN(Dump dump, Dump::Open(part.front(), context.pool, diagnostics));
    ASSIGN_OR_RETURN(pb::XPlanePartial measured, Measure(dump, context, diagnostics));
    auto partial = std::make_unique<CapturePartial>(std::move(measured));
    partial->diagnostics = std::move(diagnostics);
    return partial;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized) const override {
    pb::XPlanePartial measured;
    if (serialized.size() > INT32_MAX ||
        !measured.ParseFromArray(serialized.data(), static_cast<int>(serialized.size()))) {
      return absl::DataLossError("the stored XPlane measurements are damaged");
    }
    return std::make_unique<CapturePartial>(std::move(measured));
  }
};

}  // namespace

const Format& GetFormat() {
  static const XPlaneFormat kFormat;
  return kFormat;
}

}  // namespace tbforge::xplane
