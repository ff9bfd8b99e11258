#include "server_sim/tournament/hall.hpp"

#include <algorithm>

#include <boost/container/static_vector.hpp>

#include "proto/convert.hpp"

namespace ghost::sim {

Hall::Hall(Field& field, const Game& game, std::function<void(BotId)> on_free)
    : field_{&field}, game_{&game}, on_free_{std::move(on_free)}, announcer_{game} {}

void Hall::start(const Fixture& fixture, Time now) {
  if (free_.empty()) {
    free_.push_back(&tables_.emplace_back());
    tables_.back().slot = tables_.size() - 1;
  }
  Table& table = *free_.back();
  free_.pop_back();
  table.referee.emplace(*game_, field_->schedule.opening_seed(fixture));
  table.record.fixture = fixture;
  table.record.reply_times.clear();
  for (const Seat seat : SeatSet::first(game_->rules().players)) {
    ++field_->guest(fixture.seating[index(seat)]).matches_in_hand;
    introduce(table, seat);
  }
  proceed(table, nullptr, now);
}

bool Hall::take(Guest& guest, const v1::Reply& reply, Time now) {
  const std::size_t slot = RequestIds::slot_of(reply.id());
  if (slot >= tables_.size()) return false;
  Table& table = tables_[slot];
  if (!table.is_linked() || table.request != reply.id() || table.bot_asked() != guest.id) {
    return false;
  }
  stop_clock(table);
  guest.last_reply_id = reply.id();
  guest.last_reply_time = now - table.asked;
  const auto microseconds =
      std::min<std::uint64_t>(proto::to_microseconds(now - table.asked), UINT32_MAX);
  table.record.reply_times.push_back(
      {table.referee->asked(), static_cast<std::uint32_t>(microseconds)});
  proceed(table, submit(reply, *table.referee), now);
  return true;
}

void Hall::retell(BotId bot, Time now) {
  const Guest& guest = field_->guest(bot);
  if (guest.matches_in_hand == 0) return;
  for (Table& table : tables_) {
    const auto& seating = table.record.fixture.seating;
    const auto seat = std::ranges::find(seating, bot);
    if (!table.referee || seat == seating.end()) continue;
    introduce(table, static_cast<Seat>(seat - seating.begin()));
    Scoreboard scoreboard{game_->rules()};
    for (const Verdict& verdict : table.referee->verdicts()) {
      scoreboard.lose_round(verdict.loser);
      guest.tell(announcer_.round_end(table.match_id(), verdict, scoreboard));
    }
    if (table.bot_asked() == bot) ask(table, now);
  }
}

void Hall::stop_waiting_for(BotId bot, Time now) {
  if (field_->guest(bot).matches_in_hand == 0) return;
  for (Table& table : tables_) {
    if (!table.referee || table.bot_asked() != bot) continue;
    if (table.is_linked()) stop_clock(table);
    proceed(table, nullptr, now);
  }
}

void Hall::on_time(Time now) {
  while (next_wake() <= now) {
    Table& table = clocks_.front();
    stop_clock(table);
    const Guest& guest = field_->guest(table.bot_asked());
    guest.expect_straggler();
    proceed(table, table.referee->forfeit(guest.ready ? Reason::late : guest.absence), now);
  }
}

void Hall::watch(std::size_t count,
                 const std::function<void(const Fixture&, const Referee&)>& look) const {
  for (const Table& table : tables_) {
    if (!table.referee) continue;
    if (count-- == 0) return;
    look(table.record.fixture, *table.referee);
  }
}

void Hall::introduce(const Table& table, Seat seat) {
  const Fixture& fixture = table.record.fixture;
  boost::container::static_vector<std::string_view, max_players> names;
  for (const BotId bot : fixture.seating) names.emplace_back(field_->guest(bot).name);
  field_->guest(fixture.seating[index(seat)])
      .tell(announcer_.match_start({.match_id = table.match_id(),
                                    .names = {names.data(), names.size()},
                                    .seat = seat,
                                    .seed = field_->schedule.seat_seed(fixture, seat),
                                    .rounds_played = table.referee->scoreboard().rounds_played()}));
}

/// Announces `verdict`, if there is one, and goes on until the match needs a bot or is over.
void Hall::proceed(Table& table, const Verdict* verdict, Time now) {
  Referee& referee = *table.referee;
  while (true) {
    if (verdict != nullptr) {
      tell_all(table, announcer_.round_end(table.match_id(), *verdict, referee.scoreboard()));
    }
    if (referee.finished()) return finish(table);
    switch (field_->attendance[table.bot_asked()]) {
      case Presence::present: return ask(table, now);
      case Presence::away: return;
      case Presence::gone: verdict = referee.forfeit(field_->guest(table.bot_asked()).absence);
    }
  }
}

/// A request whose clock already runs is sent again, with the time that is left.
void Hall::ask(Table& table, Time now) {
  if (!table.is_linked()) {
    table.request = ids_.next(table.slot);
    table.deadline = now + field_->plan.move_time;
    clocks_.push_back(table);
  }
  table.asked = now;
  const Guest& guest = field_->guest(table.bot_asked());
  guest.tell(announcer_.request(table.request, table.match_id(), *table.referee, guest,
                                table.deadline - now));
}

void Hall::tell_all(const Table& table, const v1::ServerMessage& message) const {
  for (const BotId bot : table.record.fixture.seating) field_->guest(bot).tell(message);
}

void Hall::finish(Table& table) {
  tell_all(table, announcer_.match_end(table.match_id(), table.referee->scoreboard()));
  table.record.verdicts = table.referee->verdicts();
  table.referee.reset();
  free_.push_back(&table);
  for (const BotId bot : table.record.fixture.seating) {
    --field_->guest(bot).matches_in_hand;
    on_free_(bot);
  }
  field_->recorder.add(table.record);
}

}  // namespace ghost::sim
