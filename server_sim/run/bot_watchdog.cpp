#include "server_sim/run/bot_watchdog.hpp"

#include "common/process/restart_policy.hpp"
#include "engine/text/strings.hpp"

namespace ghost::sim {

BotWatchdog::BotWatchdog(BotProcesses& processes, Lobby& lobby, Report report, Time now,
                         Persistence persistence)
    : processes_{&processes},
      lobby_{&lobby},
      report_{std::move(report)},
      persistence_{persistence},
      bots_(processes.size(), {.started = now}) {}

/// By their processes' numbers; null for those that are not logged in.
std::vector<Client*> BotWatchdog::find_clients() {
  std::vector<Client*> clients(bots_.size());
  for (Client* client : lobby_->connected()) {
    if (number_of(*client) >= bots_.size()) continue;  // a ladder's guest bot
    clients[number_of(*client)] = client;
    processes_->rename(number_of(*client), client->name);
  }
  return clients;
}

BotWatchdog::Start BotWatchdog::check_start(Time now) {
  const std::vector<Client*> clients = find_clients();
  for (const auto& [bot, why] : lobby_->authenticator().refusals()) {
    if (!bots_[bot].is_out && clients[bot] == nullptr) mark_absent(bot, "was refused: " + why);
  }
  Start start;
  for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
    const std::optional<std::size_t> original = processes_->spec(bot).copy_of;
    if (original && bots_[*original].is_out && !bots_[bot].is_out) leave_out(bot);
    if (clients[bot] != nullptr && clients[bot]->ready && !bots_[bot].is_out) {
      start.ready.push_back(clients[bot]);
    } else if (!bots_[bot].is_out) {
      if (const auto why = processes_->start_failure(bot, now - bots_[bot].started))
        mark_absent(bot, *why);
    }
    if (bots_[bot].is_out && clients[bot] != nullptr) {
      lobby_->send_away(*clients[bot], {v1::Refusal::REASON_LIMIT, "it was not ready in time"},
                        now);
    }
    if (bots_[bot].is_out) continue;
    ++start.places;
    if (!processes_->spec(bot).copy_of) ++start.entrants;
  }
  start.lacks_first = !bots_.empty() && bots_.front().is_out;
  return start;
}

void BotWatchdog::check_play(MatchRunner& matches, Time now) {
  for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
    if (!bots_[bot].is_awaited || bots_[bot].is_out) continue;
    if (const auto why = processes_->start_failure(bot, now - bots_[bot].started))
      mark_absent(bot, *why);
  }
  for (const Client* client : entrants_) {
    // A crash is dealt with once its link has closed, so that no request goes to a dead link.
    const std::size_t bot = number_of(*client);
    WatchedBot& watched = bots_[bot];
    if (client->ready) {
      watched.is_restarting = watched.is_down = false;
    } else if (now >= watched.restart_at) {
      watched.restart_at = net::never;
      watched.started = now;
      watched.is_restarting = true;
      processes_->start(bot);
    } else if (const auto why = processes_->ending(bot)) {
      on_failure(*client, *why, matches, now);
    } else if (watched.is_restarting && now - watched.started >= processes_->start_time(bot)) {
      // Waiting that long ten times over would hold up the whole tournament.
      watched.failures_in_a_row = process::max_failures_in_a_row;
      on_failure(*client, "did not get ready again", matches, now);
    }
  }
}

bool BotWatchdog::has_person_quit() const {
  return std::ranges::any_of(entrants_, [&](const Client* client) {
    return client->leaving && processes_->spec(number_of(*client)).is_at_terminal();
  });
}

bool BotWatchdog::has_lost_a_bot() const {
  return std::ranges::any_of(bots_,
                             [](const WatchedBot& bot) { return bot.is_out || bot.is_down; });
}

void BotWatchdog::check_end(const MatchRunner& matches) {
  for (const Client* client : entrants_) {
    if (matches.presence(client->id) != Presence::gone || bots_[number_of(*client)].is_out)
      continue;
    report_(
        {Incident::Kind::given_up, client->entrant().name, "lost its link, and did not come back"});
  }
}

