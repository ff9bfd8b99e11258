#include "bot/person/shown_match.hpp"

#include <algorithm>

namespace ghost::bot {

ShownMatch::ShownMatch(std::uint64_t match_id, const MatchSetup& setup)
    : id{match_id},
      rules{setup.rules},
      seat{setup.seat},
      names{setup.names.begin(), setup.names.end()},
      house_words{setup.house_words.lists()},
      scoreboard{setup.rules} {}

void ShownMatch::add(const Verdict& verdict) {
  scoreboard.lose_round(verdict.loser);
  note_who_is_back(verdict.round);
  turn.reset();
  rounds.push_back({verdict, scoreboard});
  if (rounds.size() > max_rounds) rounds.pop_front();
}

void ShownMatch::add(const Substitution& answer) {
  if (substitutions.emplace(std::pair{answer.round, answer.turn}, answer.seat).second)
    away.insert(answer.seat);
}

void ShownMatch::show_turn(Turn next) {
  note_who_is_back(next.round);
  turn = std::move(next);
}

void ShownMatch::note_who_is_back(const Round& round) {
  for (int move = 0; move < round.moves.size(); ++move) away.erase(round.mover(move));
  for (const auto& [place, mover] :
       std::ranges::subrange{substitutions.lower_bound({round.number, 0}), substitutions.end()}) {
    const bool has_moved_since = place.second + round.seats.size() < round.moves.size();
    if (!has_moved_since) away.insert(mover);
  }
}

int ShownMatch::substitute_moves(Seat of, std::optional<int> round) const {
  return static_cast<int>(
      std::count_if(round ? substitutions.lower_bound({*round, 0}) : substitutions.begin(),
                    round ? substitutions.lower_bound({*round + 1, 0}) : substitutions.end(),
                    [of](const auto& entry) { return entry.second == of; }));
}

void ShownMatch::add_review(int round, std::string review) {
  const auto past = std::ranges::find(
      rounds, round, [](const PastRound& each) { return each.verdict.round.number; });
  if (past != rounds.end()) past->review = std::move(review);
}

}  // namespace ghost::bot
