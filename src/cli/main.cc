#include <csignal>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/heap.h"
#include "cli/command.h"

// NOLINTNEXTLINE(bugprone-exception-escape): RunCommandLine reports a lack of memory.
int main(int argc, char** argv) {
  // A write past the file size limit then fails like one to a full disk, and is reported.
  std::signal(SIGXFSZ, SIG_IGN);

  tbforge::TuneHeap();
  return static_cast<int>(tbforge::RunCommandLine(std::vector<std::string>(argv + 1, argv + argc)));
}
