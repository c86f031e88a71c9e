// report.pb and the files of `tbforge map`, which proto/report.proto describes. Errors name the
// file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "logdir/measured.h"

namespace tbforge {

bool IsReportFile(absl::string_view head);

// A report.pb that is ready to be written. It views `measured`.
class PreparedReportFile {
 public:
  // `report` is null for a Partial on its way to a merge.
  PreparedReportFile(const Measured& measured, const Options& options, const Report* report);

  absl::Status Publish(const std::filesystem::path& path) const;

 private:
  std::string opening_;
  const Partial* partial_;
  std::optional<std::string> kept_partial_ = "";  // Its bytes, if they are packed.
  uint64_t header_xxh3_ = 0;
};

struct Stored {
  Measured measured;
  Options options;
  Report headline;  // Name, subtitle, time, place in the trend and figures.
};

// Without the Partial, only the start and the end of the file are read.
enum class WithPartial : bool { kNo, kYes };
absl::StatusOr<Stored> LoadReportFile(const std::filesystem::path& path, WithPartial with_partial);

// The same for a file in memory; errors do not name it.
absl::StatusOr<Stored> ParseReportFile(absl::string_view bytes, WithPartial with_partial);

}  // namespace tbforge
