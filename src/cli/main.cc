#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <new>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/heap.h"
#include "base/out_of_memory.h"
#include "cli/command.h"

namespace {

void EndForLackOfMemory(int /*signal*/) {
  for (const absl::string_view piece :
       {absl::string_view("tbforge: "), tbforge::kOutOfMemory, absl::string_view("\n")}) {
    if (write(STDERR_FILENO, piece.data(), piece.size()) < 0) break;
  }
  _exit(static_cast<int>(tbforge::ExitCode::kFailed));
}

// The exception fails one source. But a hash table of Abseil's that could not grow cannot be
// destroyed either, so a crash from here on is reported as what caused it.
void OnFailedAllocation() {
  std::signal(SIGSEGV, EndForLackOfMemory);
  std::signal(SIGABRT, EndForLackOfMemory);
  throw std::bad_alloc();
}

// The libraries allocate before main begins, where nothing could catch an exception.
[[gnu::constructor(101)]] void EndOnEarlyFailure() {
  std::set_new_handler([] { EndForLackOfMemory(0); });
}

}  // namespace

// Most large blocks are those of containers and messages. A sanitizer brings its own operators.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void* operator new(size_t size) {
  void* block = nullptr;
  while ((block = std::malloc(size)) == nullptr) {
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) throw std::bad_alloc();
    handler();
  }
  tbforge::AdviseHugePages(block, size);
  return block;
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t /*size*/) noexcept { std::free(block); }
#endif

// NOLINTNEXTLINE(bugprone-exception-escape): RunCommandLine reports a lack of memory.
int main(int argc, char** argv) {
  // A write past the file size limit then fails like one to a full disk, and is reported.
  std::signal(SIGXFSZ, SIG_IGN);

  std::set_new_handler(OnFailedAllocation);
  tbforge::TuneHeap();
  tbforge::PrepareThreadHeap();
  return static_cast<int>(tbforge::RunCommandLine(std::vector<std::string>(argv + 1, argv + argc)));
}
