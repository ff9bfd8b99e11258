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
  turn.reset();
  rounds.push_back({verdict, scoreboard});
  if (rounds.size() > max_rounds) rounds.pop_front();
}

void ShownMatch::add_review(int round, std::string review) {
  const auto past = std::ranges::find(
      rounds, round, [](const PastRound& each) { return each.verdict.round.number; });
  if (past != rounds.end()) past->review = std::move(review);
}

}  // namespace ghost::bot
