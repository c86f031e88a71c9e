#include "base/worker_pool.h"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <system_error>

#include "base/cpu_quota.h"
#include "base/heap.h"

namespace tbforge {
namespace {

// `ulimit -v` counts what a thread only reserves: its stack, and the 64 MiB of its malloc arena.
// Three quarters of the limit are left for the work.
int JobsWithinLimits(int jobs) {
  constexpr rlim_t kUnlimitedStackBytes = 32 << 20;  // No less than glibc then gives a thread.
  constexpr rlim_t kArenaBytes = 64 << 20;
  const auto limit_on = [](int resource) {
    rlimit limit = {};
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
  };
  const rlim_t stack =
      limit_on(RLIMIT_STACK) == RLIM_INFINITY ? kUnlimitedStackBytes : limit_on(RLIMIT_STACK);
  const rlim_t threads =
      std::min(limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA)) / 4 / (stack + kArenaBytes);
  return static_cast<int>(std::min<rlim_t>(std::max(jobs, 1), threads + 1));
}

}  // namespace

struct WorkerPool::Loop {
  absl::FunctionRef<void(size_t)> body;
  size_t count;
  size_t serial;
  size_t started = 0;
  size_t ended = 0;
  std::exception_ptr failure;
};

WorkerPool::WorkerPool(int jobs) {
  const auto work = [this] {
    PrepareThreadHeap();
    std::unique_lock lock(mutex_);
    while (!stopping_) {
      if (!RunOne(lock, 0)) AwaitChange(lock);
    }
  };
  try {
    for (int left = JobsWithinLimits(jobs) - 1; left > 0; --left) threads_.emplace_back(work);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the threads that started
                                        // will do.
  }
}

WorkerPool::~WorkerPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    Notify();
  }
  for (std::thread& thread : threads_) thread.join();
}

int WorkerPool::AvailableCores() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : static_cast<int>(std::thread::hardware_concurrency());
  return std::max(
      1, std::min(cores, CoresOfQuota("/sys/fs/cgroup", "/proc/self/cgroup").value_or(cores)));
}

void WorkerPool::Notify() {
  ++changes_;
  changed_.notify_all();
}

// A small input makes dozens of short loops, and waking a core that sleeps takes as long as they
// do.
void WorkerPool::AwaitChange(std::unique_lock<std::mutex>& lock) {
  constexpr auto kTimeAwake = std::chrono::milliseconds(1);
  constexpr size_t kMostAwake = 3;  // Such loops have no work for more.
  const size_t seen = changes_;
  const auto has_changed = [&] { return changes_ != seen; };
  if (idle_but_awake_ < kMostAwake) {
    ++idle_but_awake_;
    lock.unlock();
    const auto until = std::chrono::steady_clock::now() + kTimeAwake;
    while (!has_changed() && std::chrono::steady_clock::now() < until) std::this_thread::yield();
    lock.lock();
    --idle_but_awake_;
  }
  changed_.wait(lock, has_changed);
}

bool WorkerPool::RunOne(std::unique_lock<std::mutex>& lock, size_t oldest) {
  if (open_loops_.empty() || open_loops_.back()->serial < oldest) return false;
  Loop& loop = *open_loops_.back();
  const size_t index = loop.started++;
  if (loop.started == loop.count) open_loops_.pop_back();
  lock.unlock();
  std::exception_ptr failure;
  try {
    loop.body(index);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (failure) loop.failure = failure;
  if (++loop.ended == loop.count) Notify();
  return true;
}

void WorkerPool::ForEach(size_t count, absl::FunctionRef<void(size_t)> body) {
  if (count <= 1 || threads_.empty()) {
    for (size_t i = 0; i < count; ++i) body(i);
    return;
  }
  std::unique_lock lock(mutex_);
  Loop loop = {.body = body, .count = count, .serial = loops_begun_++};
  open_loops_.push_back(&loop);
  Notify();
  while (loop.ended < count) {
    if (!RunOne(lock, loop.serial)) AwaitChange(lock);
  }
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace tbforge
