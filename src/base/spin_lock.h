#pragma once

#include <atomic>
#include <thread>

namespace tbforge {

// For what is held for less time than it takes to put a thread to sleep.
class SpinLock {
 public:
  void lock() {
    while (is_held_.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
  }
  void unlock() { is_held_.clear(std::memory_order_release); }

 private:
  std::atomic_flag is_held_;
};

}  // namespace tbforge
