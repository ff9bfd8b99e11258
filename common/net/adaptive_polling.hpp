// Decides whether to poll a little longer for the next message before going to sleep.
#pragma once

#include <algorithm>

#include "common/net/link.hpp"

namespace ghost::net {

/// Waking a thread takes half of a round trip on one machine, so polling pays if the next message
/// comes soon. Each poll that times out doubles the number of messages before the next attempt, so
/// a slow or distant peer costs almost nothing.
class AdaptivePolling {
 public:
  static constexpr Duration longest = std::chrono::microseconds{100};
  static constexpr int longest_pause = 1023;

  /// Call after handling a message.
  void restart(Time now) {
    if (is_on_) pause_ /= 2;
    is_on_ = to_skip_ == 0;
    to_skip_ = std::max(to_skip_ - 1, 0);
    until_ = now + longest;
  }

  bool goes_on(Time now) {
    if (is_on_ && now >= until_) {
      is_on_ = false;
      to_skip_ = pause_ = std::min(2 * pause_ + 1, longest_pause);
    }
    return is_on_;
  }

 private:
  Time until_;
  bool is_on_ = false;
  int pause_ = 0;
  int to_skip_ = 0;
};

}  // namespace ghost::net
