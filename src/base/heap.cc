#include "base/heap.h"

#include <malloc.h>

#include <cstdlib>

namespace tbforge {

#ifdef __GLIBC__

void TuneHeap() {
  mallopt(M_MXFAST, 0);
  mallopt(M_TOP_PAD, 2 << 20);
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
}

void ReturnFreeHeap() { malloc_trim(0); }

#else

void TuneHeap() {}

void ReturnFreeHeap() {}

#endif

}  // namespace tbforge
