#include "server_sim/ladder/ladder.hpp"

#include "server_sim/lobby/standings_sender.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

/// How long the deals in hand may go on once the ladder's time is over.
constexpr Duration time_to_wind_down = 3s;
constexpr Duration time_between_standings = 5s;

bool is_rated(const std::vector<proto::Standing>& rows, std::size_t bot) {
  return bot < rows.size() && Rating{rows[bot].elo, rows[bot].low, rows[bot].high}.is_bounded();
}

}  // namespace

Ladder::Ladder(LadderSettings settings, const Game& game, const WordList& words,
               LadderResults& results, net::Host& host, const cli::Log& log)
    : settings_{std::move(settings)},
      results_{&results},
      host_{&host},
      plan_{results.tally().shared_plan()},
      provider_{plan_->rules, words, plan_->move_time},
      lobby_{std::move(settings_.lobby), settings_.max_entrants, *this, log},
      seated_(std::max(settings_.max_entrants, plan_->entrants.size()) + settings_.house_bots +
              settings_.visitors),
      roster_{results, settings_.max_entrants},
      matches_{*plan_, game, MatchSeeds{*plan_}, seated_, settings_.run, *this, log},
      picker_{results.tally(),
              derive_seed(plan_->seed, SeedUse::seating, results.tally().matches())},
      deals_{settings_, results, picker_, matches_},
      unrated_{results.tally(), matches_},
      ratings_{settings_, results, picker_, host, [this](Time now) { send_standings(now); }},
      sent_standings_(seated_.size()) {
  for (std::size_t bot = 0; bot < seated_.size(); ++bot) matches_.forget(static_cast<BotId>(bot));
  results.on_stored([this](const MatchRecord& match, Time now) { on_stored(match, now); });
}

void Ladder::open(const std::vector<HouseBot>& house_bots, Time now) {
  std::size_t next_visitor = seated_.size() - settings_.visitors;
  for (const HouseBot& bot : house_bots) {
    std::erase(arrivals_, bot.client);
    if (!is_visitor(*bot.client)) {
      seat_house_bot(bot, now);
      continue;
    }
    house_bots_.insert(bot.client);
    bot.client->own_move_time = settings_.visitor_time;
    seat(*bot.client, static_cast<BotId>(next_visitor++), now);
    unrated_.add_person(*bot.client);
  }
  phase_ = Phase::playing;
  if (settings_.duration > 0s) phase_deadline_ = now + settings_.duration;
  on_idle(now);
}

void Ladder::seat_house_bot(const HouseBot& bot, Time now) {
  Client& client = *bot.client;
  if (is_open() && results_->tally().bots().size() + settings_.visitors >= seated_.size()) {
    throw Refused{v1::Refusal::REASON_FULL, "the ladder is full; raise --max-entrants"};
  }
  const BotId id = roster_.house_bot(
      {client.name, bot.origin, bot.version.empty() ? client.version : bot.version, bot.source});
  house_bots_.insert(&client);
  seat(client, id, now);
  unrated_.add_house_bot(client);
}

void Ladder::retire(Client& client, Time now) {
  client.leaving = true;
  house_bots_.erase(&client);
  unrated_.remove_house_bot(client);
  if (client.ready) return;
  unseat_if_done(client, now);
  lobby_.forget_unless_needed(client);
}

void Ladder::close() {
  results_->flush();
  ratings_.fit_for_the_last_time();
  results_->close();
}

const DictionaryProvider& Ladder::admit(const v1::Hello& hello) {
  provider_.check_features(hello);
  return provider_;
}

void Ladder::on_ready(Client& client, Time now) {
  if (!has_seated(client)) return arrivals_.push_back(&client);
  matches_.on_ready(client, now);
  if (is_visitor(client)) return;
  if (plays_as_announced(client)) deals_.on_available(client, house_bots_.contains(&client), now);
}

void Ladder::on_leave(const Client& client) {
  const std::vector<proto::Standing>& rows = ratings_.rows();
  if (has_seated(client) && is_rated(rows, index(client.id))) {
    StandingsSender{rows}.send(client, rows[index(client.id)]);
  }
}

void Ladder::on_absent(Client& client, Time now) {
  std::erase(arrivals_, &client);
  if (!has_seated(client)) return;
  matches_.on_absent(client, now);
  deals_.on_unavailable(client);
  unseat_if_done(client, now);
}

void Ladder::seat_arrivals(Time now) {
  for (Client* client : std::exchange(arrivals_, {})) {
    try {
      const std::optional<HouseBot> own = find_house_bot_ ? find_house_bot_(*client) : std::nullopt;
      own ? seat_house_bot(*own, now) : seat(*client, roster_.guest_bot(*client, now), now);
      lobby_.log(now).info("{} has joined",
                           results_->tally().plan().entrants[index(client->id)].name);
    } catch (const Refused& refusal) {
      lobby_.log(now).warning("sent {} away: {}", client->name, refusal.what());
      lobby_.send_away(*client, refusal, now);
    }
  }
}

