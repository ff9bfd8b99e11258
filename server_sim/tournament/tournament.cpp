#include "server_sim/tournament/tournament.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;

Tournament::Tournament(const TournamentPlan& plan, const Game& game, const CipherJobSet& jobs,
                       RunSettings run_settings, std::span<Client* const> clients,
                       Recorder& recorder, const cli::Log& log)
    : log_{&log},
      concurrency_{run_settings.concurrency},
      context_{plan, Schedule{plan}, clients, {clients.size(), run_settings.policy}, recorder},
      matchmaker_{context_},
      matches_{context_, game, run_settings.max_thinking,
               [this](BotId bot) { matchmaker_.reconsider(bot); }},
      ciphers_{context_, jobs} {}

void Tournament::on_ready(Client& client, Time now) {
  context_.attendance.arrive(client.id, now);
  if (client.is_person) matches_.set_remote(client.id);
  matches_.resend_matches(client.id, now);
  ciphers_.attend_to(client.id, now);
  matchmaker_.reconsider(client.id);
}

void Tournament::on_absent(Client& client, Time now) {
  context_.attendance.depart(client.id, now);
  matches_.on_absent(client.id);
}

void Tournament::expect(BotId bot, bool is_on_this_machine) {
  context_.attendance.excuse(bot);
  if (!is_on_this_machine) matches_.set_remote(bot);
}

void Tournament::on_crash(BotId bot, Time now) {
  context_.attendance.excuse(bot);
  matches_.forfeit_open_requests(bot, now);
  has_more_to_start_ = true;
}

void Tournament::on_idle(Time now) {
  // Clocks count from `now`, so one event must not spend long on starting matches.
  constexpr int starts_per_event = 256;
  int starts = 0;
  for (; starts < starts_per_event && matches_.size() < concurrency_; ++starts) {
    const Fixture* fixture = matchmaker_.next();
    if (fixture == nullptr) break;
    matches_.start(*fixture, now);
  }
  has_more_to_start_ = starts == starts_per_event;
  matches_.send_queued(now);
  // A job's candidates would reveal words of a private dictionary, so they wait until last.
  if (context_.plan.rules.disclosure == Disclosure::open || matches_are_over()) ciphers_.open(now);
}

void Tournament::on_time(Time now) {
  // If the server itself stalled, replies that arrived in time may be unread, so delay timeouts.
  constexpr Duration stall_time = 50ms;
  if (next_deadline() < now - stall_time && catching_up_until_ < now - 10 * stall_time) {
    catching_up_until_ = now + stall_time;
  }
  if (now >= catching_up_until_) {
    matches_.on_time(now);
    ciphers_.on_time(now);
    while (const auto bot = context_.attendance.overdue(now)) give_up_on(*bot, now);
  }
  on_idle(now);
}

Time Tournament::next_wake() const {
  return has_more_to_start_ ? Time{} : std::max(next_deadline(), catching_up_until_);
}

void Tournament::give_up_on(BotId bot, Time now) {
  if (context_.attendance[bot] != Presence::away) return;
  log_->warning("{} is gone, and forfeits its turns until it is back", context_.client(bot).name);
  context_.attendance.give_up_on(bot);
  matches_.stop_waiting_for(bot, now);
  ciphers_.attend_to(bot, now);
  matchmaker_.reconsider(bot);
  has_more_to_start_ = true;
}

Time Tournament::next_deadline() const {
  return std::min({matches_.next_wake(), ciphers_.next_wake(), context_.attendance.next_wake()});
}

}  // namespace ghost::sim
