// Spaces the deals of settled bots, so that a ladder that has little to learn plays little.
#pragma once

#include <algorithm>

#include "common/net/link.hpp"

namespace ghost::sim {

class DealRateLimiter {
 public:
  DealRateLimiter(double matches_a_minute, int deal_size)
      : gap_{std::chrono::ceil<net::Duration>(std::chrono::minutes{deal_size} / matches_a_minute)} {
  }

  /// When a settled bot may next start a deal.
  net::Time due() const { return due_; }
  /// One that has just arrived may start its deal up to a minute early. Later deals make up for it.
  bool allows(bool has_just_arrived, net::Time now) const {
    return due_ <= now + std::chrono::minutes{has_just_arrived ? 1 : 0};
  }
  void count_deal(net::Time now) { due_ = std::max(due_, now) + gap_; }

 private:
  net::Duration gap_;
  net::Time due_ = net::Time::min();
};

}  // namespace ghost::sim
