#include "server_sim/load/measurement.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;

Measurement::Measurement(const Pace& pace, Time start)
    : pace_{pace},
      start_{start + pace.warm_up},
      end_{start_ + pace.duration},
      point_length_{std::max<Duration>(100ms, pace.duration / 500)},
      point_end_{start_ + point_length_} {}

void Measurement::note_sent(const SentRequest& request) {
  most_in_flight_ = std::max(most_in_flight_, ++in_flight_);
  if (request.due >= start_) ++by_kind_[static_cast<int>(request.kind)].sent;
}

void Measurement::note_outcome(const SentRequest& request, RequestOutcome outcome, Time now) {
  --in_flight_;
  if (outcome != RequestOutcome::timed_out) {
    if (!first_answer_) first_answer_ = now;
    if (now >= start_ && now < end_) ++answered_in_time_;
  }
  if (request.due < start_) return;
  if (now >= point_end_ && point_end_ < end_) {
    end_point();
    point_end_ += (now - point_end_) / point_length_ * point_length_ + point_length_;
  }
  RequestCounts& counts = by_kind_[static_cast<int>(request.kind)];
  if (outcome == RequestOutcome::timed_out) {
    ++counts.timed_out;
    ++point_.timed_out;
    return;
  }
  ++counts.answered;
  if (outcome == RequestOutcome::illegal) ++counts.illegal;
  if (outcome == RequestOutcome::declined) ++counts.declined;
  counts.latency.record(now - request.due);
  point_.latency.record(now - request.due);
  service_.record(now - request.sent);
}

void Measurement::close(Time until, std::uint64_t unsent) {
  end_ = std::max(start_, until);
  unsent_ = unsent;
  end_point();
}

RequestCounts Measurement::total() const {
  RequestCounts total;
  for (const RequestCounts& counts : by_kind_) {
    total.sent += counts.sent;
    total.answered += counts.answered;
    total.timed_out += counts.timed_out;
    total.illegal += counts.illegal;
    total.declined += counts.declined;
    total.latency.merge(counts.latency);
  }
  return total;
}

double Measurement::achieved_rate() const {
  const bool was_held = pace_.rate > 0 && bottleneck() == Bottleneck::none;
  const std::uint64_t answered = was_held ? total().answered : answered_in_time_;
  return elapsed() > 0s ? static_cast<double>(answered) / Seconds{elapsed()}.count() : 0;
}

Bottleneck Measurement::bottleneck() const {
  // If replies take longer than the warm-up, none arrives at first. That time is not counted.
  const Duration counted = end_ - std::max(start_, first_answer_.value_or(start_));
  const auto due_in = [this](Duration time) { return pace_.rate * Seconds{time}.count(); };
  constexpr double tolerance = 0.03;
  const double unanswered = due_in(counted) - static_cast<double>(answered_in_time_);
  const auto unsent = static_cast<double>(unsent_);
  if (unanswered <= 1 + tolerance * due_in(counted) &&
      unsent <= 1 + tolerance * due_in(elapsed())) {
    return Bottleneck::none;
  }
  // System calls take up to a quarter of the generator's time, and `busy_` does not include them.
  const bool was_overworked = busy_ > (pace_.warm_up + elapsed()) * 3 / 4;
  // The generator catches up after a stall, unless the stall lasts past the end of the schedule.
  const bool was_stalled = due_in(slept_through_end_) > std::max(unanswered, unsent) / 2;
  return was_overworked || was_stalled ? Bottleneck::generator : Bottleneck::bot;
}

Duration Measurement::strict_percentile(double percent) const {
  const RequestCounts all = total();
  const double needed = percent / 100 * static_cast<double>(all.sent + unsent_);
  const auto good = static_cast<double>(all.answered - all.illegal - all.declined);
  if (good == 0 || needed > good) return Duration::max();
  return all.latency.percentile(100 * (needed / good));
}

void Measurement::end_point() {
  const Histogram& latency = point_.latency;
  if (latency.count() + point_.timed_out == 0) return;
  timeline_.push_back({point_end_ - start_, latency.count(), point_.timed_out,
                       latency.percentile(50), latency.percentile(99), latency.max()});
  point_ = {};
}

}  // namespace ghost::sim
