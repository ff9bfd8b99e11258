// When the requests of a load test are due.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "common/net/link.hpp"
#include "server_sim/load/slices.hpp"

namespace ghost::sim {

using net::Duration;
using net::Time;
using Seconds = std::chrono::duration<double>;

enum class Arrivals : std::uint8_t { even, poisson };

struct Pace {
  double rate = 0;              // requests a second; 0 sends the next as each reply comes
  std::size_t concurrency = 1;  // the most requests that await a reply
  Duration warm_up{};
  Duration duration{};
  Slices slices;          // requests are due only in these, at the full rate
  double final_rate = 0;  // of a ramp, which starts at `rate`; 0 for none
  Arrivals arrivals = Arrivals::even;
  std::uint64_t seed = 0;  // for the gaps between random arrivals

  bool is_ramp() const { return final_rate > 0; }
  /// In these three, times are on the slices' own clock, and are negative in the warm-up.
  double rate_at(Seconds time) const { return rate + slope() * std::max(time.count(), 0.0); }
  /// How many requests are due from the end of the warm-up until `time`, on average.
  double expected_until(Seconds time) const { return time.count() * (rate + rate_at(time)) / 2; }
  Seconds time_when_expected(double requests) const {
    return Seconds{2 * requests /
                   (rate + std::sqrt(rate * rate + 2 * slope() * std::max(requests, 0.0)))};
  }
  double slope() const { return is_ramp() ? (final_rate - rate) / Seconds{duration}.count() : 0; }

  /// If slices alternate, `duration` holds this many pairs of them exactly.
  std::int64_t pairs() const { return duration / (2 * slices.length()); }
};

class RequestLog;

struct LoadSettings {
  Pace pace;
  /// Shares of the requests; moves are the rest.
  double challenges = 0.05;
  double ciphers = 0;
  Duration move_time = std::chrono::seconds{5};
  /// If not zero, stages at other rates follow the first, to find the highest with this p99.
  Duration sweep_p99{};
  std::uint64_t seed = 0;
  /// If set, a first stage finds a rate that the bots can hold, and that is at least this.
  std::optional<double> least_found_rate;
  /// Is given each counted request.
  RequestLog* requests = nullptr;
};

/// The mean bytes on the wire for each request, including the matches' other messages.
struct MessageSizes {
  std::size_t request = 1;
  std::size_t reply = 1;
};

/// At a fixed rate the schedule never shifts: a request that is sent late keeps its due time.
class Pacer {
 public:
  Pacer(const Pace& pace, Time start)
      : pace_{pace},
        random_{pace.seed},
        measured_from_{start + pace.warm_up},
        first_{pace.expected_until(pace.slices.own_time(-pace.warm_up))},
        end_{measured_from_ + pace.duration} {}

  Time measured_from() const { return measured_from_; }
  Time end() const { return end_; }

  /// When the next request is due, or never once the schedule is over.
  Time next_due(Time now) {
    // What the warm-up left unsent is dropped, or an overload would leave nothing to measure.
    if (now >= measured_from_) taken_ = std::max(taken_, due_in_warm_up_);
    const Duration own =
        pace_.rate > 0 ? std::chrono::round<Duration>(pace_.time_when_expected(first_ + taken_))
                       : pace_.slices.own_time(now - measured_from_);
    const Time due = measured_from_ + pace_.slices.real_time(own);
    return due < end_ && now < end_ + end_tolerance ? due : net::never;
  }
  void take() { taken_ += pace_.arrivals == Arrivals::even ? 1 : -std::log1p(-random_.fraction()); }

  /// Of the requests that were due between the warm-up and `until`, those that have not been taken.
  std::uint64_t missed(Time until) const {
    const double sent_or_dropped = std::max(taken_, due_in_warm_up_);
    return static_cast<std::uint64_t>(
        std::max(0.0, std::ceil(expected_before(until) - sent_or_dropped)));
  }

 private:
  /// Timers always fire a little late, so the last requests may be sent this long after the end.
  static constexpr Duration end_tolerance = std::chrono::milliseconds{50};

  double expected_before(Time time) const {
    return pace_.expected_until(pace_.slices.own_time(time - measured_from_)) - first_ - 1e-6;
  }

  Pace pace_;
  Random random_;
  Time measured_from_;
  double first_;  // minus the requests of the warm-up
  Time end_;
  double due_in_warm_up_ = std::ceil(expected_before(measured_from_));
  double taken_ = 0;  // the sum of the gaps so far, each of which is 1 on average
};

}  // namespace ghost::sim
