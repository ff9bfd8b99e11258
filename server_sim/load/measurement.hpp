// The measurements of one stage of a load test, in memory that does not grow with its length.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "common/net/event_loop.hpp"
#include "server_sim/load/ramp.hpp"
#include "server_sim/stats/histogram.hpp"

namespace ghost::sim {

enum class RequestKind : std::uint8_t { move, challenge, cipher };
inline constexpr std::array<std::string_view, 3> request_kind_names{"move", "challenge", "cipher"};
std::optional<RequestKind> request_kind_named(std::string_view name);

enum class RequestOutcome : std::uint8_t { good, illegal, declined, timed_out };

/// In the end each request sent was either answered or timed out.
struct RequestCounts {
  std::uint64_t sent = 0;
  std::uint64_t answered = 0;
  std::uint64_t timed_out = 0;
  /// Among the answered: illegal moves and wrong readings, and cipher jobs left unsolved.
  std::uint64_t illegal = 0;
  std::uint64_t declined = 0;
  Histogram latency;  // of the answered, from when each was due
};

struct TimelinePoint {
  Duration end{};  // after the warm-up
  std::uint64_t answered = 0;
  std::uint64_t timed_out = 0;
  Duration p50{};
  Duration p99{};
  Duration max{};
};

struct SentRequest {
  RequestKind kind{};
  Time due;
  Time sent;
};

enum class Bottleneck { none, bot, generator };

class Measurement {
 public:
  Measurement(const Pace& pace, Time start);

  void note_sent(const SentRequest& request);
  void note_outcome(const SentRequest& request, RequestOutcome outcome, Time now);
  /// Adds time in which the load generator was working, or was late to start.
  void note_busy(Duration busy) { busy_ += busy; }
  /// The load generator planned to wake at `wanted`, and woke at `now`.
  void note_wake(Time wanted, Time now) {
    if (wanted < end_ && now >= end_) slept_through_end_ = end_ - wanted;
  }
  /// `until` is the end of the schedule, or earlier if the test was cut short.
  void close(Time until, std::uint64_t unsent);

  const Pace& pace() const { return pace_; }
  const RequestCounts& counts(RequestKind kind) const { return by_kind_[static_cast<int>(kind)]; }
  /// Of all kinds, or only of one.
  RequestCounts total(std::optional<RequestKind> only = {}) const;
  /// Reply times counted from when each request was sent, not from when it was due.
  const Histogram& service() const { return service_; }
  const std::vector<TimelinePoint>& timeline() const { return timeline_; }
  /// The time that each point of the timeline covers. A time with no outcome has no point.
  Duration point_length() const { return point_length_; }
  /// If slices alternate, the latencies of the requests that were due in each batch of consecutive
  /// pairs of them. A request that failed counts as taking an hour.
  const std::vector<Histogram>& by_batch() const { return by_batch_; }
  const std::optional<Ramp>& ramp() const { return ramp_; }
  /// The end of the warm-up.
  Time start() const { return start_; }
  std::size_t most_in_flight() const { return most_in_flight_; }

  /// The functions below require `close`.
  std::uint64_t unsent() const { return unsent_; }
  Duration elapsed() const { return end_ - start_; }
  bool was_cut_short() const { return elapsed() < pace_.duration; }
  double achieved_rate() const;
  /// For a ramp, as in Ramp.
  std::optional<double> fell_behind_at() const {
    return ramp_ ? ramp_->fell_behind_at(unsent_ > 0) : std::nullopt;
  }
  /// Why the rate was not held, if it was not.
  Bottleneck bottleneck() const;
  /// The latency that `percent` of all requests met. A request that failed or was never sent counts
  /// as infinitely slow.
  Duration strict_percentile(double percent, std::optional<RequestKind> only = {}) const;

 private:
  void note_in_batch(const SentRequest& request, RequestOutcome outcome, Time now);
  void end_point();

  Pace pace_;
  Time start_;
  Time end_;
  std::array<RequestCounts, request_kind_names.size()> by_kind_;
  Histogram service_;
  std::vector<Histogram> by_batch_;
  std::optional<Ramp> ramp_;
  std::optional<Time> first_answer_;
  std::uint64_t answered_in_time_ = 0;  // between the start and the end, whenever they were due
  std::uint64_t unsent_ = 0;
  std::size_t in_flight_ = 0;
  std::size_t most_in_flight_ = 0;
  Duration busy_{};
  Duration slept_through_end_{};

  Duration point_length_;
  Time point_end_;
  RequestCounts point_;
  std::vector<TimelinePoint> timeline_;
};

/// Measures the floor, the least latency that the machine allows, with a bare TCP echo on loopback.
/// Uses the load test's rate, message sizes and ways of waiting. Throws std::system_error.
Histogram measure_floor(const Pace& pace, MessageSizes sizes, net::Waiting generator,
                        net::Waiting bot);

}  // namespace ghost::sim
