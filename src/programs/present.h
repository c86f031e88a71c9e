// Puts what is known of compiled programs into a Report.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/types/span.h"
#include "programs/options.h"
#include "proto/program.pb.h"
#include "report/report.h"

namespace tbforge::programs {

struct ProgramRuns {
  const pb::ProgramFacts* facts = nullptr;
  std::optional<int64_t> runs;
  // The means of one run on one device, where a trace has settled the loops and branches. Each one
  // that is given replaces the program's own figure.
  std::optional<int64_t> matmul_flops;
  std::optional<int64_t> flops;
  std::optional<int64_t> bytes;
};

// Adds the tables `programs`, `buffers` and `program_memory`, a chart of the largest program's
// memory, the figure `program_peak_bytes`, and the findings `out_of_memory` and `no_donation`. Of
// programs with the same name, all but the first get a number: "jit_step #2".
void PresentPrograms(absl::Span<const ProgramRuns> programs,
                     std::optional<int64_t> device_memory_bytes, Report& report);

// The columns are module, name, kind, scope, group_size, calls, bytes, total_us, exposed_us,
// bus_bytes_per_s and location.
TableHeading CollectivesHeading();

// Adds the table `collectives` for programs without a trace, so its calls and times are unknown.
void PresentUntimedCollectives(absl::Span<const ProgramRuns> programs, Report& report);

}  // namespace tbforge::programs
