#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <initializer_list>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"

namespace tbforge {

// Runs loops on at most `jobs` threads, the caller's among them.
class WorkerPool {
 public:
  explicit WorkerPool(int jobs);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  // The number of cores that this process may run on, within its container's quota.
  static int AvailableCores();

  int jobs() const { return static_cast<int>(threads_.size()) + 1; }

  // Calls body(0) to body(count - 1), starting them in order, and returns when all have ended.
  // If one runs out of memory, std::bad_alloc reaches the caller after that.
  // A body may run a loop of its own. Free threads prefer the newest loop, so that work already
  // begun, and its memory, is finished before more is started.
  void ForEach(size_t count, absl::FunctionRef<void(size_t)> body);

  // Calls body(begin, end) for ranges of at most `batch_size` that together cover 0 to `count`.
  void ForEachBatch(size_t count, size_t batch_size, absl::FunctionRef<void(size_t, size_t)> body) {
    ForEach((count + batch_size - 1) / batch_size, [&](size_t batch) {
      body(batch * batch_size, std::min((batch + 1) * batch_size, count));
    });
  }

  // Calls each task, as a loop over them would. One that cannot share its work should come first.
  void Run(std::initializer_list<absl::FunctionRef<void()>> tasks) {
    ForEach(tasks.size(), [&](size_t i) { tasks.begin()[i](); });
  }

  // Like ForEach, but calls body(state, index) with a State that no other thread uses meanwhile.
  // Returns the states. Which of them saw which index differs from run to run.
  template <typename State, typename Body>
  std::vector<State> Accumulate(size_t count, const State& initial, Body body) {
    std::vector<State> states(std::min(count, threads_.size() + 1));
    std::atomic<size_t> next = 0;
    ForEach(states.size(), [&](size_t worker) {
      State state = initial;  // Local, so that no two threads write to one cache line.
      for (size_t index = next++; index < count; index = next++) body(state, index);
      states[worker] = std::move(state);
    });
    return states;
  }

 private:
  struct Loop;

  // Runs one index of the newest open loop that is no older than `oldest`, if there is one.
  bool RunOne(std::unique_lock<std::mutex>& lock, size_t oldest);

  void Notify();
  void AwaitChange(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::atomic<size_t> changes_ = 0;
  std::condition_variable changed_;
  std::vector<Loop*> open_loops_;  // Those with indices left to start, oldest first.
  size_t loops_begun_ = 0;
  size_t idle_but_awake_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace tbforge
