#include "server_sim/check/checker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/strategy/baseline/baselines.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/lobby/client_session.hpp"
#include "server_sim/lobby/refused.hpp"
#include "server_sim/results/turns.hpp"

namespace ghost::sim {
namespace {

std::string legal_replies(const Round& round, const Rules& rules) {
  const std::string_view letters = rules.alphabet.description();
  if (round.is_challenged()) return fmt::format("ACTION_WORD with letters {}, or none", letters);
  if (!round.can_add_letter()) return "ACTION_CHALLENGE, as the sequence has 64 letters";
  return fmt::format(
      "ACTION_LETTER with one letter {}{}, {}", letters,
      rules.variant.only_appends() ? "" : ", or ACTION_SEQUENCE with the whole new sequence",
      round.can_challenge() ? "or ACTION_CHALLENGE" : "as played_by is empty");
}

}  // namespace

std::string explain_illegal(const Round& round, const Rules& rules, const v1::Reply& reply) {
  const std::string position = quote(rules.alphabet.decode(round.sequence));
  const std::string moves = rules.variant.only_appends() || round.is_challenged()
                                ? ""
                                : fmt::format(" (a move may {})", rules.variant.move_phrase);
  // This is how the adapter of a line bot passes on a line that is no answer.
  if (reply.action() == v1::Reply::ACTION_UNSPECIFIED && !reply.text().empty()) {
    return fmt::format("at {} it printed {}; legal is {}{}", position, quote(reply.text()),
                       legal_lines(round), moves);
  }
  return fmt::format("at {} it sent {} with the text {}; legal is {}{}", position,
                     v1::Reply::Action_Name(reply.action()), quote(reply.text()),
                     legal_replies(round, rules), moves);
}

Checker::Checker(ScriptedConnection& connection, Authenticator authenticator, Duration move_time)
    : connection_{&connection}, authenticator_{std::move(authenticator)}, move_time_{move_time} {}

bool Checker::takes_concurrent_requests() const {
  return std::ranges::count(hello_.features(), v1::FEATURE_CONCURRENT_REQUESTS) > 0;
}

void Checker::greet() {
  is_ready_ = false;
  hello_ = connection_->await(v1::BotMessage::kHello, proto::hello_time).hello();
  try {
    hello_.set_name(authenticator_.admit(hello_));
    tournament_->provider.check_features(hello_);
  } catch (const Refused& refusal) {
    connection_->send(refusal.message());
    connection_->hang_up();
    throw CheckFailure{refusal.what()};
  }
  connection_->send(welcome_for(hello_, proto::default_silence_limit));
}

void Checker::choose_tournament(const Rules& rules, WordList words, HouseWords house_words) {
  tournament_ = std::make_unique<CheckTournament>(rules, std::move(words), std::move(house_words),
                                                  move_time_);
}

void Checker::enter() {
  is_ready_ = false;
  // Chunks this small end inside words, which tests that the bot joins them.
  constexpr std::size_t piece_bytes = 101;
  connection_->provide(tournament_->provider, piece_bytes);
  connection_->await(v1::BotMessage::kReady, start_time_);
  is_ready_ = true;
}

void Checker::enter_within(Duration time) {
  is_ready_ = false;
  connection_->provide(tournament_->provider, proto::max_frame_bytes);
  connection_->await(v1::BotMessage::kReady, time);
  is_ready_ = true;
}

CheckMatch Checker::start(std::string_view played, bool challenged) {
  CheckMatch match{++next_id_, MatchLoop{tournament_->game}};
  match.loop.reset(match.id);
  for (const char letter : played) {
    match.loop.take(
        game().rules().variant.move_adding(match.loop.referee().round().sequence, letter));
  }
  if (challenged) match.loop.take(Move::challenge());
  match.seat = match.loop.referee().asked();
  seat_bot(match);
  announce(match);
  return match;
}

void Checker::seat_bot(CheckMatch& match) {
  match.bot = std::make_unique<RemoteAgent>(tournament_->messages, connection_->client(), match.id);
  match.loop.seat(match.seat, *match.bot);
}

void Checker::announce(const CheckMatch& match) {
  match.bot->announce(match.loop.referee(), names(match.seat), match.seat, scramble(match.id));
}

v1::ServerMessage Checker::request(CheckMatch& match) {
  if (match.request == 0) match.request = ++next_id_;
  return match.bot->request(match.loop.referee(), match.request, move_time_);
}

void Checker::judge(CheckMatch& match, const v1::Reply& reply) const {
  if (reply.id() != match.request) {
    throw CheckFailure{
        fmt::format("a Reply has the id {}, but the Request had {}", reply.id(), match.request)};
  }
  match.request = 0;
  const Round round = match.loop.referee().round();
  if (take_reply(match.loop, reply)) return;
  throw CheckFailure{explain_illegal(round, game().rules(), reply)};
}

v1::Reply Checker::ask(CheckMatch& match) {
  connection_->send(request(match));
  v1::Reply reply = await_reply();
  judge(match, reply);
  return reply;
}

void Checker::play_out(CheckMatch& match) {
  const Game& game = tournament_->game;
  const auto seats = names(match.seat);
  BaselineStrategy strategy{Baseline::random};
  LocalAgent others{
      strategy,
      {game.rules(), *game.dictionary(), game.house_words(), seats, match.seat, match.id}};
  match.loop.fill_empty_seats(others);
  while (!match.loop.referee().finished()) ask(match);
}

std::vector<std::string_view> Checker::names(Seat seat) const {
  std::vector<std::string_view> names{"examiner", "Prüferin", "a name with spaces"};
  names.resize(tournament_->game.rules().players);
  names[index(seat)] = hello_.name();
  return names;
}

}  // namespace ghost::sim
