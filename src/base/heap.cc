#include "base/heap.h"

#include <malloc.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace tbforge {

#ifdef __GLIBC__

void TuneHeap() {
  mallopt(M_MXFAST, 0);
  mallopt(M_TOP_PAD, 2 << 20);
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
}

void RestartWithHugePages(char** argv) {
  // Without a base, a loader was run by hand. With privileges, glibc would drop the variable.
  const bool is_plain_start = getauxval(AT_BASE) != 0 && getauxval(AT_SECURE) == 0;
  if (!is_plain_start || std::getenv("GLIBC_TUNABLES") != nullptr) return;
  std::string modes;
  std::getline(std::ifstream("/sys/kernel/mm/transparent_hugepage/enabled"), modes);
  if (modes.find("[madvise]") == std::string::npos) return;
  std::error_code error;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
  if (!error && setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", 1) == 0)
    execv(program.c_str(), argv);
}

void ReturnFreeHeap() { malloc_trim(0); }

#else

void TuneHeap() {}
void RestartWithHugePages(char** /*argv*/) {}
void ReturnFreeHeap() {}

#endif

}  // namespace tbforge
