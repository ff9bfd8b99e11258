// The slices of a load test's time that belong to one of two bots that are compared.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "engine/random.hpp"

namespace ghost::sim {

/// Time is cut into pairs of slices, and each bot has one slice of each pair. Which goes first is
/// random, so that nothing that the machine does periodically can favour one of them.
/// Times count from the end of the warm-up, and are negative during it.
class Slices {
 public:
  using Duration = std::chrono::nanoseconds;
  enum class Owner : std::uint8_t { bot, baseline };

  /// All time belongs to the one bot.
  Slices() = default;
  Slices(Duration length, std::uint64_t seed) : length_{length}, seed_{seed} {}

  /// The rest of the time.
  Slices of_baseline() const {
    Slices rest = *this;
    rest.owner_ = Owner::baseline;
    return rest;
  }

  bool alternate() const { return length_ > Duration{}; }
  bool are_baselines() const { return owner_ == Owner::baseline; }
  Duration length() const { return length_; }
  double share() const { return alternate() ? 0.5 : 1; }
  bool contain(Duration time) const { return real_time(own_time(time)) == time; }

  /// The reading at `time` of a clock that runs only during these slices.
  Duration own_time(Duration time) const {
    if (!alternate()) return time;
    const std::int64_t pair = floor_divide(time, 2 * length_);
    return pair * length_ + std::clamp(time - start_in(pair), Duration{}, length_);
  }

  /// The time within these slices at which that clock reads `own`.
  Duration real_time(Duration own) const {
    if (!alternate()) return own;
    const std::int64_t pair = floor_divide(own, length_);
    return start_in(pair) + own - pair * length_;
  }

 private:
  static std::int64_t floor_divide(Duration time, Duration unit) {
    return time / unit - (time % unit < Duration{} ? 1 : 0);
  }

  Duration start_in(std::int64_t pair) const {
    const auto first = static_cast<Owner>(mix(seed_, pair) % 2);
    return (2 * pair + (first == owner_ ? 0 : 1)) * length_;
  }

  Duration length_{};
  std::uint64_t seed_ = 0;
  Owner owner_ = Owner::bot;
};

}  // namespace ghost::sim
