// Decides whether to poll a little longer for the next message before going to sleep.
#pragma once

#include <algorithm>

#include "common/net/link.hpp"

namespace ghost::net {

/// Waking up is half of a round trip on one machine, so a message that comes at once is worth
/// polling for. Each wait in vain doubles the number of messages before the next try, so a peer
/// that is slow or far away costs next to nothing.
class AdaptivePolling {
 public:
  static constexpr Duration longest = std::chrono::microseconds{100};
  static constexpr int longest_pause = 1023;

  /// A message has been dealt with.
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
