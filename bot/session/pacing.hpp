// The bot's timing: the delay before it reconnects, and the margin that it leaves for network lag.
#pragma once

#include <algorithm>
#include <cmath>

#include "common/net/link.hpp"
#include "engine/random.hpp"

namespace ghost::bot {

using net::Duration;
using net::Time;

/// A delay that doubles with each failure. Jitter keeps bots from all reconnecting at once.
class Backoff {
 public:
  static constexpr Duration shortest = std::chrono::milliseconds{50};
  static constexpr Duration longest = std::chrono::seconds{10};

  explicit Backoff(std::uint64_t seed) : random_{seed} {}

  /// A random delay between half of the current ceiling and the ceiling.
  Duration next() {
    const auto wait = std::chrono::floor<Duration>(ceiling_ * (1 + random_.fraction()) / 2);
    ceiling_ = std::min(2 * ceiling_, longest);
    return wait;
  }
  void reset() { ceiling_ = shortest; }

 private:
  Random random_;
  Duration ceiling_ = shortest;
};

/// Estimates lag as the worst recent round trip. The estimate rises at once and halves each minute.
class LagEstimator {
 public:
  void observe(Duration round_trip, Time now) {
    if (round_trip <= peak_ && now - peak_time_ < std::chrono::seconds{1}) return;
    const double minutes = (now - peak_time_) / std::chrono::duration<double>{60};
    peak_ = std::max(round_trip, std::chrono::floor<Duration>(peak_ * std::exp2(-minutes)));
    peak_time_ = now;
  }

  Duration lag() const { return peak_; }

  /// How much of `time_left` can be spent so that the answer still arrives.
  Duration budget(Duration time_left) const {
    const Duration scheduling = std::min<Duration>(std::chrono::milliseconds{50}, time_left / 4);
    return std::max(Duration{}, time_left - peak_ * 3 / 2 - scheduling);
  }

 private:
  Duration peak_{};
  Time peak_time_;
};

}  // namespace ghost::bot