void Ladder::seat(Client& client, BotId bot, Time now) {
  if (seated_[index(bot)] != nullptr) {
    throw Refused{v1::Refusal::REASON_NAME_TAKEN, "this entrant is connected under its other name",
                  5s};
  }
  client.id = bot;
  client.is_kept = true;
  seated_[index(bot)] = &client;
  sent_standings_[index(bot)] = {};
  next_standings_ = std::min(next_standings_, now + 100ms);
  matches_.await_start(bot);
  if (!house_bots_.contains(&client)) matches_.let_think_freely(bot);
  on_ready(client, now);
}

/// A bot that comes back as another version first finishes the deals of the one before.
bool Ladder::plays_as_announced(const Client& client) const {
  return house_bots_.contains(&client) ||
         client.version == results_->tally().plan().entrants[index(client.id)].version;
}

void Ladder::unseat_if_done(Client& client, Time now) {
  if (client.deals_in_hand > 0 || house_bots_.contains(&client)) return;
  if (client.ready) {
    if (plays_as_announced(client) || client.leaving) return;
    matches_.on_absent(client, now);
    arrivals_.push_back(&client);
  }
  matches_.forget(client.id);
  seated_[index(client.id)] = nullptr;
  client.is_kept = false;
}

void Ladder::on_match_over(const MatchRecord& match, std::span<Client* const> clients) {
  if (match.fixture.is_rated) {
    MatchRecord dated = match;
    dated.time = settings_.date();
    return deals_.on_played(dated);
  }
  for (Client* client : clients) matches_.announce_end(match, *client);
}

void Ladder::on_stored(const MatchRecord& match, Time now) {
  if (watcher_) watcher_(match);
  for (Client* client : deals_.on_stored(match, now)) {
    unseat_if_done(*client, now);
    lobby_.forget_unless_needed(*client);
  }
  matches_.send_queued(now);
}

void Ladder::send_standings(Time now) {
  next_standings_ = net::never;
  const std::vector<proto::Standing>& rows = ratings_.rows();
  const StandingsSender sender{rows};
  for (std::size_t bot = 0; bot < rows.size(); ++bot) {
    SentStanding& sent = sent_standings_[bot];
    if (seated_[bot] == nullptr || !is_rated(rows, bot) || rows[bot].matches == sent.matches)
      continue;
    if (now < sent.quiet_until) {
      next_standings_ = std::min(next_standings_, std::max(sent.quiet_until, now + 500ms));
    } else {
      sender.send(*seated_[bot], rows[bot]);
      sent = {rows[bot].matches, now + time_between_standings};
    }
  }
}

void Ladder::on_idle(Time now) {
  if (phase_ == Phase::playing) {
    seat_arrivals(now);
    unrated_.start_matches(now);
  }
  deals_.start_deals(now);
  matches_.send_queued(now);
}

void Ladder::on_time(Time now) {
  if (stall_guard_.allows_timeouts(matches_.next_wake(), now)) matches_.on_time(now);
  ratings_.on_time(now);
  if (now >= next_standings_) send_standings(now);
  advance_phase(now);
  if (!finished()) on_idle(now);
  results_->on_time(*host_, now);
}

Time Ladder::next_wake() const {
  if (phase_ == Phase::playing && !arrivals_.empty()) return Time{};
  if (phase_ == Phase::winding_down && deals_.is_idle()) return Time{};
  if (matches_.has_requests_to_send()) return Time{};
  return std::min({stall_guard_.wake_for(matches_.next_wake()), deals_.next_wake(),
                   ratings_.next_wake(), results_->next_wake(), next_standings_, phase_deadline_});
}

void Ladder::advance_phase(Time now) {
  if (phase_ == Phase::playing && now >= phase_deadline_) {
    phase_ = Phase::winding_down;
    phase_deadline_ = now + time_to_wind_down;
    deals_.wind_down();
  }
  if (phase_ != Phase::winding_down) return;
  // Otherwise a bot could leave a deal unrated by dropping its link just before the end.
  for (const Client* client : seated_) {
    if (client != nullptr && client->deals_in_hand > 0) matches_.give_up_on(client->id, now);
  }
  if (deals_.is_idle() || now >= phase_deadline_) announce_end(now);
}

void Ladder::announce_end(Time now) {
  phase_ = Phase::over;
  ratings_.fit_for_the_last_time();
  const StandingsSender sender{ratings_.rows()};
  for (const Client* client : lobby_.connected()) {
    if (has_seated(*client) && !is_visitor(*client))
      sender.send(*client, ratings_.rows()[index(client->id)]);
    lobby_.end_tournament_for(*client, now);
  }
}

}  // namespace ghost::sim
