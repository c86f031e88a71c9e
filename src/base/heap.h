// Hints to the C library's allocator. They do nothing where that is not glibc's.
#pragma once

#include <cstddef>

namespace tbforge {

// Lets the heap grow in large strides. It also joins freed blocks at once, while they are in the
// cache, which saves up to a quarter of the memory.
void TuneHeap();

// Lets the calling thread's heap begin with a huge page. A small conversion spends a sixth of its
// time on taking small ones.
void PrepareThreadHeap();

// Takes each new block, and asks for huge pages within it if it is large, or else ahead of it if
// the heap has grown. Taking small pages one by one costs more than writing to them.
void AdviseHugePagesFor(void* block, size_t size);
inline void AdviseHugePages(void* block, size_t size) {
  constexpr size_t kLeastBytes = 2048;  // A heap does not grow far without such a block.
  if (size >= kLeastBytes) AdviseHugePagesFor(block, size);
}

// Gives the system back the holes between what is still in use.
void ReturnFreeHeap();

}  // namespace tbforge
