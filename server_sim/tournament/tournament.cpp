#include "server_sim/tournament/tournament.hpp"

namespace ghost::sim {

Tournament::Tournament(const TournamentPlan& plan, const Game& game, const CipherJobSet& jobs,
                       RunSettings run_settings, std::span<Client* const> clients,
                       Recorder& recorder, const cli::Log& log)
    : plan_{&plan},
      recorder_{&recorder},
      concurrency_{run_settings.concurrency},
      schedule_{plan},
      matches_{
          plan,  game, schedule_.seeds(), clients, {run_settings.policy, run_settings.max_thinking},
          *this, log},
      matchmaker_{schedule_, clients.size(), matches_, recorder},
      ciphers_{plan, jobs, matches_, recorder} {}

void Tournament::on_ready(Client& client, Time now) {
  matches_.on_ready(client, now);
  on_presence_change(client, now);
}

void Tournament::on_presence_change(const Client& client, Time now) {
  if (client.original == nullptr) ciphers_.attend_to(client.id, now);
  matchmaker_.reconsider(client.entrant().id);
  has_more_to_start_ = true;
}

void Tournament::on_match_over(const MatchRecord& match, std::span<Client* const> clients) {
  for (Client* client : clients) {
    matches_.announce_end(match, *client);
    matchmaker_.reconsider(client->entrant().id);
  }
  has_more_to_start_ = true;
  recorder_->add(match);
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
  if (plan_->rules.disclosure == Disclosure::open || matches_are_over()) ciphers_.open(now);
}

void Tournament::on_time(Time now) {
  if (stall_guard_.allows_timeouts(next_deadline(), now)) {
    matches_.on_time(now);
    ciphers_.on_time(now);
  }
  on_idle(now);
}

Time Tournament::next_wake() const {
  return has_more_to_start_ || matches_.has_requests_to_send()
             ? Time{}
             : stall_guard_.wake_for(next_deadline());
}

}  // namespace ghost::sim
