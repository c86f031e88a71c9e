// report.pb and the files of `tbforge map`, which proto/report.proto describes. Errors name the
// file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "logdir/measured.h"
#include "proto/report.pb.h"

namespace tbforge {

bool IsReportFile(absl::string_view head);

// A report.pb with its measurements packed, but without its Report yet. One thread packs while
// another makes the Report.
class PreparedReportFile {
 public:
  PreparedReportFile(const Measured& measured, const Options& options);

  // Whether Publish will read the Partial of `measured` again.
  bool views_partial() const { return unpacked_ != nullptr; }

  // `report` is null for a Partial on its way to a merge.
  absl::Status Publish(const std::filesystem::path& path, const Report* report) const;

 private:
  pb::Header header_;
  std::optional<std::string> packed_;
  const Partial* unpacked_ = nullptr;
  uint64_t partial_size_ = 0;
};

struct Stored {
  Measured measured;
  Options options;
  Report headline;  // Name, subtitle, time, place in the trend and figures.
};

absl::StatusOr<Stored> LoadReportFile(const std::filesystem::path& path, WorkerPool& pool);
// All but the Partial. Only the start and the end of the file are read.
absl::StatusOr<Stored> LoadReportHeader(const std::filesystem::path& path);

// LoadReportFile for a file in memory; errors do not name it.
absl::StatusOr<Stored> ParseReportFile(absl::string_view bytes, WorkerPool& pool);

}  // namespace tbforge
