#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

namespace tbforge {

// A value that is made when it is first read, by any thread. Copies share it.
template <typename T>
class Lazy {
 public:
  Lazy(T value = {}) : state_(std::make_shared<State>(nullptr, std::move(value), true)) {}
  explicit Lazy(std::function<T()> make) : state_(std::make_shared<State>(std::move(make))) {}

  const T& operator*() const {
    if (!state_->is_made.load(std::memory_order_acquire)) {
      std::call_once(state_->once, [this] {
        state_->value = state_->make();
        state_->is_made.store(true, std::memory_order_release);
      });
    }
    return state_->value;
  }
  const T* operator->() const { return &**this; }

  bool operator==(const Lazy& other) const { return **this == *other; }

 private:
  struct State {
    explicit State(std::function<T()> make, T value = {}, bool is_made = false)
        : make(std::move(make)), value(std::move(value)), is_made(is_made) {}

    std::function<T()> make;
    T value;
    std::atomic<bool> is_made;  // Asking `once` each time would be slower.
    std::once_flag once;
  };

  std::shared_ptr<State> state_;
};

}  // namespace tbforge
