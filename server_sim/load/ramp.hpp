// Latency against rate in a test whose rate rises, and the rate at which the bot fell behind.
#pragma once

#include <optional>
#include <vector>

#include "server_sim/load/pace.hpp"
#include "server_sim/stats/histogram.hpp"

namespace ghost::sim {

/// One of the equal parts into which a ramp's time is cut.
struct RampStep {
  double rate = 0;  // at its middle
  /// Of the requests that were due in it.
  std::uint64_t sent = 0;
  std::uint64_t timed_out = 0;
  Histogram latency;
  std::uint64_t replies = 0;  // that came in it, whenever they were due
};

class Ramp {
 public:
  static constexpr std::size_t step_count = 20;

  explicit Ramp(const Pace& pace) : pace_{pace}, steps_(step_count) {
    for (std::size_t step = 0; step < step_count; ++step) {
      steps_[step].rate = pace.rate_at(step_length() * (static_cast<double>(step) + 0.5));
    }
  }

  /// For a time within the measurement.
  RampStep& step_at(Duration time) {
    return steps_[std::min<std::size_t>(time * step_count / pace_.duration, step_count - 1)];
  }
  /// Drops the steps that a test which was cut short did not finish.
  void close(Duration elapsed) { steps_.resize(elapsed * step_count / pace_.duration); }

  const std::vector<RampStep>& steps() const { return steps_; }
  double achieved_rate(const RampStep& step) const {
    return static_cast<double>(step.replies) / step_length().count();
  }

  /// The rate from which on fewer replies came than requests were due. None if it kept up at the
  /// end.
  std::optional<double> fell_behind_at(bool has_unsent) const {
    const auto shortfall = [&](const RampStep& step) {
      const double due =
          has_unsent ? step.rate * step_length().count() : static_cast<double>(step.sent);
      return 0.98 * due - static_cast<double>(step.replies);
    };
    auto first = steps_.end();
    double backlog = 0;
    while (first != steps_.begin() && shortfall(first[-1]) > 0) backlog += shortfall(*--first);
    constexpr double by_chance = 10;
    if (backlog <= by_chance) return std::nullopt;
    // A bot that is at its limit answers at just that rate.
    const double rise = pace_.slope() * step_length().count();
    const double last_held = first == steps_.begin() ? 0 : achieved_rate(first[-1]);
    return std::min(std::max(achieved_rate(*first), last_held), first->rate + rise / 2);
  }

 private:
  Seconds step_length() const { return Seconds{pace_.duration} / step_count; }

  Pace pace_;
  std::vector<RampStep> steps_;
};

}  // namespace ghost::sim
