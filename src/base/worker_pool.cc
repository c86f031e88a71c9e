#include "base/worker_pool.h"

#include <sched.h>

#include <algorithm>
#include <exception>
#include <system_error>

#include "base/cpu_quota.h"

namespace tbforge {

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
    std::unique_lock lock(mutex_);
    while (!stopping_) {
      if (!RunOne(lock, 0)) changed_.wait(lock);
    }
  };
  try {
    for (int i = 1; i < jobs; ++i) threads_.emplace_back(work);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the threads that started
                                        // will do.
  }
}

WorkerPool::~WorkerPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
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
  if (++loop.ended == loop.count) changed_.notify_all();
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
  changed_.notify_all();
  while (loop.ended < count) {
    if (!RunOne(lock, loop.serial)) changed_.wait(lock);
  }
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace tbforge
