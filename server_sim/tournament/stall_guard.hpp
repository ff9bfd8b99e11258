// Keeps a stall of the server from costing the bots their time.
#pragma once

#include <algorithm>

#include "common/net/link.hpp"

namespace ghost::sim {

/// After a stall, replies that arrived in time may be unread, so timeouts wait for a moment.
class StallGuard {
 public:
  /// Whether `deadline`, the earliest, may be enforced now.
  bool allows_timeouts(net::Time deadline, net::Time now) {
    constexpr std::chrono::milliseconds stall_time{50};
    if (deadline < now - stall_time && catching_up_until_ < now - 10 * stall_time) {
      catching_up_until_ = now + stall_time;
    }
    return now >= catching_up_until_;
  }
  net::Time wake_for(net::Time deadline) const { return std::max(deadline, catching_up_until_); }

 private:
  net::Time catching_up_until_;
};

}  // namespace ghost::sim
