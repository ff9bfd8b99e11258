#include "server_sim/load/load_matches.hpp"

#include <fmt/format.h>

#include "engine/match/local_match.hpp"

namespace ghost::sim {

LoadMatches::LoadMatches(const Game& game, std::uint64_t seed)
    : game_{&game}, seed_{seed}, messenger_{game} {
  for (int seat = 0; seat < game.rules().players; ++seat) {
    opponent_names_.push_back(fmt::format("sparring-{}", seat));
  }
}

void LoadMatches::begin(LoadMatch& match, Client& client) {
  match.client = &client;
  match.referee.emplace(*game_, 0);
  start_match(match);
  play_on(match, nullptr);
}

void LoadMatches::ask(const LoadMatch& match, std::uint64_t id, Duration time_left) {
  tell(match, messenger_.request(id, match.match_id, *match.referee, *match.client, time_left));
}

bool LoadMatches::take(LoadMatch& match, const v1::Reply& reply, bool challenge) {
  Referee& referee = *match.referee;
  const Verdict* verdict = submit(reply, referee);
  const bool is_legal = verdict == nullptr || verdict->reason != Reason::illegal;
  if (verdict == nullptr && challenge && referee.question() == Question::move) {
    verdict = referee.play(Move::challenge());
  }
  play_on(match, verdict);
  return is_legal;
}

void LoadMatches::start_match(LoadMatch& match) {
  const Rules& rules = game_->rules();
  match.match_id = ++matches_;
  match.seat = static_cast<Seat>(match.match_id % rules.players);
  names_.assign(opponent_names_.begin(), opponent_names_.end());
  names_[index(match.seat)] = match.client->name;

  Random seeds{mix(seed_, match.match_id)};
  match.referee->restart(seeds.next());
  match.opponents.emplace(strategy_, MatchSetup{rules, *game_->dictionary(), game_->house_words(),
                                                names_, match.seat, seeds.next()});
  tell(match, messenger_.match_start({match.match_id, names_, match.seat, seeds.next()}));
}

void LoadMatches::play_on(LoadMatch& match, const Verdict* verdict) {
  while (true) {
    if (verdict != nullptr) {
      match.opponents->on_verdict(*verdict);
      tell(match, messenger_.round_end(match.match_id, *verdict, match.referee->scoreboard()));
    }
    if (match.referee->finished()) {
      tell(match, messenger_.match_end(match.match_id, match.referee->scoreboard()));
      start_match(match);
    }
    if (match.referee->asked() == match.seat) return;
    verdict = take_turn(*match.referee, *match.opponents);
  }
}

void LoadMatches::tell(const LoadMatch& match, const v1::ServerMessage& message) {
  match.client->tell(message);
  bytes_sent_ += message.GetCachedSize() + 1;
}

}  // namespace ghost::sim
