#include "base/heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace tbforge {

#ifdef __GLIBC__

namespace {

constexpr size_t kKeptFreeBytes = 16 << 20;

}  // namespace

void TuneHeap() {
  mallopt(M_MXFAST, 0);
  mallopt(M_TOP_PAD, 2 << 20);
  mallopt(M_MMAP_THRESHOLD, 2 * kHugePageBytes);
  mallopt(M_TRIM_THRESHOLD, kKeptFreeBytes);
}

void PrepareThreadHeap() {
  // Blocks that are just too small to be mapped by themselves lie side by side.
  constexpr size_t kBlockBytes = 2 * kHugePageBytes - 4096;
  std::array<char*, kKeptFreeBytes / kBlockBytes - 1> blocks = {};
  for (char*& block : blocks) block = static_cast<char*>(std::malloc(kBlockBytes));
  const uintptr_t span =
      reinterpret_cast<uintptr_t>(blocks.back()) - reinterpret_cast<uintptr_t>(blocks[0]);
  if (blocks[0] != nullptr && span < kKeptFreeBytes) AdviseHugePages(blocks[0], span + kBlockBytes);
  for (char* block : blocks) std::free(block);
}

void AdviseHugePagesFor(void* block, size_t size) {
  if (std::align(kHugePageBytes, kHugePageBytes, block, size) != nullptr)
    madvise(block, size / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
}

void ReturnFreeHeap() { malloc_trim(0); }

#else

void TuneHeap() {}
void PrepareThreadHeap() {}

void AdviseHugePagesFor(void* /*block*/, size_t /*size*/) {}
void ReturnFreeHeap() {}

#endif

}  // namespace tbforge
