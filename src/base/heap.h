// Hints to the C library's allocator. They do nothing where that is not glibc's.
#pragma once

#include <cstddef>

namespace tbforge {

// Lets the heap grow in large strides. By default a thread's grows by a system call per page.
// It also joins freed blocks at once, while they are in the cache, which saves up to a quarter of
// the memory.
void TuneHeap();

// Gets the calling thread the first megabytes of its heap in huge pages. A small conversion spends
// a sixth of its time on taking small ones.
void PrepareThreadHeap();

// Asks for huge pages if the block is large enough to fill some. Taking a block's small pages one
// by one costs more than writing to them.
inline constexpr size_t kHugePageBytes = 2 << 20;
void AdviseHugePagesFor(void* block, size_t size);
inline void AdviseHugePages(void* block, size_t size) {
  if (size >= 2 * kHugePageBytes) AdviseHugePagesFor(block, size);
}

// Gives the system back the holes between what is still in use.
void ReturnFreeHeap();

}  // namespace tbforge
