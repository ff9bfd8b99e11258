#include "server_sim/tournament/tournament.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;

Tournament::Tournament(const Plan& plan, const Game& game, const JobBook& jobs, Conduct conduct,
                       std::span<Guest* const> guests, Recorder& recorder, const cli::Log& log)
    : log_{&log},
      concurrency_{conduct.concurrency},
      field_{plan, Schedule{plan}, guests, {guests.size(), conduct.patience}, recorder},
      matchmaker_{field_},
      hall_{field_, game, [this](BotId bot) { matchmaker_.reconsider(bot); }},
      exam_{field_, jobs} {}

void Tournament::on_ready(Guest& guest, Time now) {
  field_.attendance.arrive(guest.id, now);
  hall_.retell(guest.id, now);
  exam_.attend_to(guest.id, now);
  matchmaker_.reconsider(guest.id);
}

void Tournament::on_lull(Time now) {
  // Clocks count from `now`, so one event must not spend long on starting matches.
  constexpr int starts_per_event = 256;
  int starts = 0;
  for (; starts < starts_per_event && hall_.size() < concurrency_; ++starts) {
    const Fixture* fixture = matchmaker_.next();
    if (fixture == nullptr) break;
    hall_.start(*fixture, now);
  }
  has_more_to_start_ = starts == starts_per_event;
  // A job's candidates are words of the referee's, which a private dictionary must not give away.
  if (field_.plan.rules.disclosure == Disclosure::open || matches_are_over()) exam_.open(now);
}

void Tournament::on_time(Time now) {
  // If the server itself was held up, replies that came in time may still be unread.
  constexpr Duration hiccup = 50ms;
  if (next_deadline() < now - hiccup && catching_up_until_ < now - 10 * hiccup) {
    catching_up_until_ = now + hiccup;
  }
  if (now >= catching_up_until_) {
    hall_.on_time(now);
    exam_.on_time(now);
    while (const auto bot = field_.attendance.overdue(now)) give_up_on(*bot, now);
  }
  on_lull(now);
}

Time Tournament::next_wake() const {
  return has_more_to_start_ ? Time{} : std::max(next_deadline(), catching_up_until_);
}

void Tournament::give_up_on(BotId bot, Time now) {
  if (field_.attendance[bot] != Presence::away) return;
  log_->warning("{} is gone, and forfeits its turns until it is back", field_.guest(bot).name);
  field_.attendance.give_up_on(bot);
  hall_.stop_waiting_for(bot, now);
  exam_.attend_to(bot, now);
  matchmaker_.reconsider(bot);
  has_more_to_start_ = true;
}

Time Tournament::next_deadline() const {
  return std::min({hall_.next_wake(), exam_.next_wake(), field_.attendance.next_wake()});
}

}  // namespace ghost::sim
