#include "server_sim/check/replay.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text/duration.hpp"
#include "engine/text/input_error.hpp"
#include "proto/convert.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

MatchSeeds seeds_of(const TournamentPlan& plan) {
  const std::optional<Schedule> schedule = schedule_of(plan);
  return schedule ? schedule->seeds() : MatchSeeds{plan};
}

ReplayedAnswer judge_answer(const Turn& turn, const Rules& rules, const MatchTrie& words,
                            const v1::Reply& message) {
  const Reply reply = proto::read_reply(message, turn.round, rules);
  if (std::holds_alternative<Reason>(reply)) {
    return {.turn = turn,
            .result = AnswerResult::illegal,
            .detail = explain_illegal(turn.round, rules, message)};
  }
  ReplayedAnswer answer{turn, reply == turn.reply ? AnswerResult::same : AnswerResult::differs,
                        reply, missed_safe_moves(words, rules, turn.round, reply)};
  if (!answer.safe_moves.empty()) answer.result = AnswerResult::unsafe;
  return answer;
}

/// Hangs up on a bot that does not answer at all.
ReplayedAnswer ask_again(Checker& checker, CheckMatch& match, const Turn& turn,
                         const MatchTrie& words) {
  ScriptedConnection& connection = checker.connection();
  match.request = 0;
  connection.send(checker.request(match));
  // A long match must not look like a flood of messages.
  connection.client().expect_late_reply();
  if (const auto reply = connection.await_reply_to(match.request, checker.move_time())) {
    return judge_answer(turn, checker.game().rules(), words, *reply);
  }
  // Waiting shows what a slow bot would have played, and keeps its next clock fair.
  const Duration extra_time = std::max<Duration>(checker.move_time(), 2s);
  if (const auto reply = connection.await_reply_to(match.request, extra_time)) {
    ReplayedAnswer answer = judge_answer(turn, checker.game().rules(), words, *reply);
    answer.result = AnswerResult::missing;
    answer.detail = fmt::format("it answered after the move time of {}{}{}",
                                format_duration(checker.move_time()),
                                answer.detail.empty() ? "" : "; ", answer.detail);
    return answer;
  }
  ReplayedAnswer answer{turn, AnswerResult::missing};
  if (connection.is_connected()) {
    answer.detail = "no answer came within " + format_duration(checker.move_time() + extra_time);
    connection.hang_up();
  } else {
    answer.detail = connection.await_cause();
  }
  answer.lost_connection = true;
  return answer;
}

}  // namespace

Replay::Replay(TournamentPlan plan, WordList words, MatchRecord match, std::optional<Seat> seat)
    : plan_{std::move(plan)},
      words_{std::move(words)},
      match_{std::move(match)},
      seeds_{seeds_of(plan_)},
      seats_{seat ? SeatSet::only(*seat) : SeatSet{}} {
  if (match_.house_words) plan_.house_words = match_.house_words->lists();
  if (is_own_record() && !seat) choose_seats(plan_.entrants.front().login_name());
  const Game game{plan_.rules, words_, plan_.house_words};
  Referee referee{game, seeds_.opening(match_.fixture)};
  bool agrees = true;
  for_each_turn(game, match_, [&](const Turn& turn, const MatchTrie& /*in_play*/) {
    // A record lacks the seed of the server's openings.
    if (is_own_record() && turn.round.moves.size() == 0) referee.restart_round(turn.round);
    agrees = agrees && !referee.finished() && referee.round() == turn.round &&
             referee.asked() == turn.seat;
    if (agrees) referee.take(turn.reply);
    asked_seats_.push_back(turn.seat);
  });
  if (agrees && referee.verdicts() == match_.verdicts) return;
  throw InputError{
      "--replay",
      fmt::format("match {} is damaged: it does not follow from the stored rules and words",
                  match_.fixture.number)};
}

void Replay::run(Checker& checker, Duration ready_time) {
  has_run_ = true;
  try {
    checker.choose_tournament(plan_.rules, words_, plan_.house_words);
    checker.greet();
    if (seats_.empty()) choose_seats(checker.hello().name());
    checker.enter_within(ready_time);
  } catch (const CheckFailure& failure) {
    return stop(failure.what());
  }
  for (const Seat seat : seats_) {
    if (replay_seat(checker, seat)) continue;
    if (++failures_ == max_failures && not_asked() > 0) {
      stop(fmt::format("it crashed or hung {} times", max_failures));
    }
    return;
  }
}

void Replay::choose_seats(const std::string& login_name) {
  seats_ = SeatSet::first(plan_.rules.players);
  for (const Seat seat : SeatSet::first(plan_.rules.players)) {
    const Entrant& entrant = plan_.entrants[index(match_.fixture.seating[index(seat)])];
    if (entrant.login_name() == login_name) seats_ = SeatSet::only(seat);
  }
}

/// Returns false if the connection was lost.
bool Replay::replay_seat(Checker& checker, Seat seat) {
  auto to_skip = std::ranges::count(answers_, seat,
                                    [](const ReplayedAnswer& answer) { return answer.turn.seat; });
  if (to_skip == std::ranges::count(asked_seats_, seat)) return true;
  CheckMatch match{match_.fixture.number, MatchLoop{checker.game()}, seat};
  match.loop.reset(seeds_.opening(match_.fixture));
  bool is_connected = true;
  for_each_turn(checker.game(), match_, [&](const Turn& turn, const MatchTrie& in_play) {
    if (!is_connected) return;
    if (turn.round.moves.size() == 0) match.loop.restart_round(turn.round);
    // A bot that comes back joins the match in progress, as after any reconnection.
    if (to_skip == 0 && !match.bot) announce(checker, match);
    if (turn.seat == seat && to_skip > 0) {
      --to_skip;
    } else if (turn.seat == seat) {
      answers_.push_back(ask_again(checker, match, turn, in_play));
      is_connected = !answers_.back().lost_connection;
    }
    if (is_connected) match.loop.take(turn.reply);
  });
  return is_connected;
}

void Replay::announce(Checker& checker, CheckMatch& match) const {
  std::vector<std::string> logins;
  logins.reserve(match_.fixture.seating.size());
  for (const BotId bot : match_.fixture.seating)
    logins.push_back(plan_.entrants[index(bot)].login_name());
  const std::vector<std::string_view> names{logins.begin(), logins.end()};
  checker.seat_bot(match);
  match.bot->announce(match.loop.referee(), names, match.seat,
                      is_own_record() ? match_.own_seed : seeds_.seat(match_.fixture, match.seat));
}

const std::string& Replay::name_in(Seat seat) const {
  return plan_.entrants[index(match_.fixture.seating[index(seat)])].name;
}

std::size_t Replay::count(AnswerResult result) const {
  return std::ranges::count(answers_, result, &ReplayedAnswer::result);
}

std::size_t Replay::not_asked() const {
  const std::size_t turns = std::ranges::count_if(
      asked_seats_, [this](Seat seat) { return seats_.empty() || seats_.contains(seat); });
  return turns - answers_.size();
}

bool Replay::passed() const {
  return stopped_.empty() && count(AnswerResult::illegal) + count(AnswerResult::missing) == 0;
}

}  // namespace ghost::sim
