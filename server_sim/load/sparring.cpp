#include "server_sim/load/sparring.hpp"

#include <fmt/format.h>

#include "engine/strategy/local_match.hpp"

namespace ghost::sim {

Sparring::Sparring(const Game& game, std::uint64_t seed)
    : game_{&game}, seed_{seed}, announcer_{game} {
  for (int seat = 0; seat < game.rules().players; ++seat) {
    opponent_names_.push_back(fmt::format("sparring-{}", seat));
  }
}

void Sparring::begin(Bout& bout, Guest& guest) {
  bout.guest = &guest;
  bout.referee.emplace(*game_, 0);
  start_match(bout);
  play_on(bout, nullptr);
}

void Sparring::ask(const Bout& bout, std::uint64_t id, Duration time_left) {
  tell(bout, announcer_.request(id, bout.match_id, *bout.referee, *bout.guest, time_left));
}

bool Sparring::take(Bout& bout, const v1::Reply& reply, bool challenge) {
  Referee& referee = *bout.referee;
  const Verdict* verdict = submit(reply, referee);
  const bool is_legal = verdict == nullptr || verdict->reason != Reason::illegal;
  if (verdict == nullptr && challenge && referee.question() == Question::move) {
    verdict = referee.play(Move::challenge());
  }
  play_on(bout, verdict);
  return is_legal;
}

void Sparring::start_match(Bout& bout) {
  const Rules& rules = game_->rules();
  bout.match_id = ++matches_;
  bout.seat = static_cast<Seat>(bout.match_id % rules.players);
  names_.assign(opponent_names_.begin(), opponent_names_.end());
  names_[index(bout.seat)] = bout.guest->name;

  Random seeds{mix(seed_, bout.match_id)};
  bout.referee->restart(seeds.next());
  bout.opponents.emplace(strategy_, MatchSetup{rules, *game_->dictionary(), game_->house_words(),
                                               names_, bout.seat, seeds.next()});
  tell(bout, announcer_.match_start({bout.match_id, names_, bout.seat, seeds.next()}));
}

void Sparring::play_on(Bout& bout, const Verdict* verdict) {
  while (true) {
    if (verdict != nullptr) {
      bout.opponents->hear(*verdict);
      tell(bout, announcer_.round_end(bout.match_id, *verdict, bout.referee->scoreboard()));
    }
    if (bout.referee->finished()) {
      tell(bout, announcer_.match_end(bout.match_id, bout.referee->scoreboard()));
      start_match(bout);
    }
    if (bout.referee->asked() == bout.seat) return;
    verdict = take_turn(*bout.referee, *bout.opponents);
  }
}

void Sparring::tell(const Bout& bout, const v1::ServerMessage& message) {
  bout.guest->tell(message);
  bytes_sent_ += message.GetCachedSize() + 1;
}

}  // namespace ghost::sim