std::optional<Entrant> BotWatchdog::enter(Client& client) {
  entrants_.push_back(&client);
  processes_->rename(number_of(client), client.name);
  const BotSpec& spec = processes_->spec(number_of(client));
  client.plays_on_request = spec.is_browser();
  bots_[number_of(client)].is_awaited = false;
  if (!spec.copy_of) return spec.entrant();
  Client& original = **std::ranges::find(entrants_, *spec.copy_of,
                                         [&](const Client* of) { return number_of(*of); });
  client.original = &original;
  // One that answers several requests at once uses the processors by itself.
  if (!original.answers_concurrently) original.copies.push_back(&client);
  return std::nullopt;
}

void BotWatchdog::replace(std::size_t bot, BotSpec spec, Time now) {
  bots_.resize(std::max(bots_.size(), bot + 1));
  bots_[bot] = {.started = now, .is_awaited = true};
  processes_->replace(bot, std::move(spec));
  processes_->invite(bot, lobby_->authenticator());
}

Client* BotWatchdog::release(std::size_t bot) {
  bots_[bot] = {};
  const auto entered =
      std::ranges::find(entrants_, bot, [&](const Client* client) { return number_of(*client); });
  if (entered == entrants_.end()) return nullptr;
  Client* const client = *entered;
  entrants_.erase(entered);
  return client;
}

bool BotWatchdog::awaits(const Client& client) const {
  return number_of(client) < bots_.size() && bots_[number_of(client)].is_awaited;
}

std::size_t BotWatchdog::number_of(const Client& client) const {
  return lobby_->authenticator().place(client.name);
}

void BotWatchdog::leave_out(std::size_t bot) {
  bots_[bot].is_out = true;
  processes_->retire(bot);
}

void BotWatchdog::mark_absent(std::size_t bot, const std::string& why) {
  leave_out(bot);
  const BotSpec& spec = processes_->spec(bot);
  const std::string cause =
      spec.entry.empty() ? fmt::format("({}) {}", quote(spec.strategy + spec.command.text), why)
                         : why;
  const std::string output = processes_->last_output(bot);
  processes_->report(bot, cause);
  if (!spec.copy_of) report_({Incident::Kind::absent, spec.name, why + output, spec.source()});
}

void BotWatchdog::on_failure(const Client& client, const std::string& why, MatchRunner& matches,
                             Time now) {
  const std::size_t bot = number_of(client);
  WatchedBot& watched = bots_[bot];
  processes_->kill(bot);
  watched.is_restarting = false;
  matches.on_crash(client.id, now);
  const bool has_replied =
      std::exchange(watched.reply_id_at_failure, client.last_reply_id) != client.last_reply_id;
  watched.failures_in_a_row = has_replied ? 1 : watched.failures_in_a_row + 1;
  const bool wants_to_stop = client.leaving || processes_->spec(bot).is_at_terminal();
  const bool keeps_failing = watched.failures_in_a_row >= process::max_failures_in_a_row;
  if (wants_to_stop || keeps_failing) matches.give_up_on(client.id, now);
  if (wants_to_stop || (keeps_failing && persistence_ == Persistence::give_up)) {
    leave_out(bot);
    processes_->report(bot, why + ", and is not started again");
    return report_({Incident::Kind::given_up, client.entrant().name, why});
  }
  if (keeps_failing) {
    watched.is_down = true;
    watched.restart_at = now + process::slow_retry;
    processes_->report(bot, why + ", and is tried again in a minute");
    return report_({Incident::Kind::restarted, client.entrant().name, why});
  }
  watched.restart_at = now + process::restart_delay(watched.failures_in_a_row);
  if (++watched.restarts <= restarts_logged) {
    processes_->report(bot,
                       why + (watched.restarts < restarts_logged
                                  ? ", and is restarted"
                                  : ", and is restarted; its later restarts are only counted"));
  }
  report_({Incident::Kind::restarted, client.entrant().name, why});
}

}  // namespace ghost::sim
