// A clock that stands still while this process does, so that nobody is blamed for such a pause.
#pragma once

#include <algorithm>
#include <atomic>
#include <utility>

#include "common/net/link.hpp"

namespace ghost::net {

/// It must be shown the real time at least once every `tick`. Any longer gap was a pause.
class PauseFreeClock {
 public:
  static constexpr Duration tick = std::chrono::milliseconds{50};
  static constexpr Duration shortest_pause = std::chrono::milliseconds{200};

  /// After a pause, peers get as long again to resume, but at most `longest_recovery`.
  void start(Time real, Duration longest_recovery) {
    last_seen_ = real;
    longest_recovery_ = longest_recovery;
  }

  /// Returns the time on this clock. Until `start`, that is the real time.
  Time observe(Time real) {
    if (last_seen_ == never) return real;
    const Duration gap = real - std::exchange(last_seen_, real);
    if (gap >= shortest_pause) {
      paused_ = paused_.load() + gap;
      recovered_at_ = std::max(recovered_at_, real + std::min(gap, longest_recovery_));
    }
    return from_real(real);
  }

  /// Any thread may call this one.
  Time from_real(Time real) const { return real - paused_.load(); }
  /// When to act on a deadline of this clock.
  Time to_real(Time deadline) const {
    return deadline == never ? never : std::max(deadline + paused_.load(), recovered_at_);
  }
  bool is_recovering(Time real) const { return real < recovered_at_; }

 private:
  Time last_seen_ = never;
  Time recovered_at_ = Time::min();
  Duration longest_recovery_{};
  std::atomic<Duration> paused_{};
};

}  // namespace ghost::net
