// A value that is worked out when it is first asked for, by whichever thread asks.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace ghost {

template <class Value>
class Lazy {
 public:
  const Value& get(const auto& make) const {
    if (!ready_.load(std::memory_order_acquire)) [[unlikely]] {
      const std::scoped_lock lock{making_};
      if (!value_) value_.emplace(make());
      ready_.store(true, std::memory_order_release);
    }
    return *value_;  // NOLINT(bugprone-unchecked-optional-access): `ready_` says that it is there
  }

 private:
  mutable std::atomic<bool> ready_ = false;
  mutable std::mutex making_;
  mutable std::optional<Value> value_;
};

}  // namespace ghost
