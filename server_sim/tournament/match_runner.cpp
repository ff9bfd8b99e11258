#include "server_sim/tournament/match_runner.hpp"

#include <algorithm>

#include <boost/container/static_vector.hpp>

#include "proto/convert.hpp"

namespace ghost::sim {

MatchRunner::MatchRunner(TournamentContext& context, const Game& game,
                         std::function<void(BotId)> on_free)
    : context_{&context}, game_{&game}, on_free_{std::move(on_free)}, messenger_{game} {}

void MatchRunner::start(const Fixture& fixture, Time now) {
  if (free_.empty()) {
    free_.push_back(&tables_.emplace_back());
    tables_.back().slot = tables_.size() - 1;
  }
  Table& table = *free_.back();
  free_.pop_back();
  table.referee.emplace(*game_, context_->schedule.opening_seed(fixture));
  table.record.fixture = fixture;
  table.record.reply_times.clear();
  for (const Seat seat : SeatSet::first(game_->rules().players)) {
    ++context_->client(fixture.seating[index(seat)]).matches_in_hand;
    announce(table, seat);
  }
  proceed(table, nullptr, now);
}

bool MatchRunner::take(Client& client, const v1::Reply& reply, Time now) {
  const std::size_t slot = RequestIds::slot_of(reply.id());
  if (slot >= tables_.size()) return false;
  Table& table = tables_[slot];
  if (!table.is_linked() || table.request != reply.id() || table.bot_asked() != client.id) {
    return false;
  }
  stop_clock(table);
  client.last_reply_id = reply.id();
  client.last_reply_time = now - table.asked;
  const auto microseconds =
      std::min<std::uint64_t>(proto::to_microseconds(now - table.asked), UINT32_MAX);
  table.record.reply_times.push_back(
      {table.referee->asked(), static_cast<std::uint32_t>(microseconds)});
  proceed(table, submit(reply, *table.referee), now);
  return true;
}

void MatchRunner::resend_matches(BotId bot, Time now) {
  const Client& client = context_->client(bot);
  if (client.matches_in_hand == 0) return;
  for (Table& table : tables_) {
    const auto& seating = table.record.fixture.seating;
    const auto seat = std::ranges::find(seating, bot);
    if (!table.referee || seat == seating.end()) continue;
    announce(table, static_cast<Seat>(seat - seating.begin()));
    Scoreboard scoreboard{game_->rules()};
    for (const Verdict& verdict : table.referee->verdicts()) {
      scoreboard.lose_round(verdict.loser);
      client.tell(messenger_.round_end(table.match_id(), verdict, scoreboard));
    }
    if (table.bot_asked() == bot) ask(table, now);
  }
}

void MatchRunner::stop_waiting_for(BotId bot, Time now) {
  if (context_->client(bot).matches_in_hand == 0) return;
  for (Table& table : tables_) {
    if (!table.referee || table.bot_asked() != bot) continue;
    if (table.is_linked()) stop_clock(table);
    proceed(table, nullptr, now);
  }
}

void MatchRunner::on_time(Time now) {
  while (next_wake() <= now) {
    Table& table = clocks_.front();
    stop_clock(table);
    const Client& client = context_->client(table.bot_asked());
    client.expect_late_reply();
    proceed(table, table.referee->forfeit(client.ready ? Reason::late : client.absence), now);
  }
}

void MatchRunner::watch(std::size_t count,
                        const std::function<void(const Fixture&, const Referee&)>& look) const {
  for (const Table& table : tables_) {
    if (!table.referee) continue;
    if (count-- == 0) return;
    look(table.record.fixture, *table.referee);
  }
}

void MatchRunner::announce(const Table& table, Seat seat) {
  const Fixture& fixture = table.record.fixture;
  boost::container::static_vector<std::string_view, max_players> names;
  for (const BotId bot : fixture.seating) names.emplace_back(context_->client(bot).name);
  context_->client(fixture.seating[index(seat)])
      .tell(messenger_.match_start({.match_id = table.match_id(),
                                    .names = {names.data(), names.size()},
                                    .seat = seat,
                                    .seed = context_->schedule.seat_seed(fixture, seat),
                                    .rounds_played = table.referee->scoreboard().rounds_played()}));
}

/// Announces `verdict`, if there is one, and goes on until the match needs a bot or is over.
void MatchRunner::proceed(Table& table, const Verdict* verdict, Time now) {
  Referee& referee = *table.referee;
  while (true) {
    if (verdict != nullptr) {
      tell_all(table, messenger_.round_end(table.match_id(), *verdict, referee.scoreboard()));
    }
    if (referee.finished()) return finish(table);
    switch (context_->attendance[table.bot_asked()]) {
      case Presence::present: return ask(table, now);
      case Presence::away: return;
      case Presence::gone: verdict = referee.forfeit(context_->client(table.bot_asked()).absence);
    }
  }
}

/// A request whose clock already runs is sent again, with the time that is left.
void MatchRunner::ask(Table& table, Time now) {
  if (!table.is_linked()) {
    table.request = ids_.next(table.slot);
    table.deadline = now + context_->plan.move_time;
    clocks_.push_back(table);
  }
  table.asked = now;
  const Client& client = context_->client(table.bot_asked());
  client.tell(messenger_.request(table.request, table.match_id(), *table.referee, client,
                                 table.deadline - now));
}

void MatchRunner::tell_all(const Table& table, const v1::ServerMessage& message) const {
  for (const BotId bot : table.record.fixture.seating) context_->client(bot).tell(message);
}

void MatchRunner::finish(Table& table) {
  tell_all(table, messenger_.match_end(table.match_id(), table.referee->scoreboard()));
  table.record.verdicts = table.referee->verdicts();
  table.referee.reset();
  free_.push_back(&table);
  for (const BotId bot : table.record.fixture.seating) {
    --context_->client(bot).matches_in_hand;
    on_free_(bot);
  }
  context_->recorder.add(table.record);
}

}  // namespace ghost::sim
