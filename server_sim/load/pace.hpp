// When the requests of a load test are due.
#pragma once

#include <cmath>
#include <cstdint>

#include "common/net/link.hpp"
#include "server_sim/load/slices.hpp"

namespace ghost::sim {

using net::Duration;
using net::Time;
using Seconds = std::chrono::duration<double>;

struct Pace {
  double rate = 0;              // requests a second; 0 sends the next as each reply comes
  std::size_t concurrency = 1;  // the most requests that await a reply
  Duration warm_up{};
  Duration duration{};
  Slices slices;  // requests are due only in these, at the full rate

  /// If slices alternate, `duration` holds this many pairs of them exactly.
  std::int64_t pairs() const { return duration / (2 * slices.length()); }
};

struct LoadSettings {
  Pace pace;
  /// Shares of the requests; moves are the rest.
  double challenges = 0.05;
  double ciphers = 0;
  Duration move_time = std::chrono::seconds{5};
  /// If not zero, stages at other rates follow the first, to find the highest with this p99.
  Duration sweep_p99{};
  std::uint64_t seed = 0;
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
      : rate_{pace.rate},
        slices_{pace.slices},
        measured_from_{start + pace.warm_up},
        own_start_{slices_.own_time(-pace.warm_up)},
        end_{measured_from_ + pace.duration} {}

  Time measured_from() const { return measured_from_; }
  Time end() const { return end_; }

  /// When the next request is due, or never once the schedule is over.
  Time next_due(Time now) {
    // What the warm-up left unsent is dropped, or an overload would leave nothing to measure.
    if (now >= measured_from_) taken_ = std::max(taken_, due_in_warm_up_);
    const Duration own = rate_ > 0
                             ? own_start_ + std::chrono::round<Duration>(Seconds{taken_ / rate_})
                             : slices_.own_time(now - measured_from_);
    const Time due = measured_from_ + slices_.real_time(own);
    return due < end_ && now < end_ + end_tolerance ? due : net::never;
  }
  void take() { ++taken_; }

  /// Of the requests that were due between the warm-up and `until`, those that have not been taken.
  std::uint64_t missed(Time until) const {
    const double sent_or_dropped = std::max(taken_, due_in_warm_up_);
    return static_cast<std::uint64_t>(std::max(0.0, due_before(until) - sent_or_dropped));
  }

 private:
  /// Timers always fire a little late, so the last requests may be sent this long after the end.
  static constexpr Duration end_tolerance = std::chrono::milliseconds{50};

  double due_before(Time time) const {
    const Duration own = slices_.own_time(time - measured_from_);
    return std::ceil(Seconds{own - own_start_}.count() * rate_ - 1e-6);
  }

  double rate_;
  Slices slices_;
  Time measured_from_;
  Duration own_start_;
  Time end_;
  double due_in_warm_up_ = due_before(measured_from_);
  double taken_ = 0;
};

}  // namespace ghost::sim
