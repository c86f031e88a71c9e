// Finds and reads the reports that XLA logs under --xla_hlo_profile.
#pragma once

#include <filesystem>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "base/log_reader.h"
#include "proto/hlo_profile.pb.h"

namespace tbforge::hlo_profile {

extern const LogMarks kReportMarks;

// Lines that are no part of a report are passed over. Damaged ones go into `diagnostics` under the
// name `file`. `on_read` is told of the text that is done with.
pb::HloLog ParseLog(absl::string_view text, absl::string_view file, Diagnostics& diagnostics,
                    absl::FunctionRef<void(absl::string_view)> on_read);

// An error if the file holds no whole report.
absl::StatusOr<pb::HloLog> ReadLog(const std::filesystem::path& path, Diagnostics& diagnostics);

}  // namespace tbforge::hlo_profile
