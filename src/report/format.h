// What an input format provides to take part in convert, report and the other commands.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/log_reader.h"
#include "base/worker_pool.h"
#include "report/options.h"
#include "report/partial.h"
#include "report/trace.h"

namespace tbforge {
namespace cost_graph {
class Loader;
}

// A regular file found under a PATH.
struct FoundFile {
  std::filesystem::path path;
  uint64_t size = 0;
  bool is_named = false;  // PATH is this very file, so a format should try harder to read it.
  bool is_taken = false;  // Set by a format to spare the later ones a look. Logs stay untaken.

  // The first kHeadBytes, unpacked if the file is packed. They are read on first use, and are
  // empty if they cannot be.
  static constexpr size_t kHeadBytes = 4096;
  absl::string_view Head();

  std::optional<std::string> cached_head;
  std::vector<const LogMarks*> marks;  // Those that its text has.

  // Set for a file that is not at hand, from Format::OutlineOf. Discover says if it needs more.
  std::optional<std::string> outline;
  bool needs_whole_outline = false;
};

// What one look at a file shows.
struct FileStart {
  absl::string_view plain_name;  // As from PlainName.
  absl::string_view head;        // As in FoundFile.

  bool is_long() const { return head.size() == FoundFile::kHeadBytes; }
  // It ends, or turns to zeros, before anything may have told what it is.
  bool may_be_cut() const { return !is_long() || head.back() == '\0'; }
};

// The name of a file without ".gz" or ".zst", since any input may be packed.
std::string PlainName(const std::filesystem::path& file);

// The deepest folder that holds both, by their spelling.
std::filesystem::path CommonFolder(const std::filesystem::path& a, const std::filesystem::path& b);

// Files that have to be read together.
using Part = std::vector<std::filesystem::path>;

// Input that becomes one Report: a capture with all its hosts, say.
struct Source {
  std::string name;               // "xplane-2026_01_01_00_00_00"; unique within `run_dir`.
  std::filesystem::path run_dir;  // Output goes to <run_dir>/tbforge/<name>.
  std::vector<Part> parts;        // Between them, every file that the result depends on.
};

// Whether to cut out the steps for the tab's timeline, which only stored results and pages hold.
enum class WithTimeline : bool { kNo, kYes };

struct ReadContext {
  const Options& options;
  WorkerPool& pool;
  // Told of input bytes as they are read, from any thread. Calling it is optional.
  std::function<void(uint64_t bytes)> on_progress = [](uint64_t /*bytes*/) {};
  WithTimeline with_timeline = WithTimeline::kYes;
};

// What the name of a file says about it, where opening it would mean downloading it.
enum class NameRole : uint8_t {
  kNone,
  kPart,       // The file is a Part by itself, and Format::Discover places it by its name alone.
  kCandidate,  // The file may be input. Its contents tell.
  kStandIn,    // The file may be input, unless a kPart of the same stem tells more.
  kCompanion,  // The file may be input, and may also explain input in the folders around it.
};

// How much of a file is read.
enum class Reach : bool { kStart, kWhole };

// The start of a file reaches past the members that users put before a trace's events, and as far
// as times that no two runs share.
inline constexpr size_t kFileStartBytes = 256 << 10;

// Whether a name is one that logs are commonly given, such as "train.log.1" or "job.o17".
bool IsLogName(absl::string_view file_name);

class Format {
 public:
  virtual ~Format() = default;

  virtual absl::string_view kind() const = 0;  // "xplane"

  // For the message that nothing was found: what is looked for, and how to record it.
  virtual absl::string_view recording_hint() const = 0;

  // The options that can change this format's results.
  virtual OptionSpecs options() const { return {}; }
  // Whether `options` say where input lies, so that the user need give no PATH.
  virtual bool FindsInputBy(const Options& /*options*/) const { return false; }
  // Whether `options` ask that Partials of sources with different names be merged into one.
  virtual bool JoinsSources(const Options& /*options*/) const { return false; }
  // Whether those sources may even lie in the folders of different runs.
  virtual bool JoinsRuns(const Options& /*options*/) const { return false; }

  // Whether the contents of a file, and of the others, decide which source it belongs to. Then
  // Discover can do with outlines in place of files that were mapped or lie in a bucket.
  virtual bool groups_by_outline() const { return false; }
  // Nothing if the file is not of this format. Outlines are stored.
  virtual std::optional<std::string> OutlineOf(const std::filesystem::path& /*file*/,
                                               Reach /*reach*/) const {
    return std::nullopt;
  }

  virtual NameRole RoleOfName(absl::string_view file_name) const = 0;

  // A file in a folder is offered to Discover only if some format may read it, or if it is text
  // with some format's marks anywhere in it.
  virtual bool MayRead(const FileStart& file) const = 0;
  // For a file that no format took: why this one did not, if the file comes close.
  virtual absl::string_view WhyPassedOver(const FileStart& /*file*/) const { return ""; }
  virtual const LogMarks* log_marks() const { return nullptr; }
  // Whether the sources of a folder are named by their order, as "<kind>", "<kind>-2" and so on.
  virtual bool numbers_its_sources() const { return false; }

  // The sources among `files`, which are the candidates under one PATH, sorted. A source's name
  // must not change when another is added. InvalidArgument means that `options` are wrong.
  virtual absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                                       const Options& options) const = 0;

  // An error if nothing could be read. Lesser damage goes into the Partial's diagnostics.
  virtual absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                        const ReadContext& context) const = 0;

  // The inverse of Partial::Serialize. The bytes come from a file and may be damaged.
  virtual absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                        WorkerPool& pool) const = 0;

  // What `tbforge query` reads this format with. Null if the format holds no costs.
  virtual const cost_graph::Loader* cost_graph_loader() const { return nullptr; }

  virtual bool has_trace() const { return false; }
  // Writes the timeline of one part for `tbforge trace`, and returns the number of its events.
  // InvalidArgument means that the part has none of `steps`.
  virtual absl::StatusOr<int64_t> ExportTrace(const Part& /*part*/,
                                              const std::optional<trace::StepRange>& /*steps*/,
                                              WorkerPool& /*pool*/, trace::Sink& /*sink*/,
                                              Diagnostics& /*diagnostics*/) const {
    return absl::UnimplementedError("this kind of input has no timeline");
  }
};

}  // namespace tbforge
