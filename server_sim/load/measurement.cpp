#include "server_sim/load/measurement.hpp"

#include "server_sim/stats/percentile_ratio.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;

std::optional<RequestKind> request_kind_named(std::string_view name) {
  const auto* const found = std::ranges::find(request_kind_names, name);
  if (found == request_kind_names.end()) return std::nullopt;
  return static_cast<RequestKind>(found - request_kind_names.begin());
}

Measurement::Measurement(const Pace& pace, Time start)
    : pace_{pace},
      start_{start + pace.warm_up},
      end_{start_ + pace.duration},
      point_length_{std::max<Duration>(100ms, pace.duration / 500)},
      point_end_{start_ + point_length_} {
  if (pace.slices.alternate()) by_batch_.resize(batch_count);
  if (pace.is_ramp()) ramp_.emplace(pace);
}

void Measurement::note_sent(const SentRequest& request) {
  most_in_flight_ = std::max(most_in_flight_, ++in_flight_);
  if (request.due < start_) return;
  ++by_kind_[static_cast<int>(request.kind)].sent;
  if (ramp_) ++ramp_->step_at(request.due - start_).sent;
}

void Measurement::note_outcome(const SentRequest& request, RequestOutcome outcome, Time now) {
  --in_flight_;
  if (outcome != RequestOutcome::timed_out) {
    if (!first_answer_) first_answer_ = now;
    // Without a schedule, replies in the other bot's slices would overstate the rate.
    const bool is_in_time =
        now >= start_ && now < end_ && (pace_.rate > 0 || pace_.slices.contain(now - start_));
    if (is_in_time) ++answered_in_time_;
    if (is_in_time && ramp_) ++ramp_->step_at(now - start_).replies;
  }
  if (request.due < start_) return;
  if (pace_.slices.alternate()) note_in_batch(request, outcome, now);
  if (now >= point_end_ && point_end_ < end_) {
    end_point();
    point_end_ += (now - point_end_) / point_length_ * point_length_ + point_length_;
  }
  RequestCounts& counts = by_kind_[static_cast<int>(request.kind)];
  if (outcome == RequestOutcome::timed_out) {
    ++counts.timed_out;
    ++point_.timed_out;
    if (ramp_) ++ramp_->step_at(request.due - start_).timed_out;
    return;
  }
  ++counts.answered;
  if (outcome == RequestOutcome::illegal) ++counts.illegal;
  if (outcome == RequestOutcome::declined) ++counts.declined;
  counts.latency.record(now - request.due);
  point_.latency.record(now - request.due);
  if (ramp_) ramp_->step_at(request.due - start_).latency.record(now - request.due);
  service_.record(now - request.sent);
}

void Measurement::note_in_batch(const SentRequest& request, RequestOutcome outcome, Time now) {
  const std::int64_t pair = (request.due - start_) / (2 * pace_.slices.length());
  by_batch_[pair * batch_count / pace_.pairs()].record(
      outcome == RequestOutcome::good ? now - request.due : 1h);
}

void Measurement::close(Time until, std::uint64_t unsent) {
  end_ = std::max(start_, until);
  unsent_ = unsent;
  if (ramp_) ramp_->close(elapsed());
  end_point();
}

RequestCounts Measurement::total(std::optional<RequestKind> only) const {
  if (only) return counts(*only);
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
  const Seconds own = pace_.slices.own_time(elapsed());
  return own > 0s ? static_cast<double>(answered) / own.count() : 0;
}

Bottleneck Measurement::bottleneck() const {
  // If replies take longer than the warm-up, none arrives at first. That time is not counted.
  const Duration counted = end_ - std::max(start_, first_answer_.value_or(start_));
  const auto expected_until = [this](Duration time) {
    return pace_.expected_until(pace_.slices.own_time(time));
  };
  // Random arrivals are more or fewer than expected.
  const double luck =
      pace_.arrivals == Arrivals::even
          ? 1
          : static_cast<double>(total().sent + unsent_) / std::max(expected_until(elapsed()), 1.0);
  const auto due_in_last = [&](Duration time) {
    return luck * (expected_until(elapsed()) - expected_until(elapsed() - time));
  };
  constexpr double tolerance = 0.03;
  const double unanswered = due_in_last(counted) - static_cast<double>(answered_in_time_);
  const auto unsent = static_cast<double>(unsent_);
  if (unanswered <= 1 + tolerance * due_in_last(counted) &&
      unsent <= 1 + tolerance * due_in_last(elapsed()) && !fell_behind_at()) {
    return Bottleneck::none;
  }
  // System calls take up to a quarter of the generator's time, and `busy_` does not include them.
  const bool was_overworked = busy_ > (pace_.warm_up + elapsed()) * pace_.slices.share() * 3 / 4;
  // The generator catches up after a stall, unless the stall lasts past the end of the schedule.
  const bool was_stalled = due_in_last(slept_through_end_) > std::max(unanswered, unsent) / 2;
  return was_overworked || was_stalled ? Bottleneck::generator : Bottleneck::bot;
}

Duration Measurement::strict_percentile(double percent, std::optional<RequestKind> only) const {
  const RequestCounts all = total(only);
  if (all.sent == 0) return Duration::max();
  // A request that was never sent has no kind, so each kind takes its share of those.
  const double share = static_cast<double>(all.sent) / static_cast<double>(total().sent);
  const double needed =
      percent / 100 * (static_cast<double>(all.sent) + share * static_cast<double>(unsent_));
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
