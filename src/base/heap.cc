#include "base/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <mutex>

namespace tbforge {

#ifdef __GLIBC__

namespace {

constexpr size_t kHugePageBytes = 2 << 20;
constexpr size_t kLeastMappedBytes = 2 * kHugePageBytes;  // Such a block lies outside the heap.
constexpr size_t kStrideBytes = 4 * kHugePageBytes;
constexpr size_t kKeptFreeBytes = 2 * kStrideBytes;

size_t BytesToHugePage(const char* address, size_t offset = 0) {
  return -(reinterpret_cast<uintptr_t>(address) + offset) % kHugePageBytes;
}

// A thread's heap is writable only as far as it was padded at its start. From there on it grows by
// a system call for each page, which also holds up the page faults of all other threads.
void StartThreadHeap() {
  constexpr size_t kThreadHeapBytes = 64 << 20;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  mallopt(M_TOP_PAD, kThreadHeapBytes);  // Another thread may get it too, which only reserves more.
  void* volatile first_block = std::malloc(1);
  std::free(first_block);
  mallopt(M_TOP_PAD, kStrideBytes);
}

// A page can only become huge before any of it is touched, so the advice must run ahead.
void AdviseAheadOf(char* end) {
  thread_local const char* advised_from = nullptr;
  thread_local const void* known_break = nullptr;  // Advice does not reach past it.
  char* const next_page = end + BytesToHugePage(end);
  if (next_page <= advised_from && sbrk(0) == known_break) return;
  advised_from = next_page;
  known_break = sbrk(0);
  madvise(next_page, kStrideBytes, MADV_HUGEPAGE);
}

}  // namespace

void TuneHeap() {
  mallopt(M_MXFAST, 0);
  mallopt(M_TOP_PAD, kStrideBytes);
  mallopt(M_MMAP_THRESHOLD, kLeastMappedBytes);
  mallopt(M_TRIM_THRESHOLD, kKeptFreeBytes);
}

void PrepareThreadHeap() {
  constexpr size_t kProbeBytes = 256 << 10;  // Only the end of the heap has room for it.
  constexpr size_t kHeaderBytes = 64;        // That of the next block, which is written at once.
  if (gettid() != getpid()) StartThreadHeap();
  // This block fills the heap up to a huge page. It is never touched, and so costs no memory.
  thread_local std::unique_ptr<char, decltype(&std::free)> filler(nullptr, std::free);
  char* const probe = static_cast<char*>(std::malloc(kProbeBytes));
  const size_t size = kProbeBytes + BytesToHugePage(probe, kProbeBytes + kHeaderBytes);
  char* const grown = static_cast<char*>(std::realloc(probe, size));
  filler.reset(grown != nullptr ? grown : probe);
  if (grown != nullptr) AdviseAheadOf(grown + size);
}

void AdviseHugePagesFor(void* block, size_t size) {
  if (size < kLeastMappedBytes) return AdviseAheadOf(static_cast<char*>(block) + size);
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
