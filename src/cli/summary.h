// What convert and merge tell the user while they work, and at the end.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

#include "absl/types/span.h"
#include "cli/command.h"
#include "logdir/convert.h"

namespace tbforge {

// A bar on stderr, if that is a terminal and the work takes long enough to need one.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar();  // Erases it.

  void Show(uint64_t done_bytes, uint64_t total_bytes);  // From any thread.

 private:
  std::mutex mutex_;
  size_t width_;
  std::chrono::steady_clock::time_point next_time_;
  bool is_shown_ = false;
};

// A few lines on stdout for each outcome, and failures on stderr.
void PrintOutcomes(absl::Span<const FolderOutcome> outcomes);

// The totals, and the command that shows `logdirs` in TensorBoard.
void PrintTotals(absl::Span<const FolderOutcome> outcomes, absl::Span<const std::string> logdirs);

Flag SummaryFormatFlag();
// Prints the outcomes and their totals, or the same as JSON if that flag asks for it.
ExitCode PrintSummary(const Conversion& conversion, absl::Span<const std::string> logdirs,
                      const Arguments& arguments);

}  // namespace tbforge
