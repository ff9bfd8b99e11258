#include "server_sim/check/checker.hpp"

#include <fmt/format.h>

#include "engine/match/local_match.hpp"
#include "engine/strategy/baseline/baselines.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/lobby/client_session.hpp"
#include "server_sim/lobby/refused.hpp"

namespace ghost::sim {
namespace {

std::string_view what_is_legal(const Referee& referee) {
  if (referee.question() == Question::word) return "ACTION_WORD with letters a-z, or none";
  if (!referee.round().can_add_letter()) return "ACTION_CHALLENGE, as the sequence has 64 letters";
  return referee.round().can_challenge()
             ? "ACTION_LETTER with one letter a-z, or ACTION_CHALLENGE"
             : "ACTION_LETTER with one letter a-z, as played_by is empty";
}

}  // namespace

Checker::Checker(ScriptedConnection& connection, Authenticator authenticator, Duration move_time)
    : connection_{&connection}, authenticator_{std::move(authenticator)}, move_time_{move_time} {}

void Checker::greet() {
  is_ready_ = false;
  hello_ = connection_->await(v1::BotMessage::kHello, proto::hello_time).hello();
  try {
    authenticator_.admit(hello_, false);
  } catch (const Refused& refusal) {
    connection_->send(refusal.message());
    connection_->hang_up();
    throw CheckFailure{refusal.what()};
  }
  connection_->send(welcome_for(hello_, proto::default_silence_limit));
}

void Checker::choose_tournament(const Rules& rules, WordList words, HouseWords house_words) {
  tournament_ =
      std::make_unique<Tournament>(rules, std::move(words), std::move(house_words), move_time_);
}

void Checker::enter() {
  is_ready_ = false;
  connection_->provide(tournament_->provider);
  // There are few words, so this is ample.
  connection_->await(v1::BotMessage::kReady, 5 * move_time_);
  is_ready_ = true;
}

Checker::Match Checker::start(std::string_view played) {
  return set_up(played, false);
}

Checker::Match Checker::start_challenged(std::string_view played) {
  return set_up(played, true);
}

Checker::Match Checker::set_up(std::string_view played, bool challenged) {
  const std::uint64_t id = ++next_id_;
  Match match{id, {}, Referee{tournament_->game, id}};
  for (const char letter : played) match.referee.play(Move::add(letter));
  if (challenged) match.referee.play(Move::challenge());
  match.seat = match.referee.asked();
  announce(match);
  return match;
}

void Checker::announce(const Match& match) {
  const auto seats = names(match.seat);
  connection_->send(
      tournament_->messenger.match_start({match.id, seats, match.seat, scramble(match.id)}));
}

v1::ServerMessage Checker::request(Match& match) {
  if (match.request == 0) match.request = ++next_id_;
  return tournament_->messenger.request(match.request, match.id, match.referee, {}, move_time_);
}

const Verdict* Checker::judge(Match& match, const v1::Reply& reply) {
  if (reply.id() != match.request) {
    throw CheckFailure{
        fmt::format("a Reply has the id {}, but the Request had {}", reply.id(), match.request)};
  }
  match.request = 0;
  const std::string_view legal = what_is_legal(match.referee);
  const Verdict* verdict = submit(reply, match.referee);
  report(match, verdict);
  if (verdict == nullptr || verdict->reason != Reason::illegal) return verdict;
  throw CheckFailure{fmt::format(
      "at {} it sent {} with the text {}; legal is {}", quote(verdict->round.sequence.view()),
      v1::Reply::Action_Name(reply.action()), quote(reply.text()), legal)};
}

v1::Reply Checker::ask(Match& match) {
  connection_->send(request(match));
  v1::Reply reply = await_reply();
  judge(match, reply);
  return reply;
}

void Checker::play_out(Match& match) {
  const Game& game = tournament_->game;
  const auto seats = names(match.seat);
  BaselineStrategy strategy{random_letters};
  Participant others{
      strategy,
      {game.rules(), *game.dictionary(), game.house_words(), seats, match.seat, match.id}};
  for (std::size_t heard = 0; !match.referee.finished();) {
    for (; heard < match.referee.verdicts().size(); ++heard)
      others.on_verdict(match.referee.verdicts()[heard]);
    if (match.referee.asked() == match.seat) {
      ask(match);
    } else {
      report(match, take_turn(match.referee, others));
    }
  }
}

std::vector<std::string_view> Checker::names(Seat seat) const {
  std::vector<std::string_view> names{"examiner", "Prüferin", "a name with spaces"};
  names.resize(tournament_->game.rules().players);
  names[index(seat)] = hello_.name();
  return names;
}

void Checker::report(const Match& match, const Verdict* verdict) {
  if (verdict == nullptr) return;
  MatchMessenger& messenger = tournament_->messenger;
  connection_->send(messenger.round_end(match.id, *verdict, match.referee.scoreboard()));
  if (match.referee.finished())
    connection_->send(messenger.match_end(match.id, match.referee.scoreboard()));
}

}  // namespace ghost::sim
