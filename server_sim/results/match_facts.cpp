#include "server_sim/results/match_facts.hpp"

#include <algorithm>

#include "engine/random.hpp"

namespace ghost::sim {

std::uint64_t fingerprint_of(const MatchRecord& match) {
  std::uint64_t hash = 0;
  for (const BotId bot : match.fixture.seating) hash = mix(hash, index(bot));
  for (const Verdict& verdict : match.verdicts) {
    const int ending = index(verdict.loser) | static_cast<int>(verdict.reason) << 8 |
                       static_cast<int>(verdict.round.is_challenged()) << 16 |
                       verdict.round.opening_length() << 24;
    hash = mix(mix(mix(hash, ending), verdict.round.sequence.view()), verdict.word.view());
    // In a variant, different moves can make one sequence.
    for (int turn = 0; turn < verdict.round.letters_played(); ++turn) {
      const Move move = verdict.round.moves[turn];
      if (!move.appends())
        hash =
            mix(hash, turn | move.letters_after() << 8 | static_cast<int>(move.reverses()) << 16);
    }
  }
  return hash;
}

SeatSet seats_that_forfeited(const MatchRecord& match) {
  SeatSet seats;
  for (const Verdict& verdict : match.verdicts) {
    if (is_forfeit(verdict.reason)) seats.insert(verdict.loser);
  }
  return seats;
}

bool forfeits_cost_place(const Rules& rules, const MatchRecord& match, Seat seat) {
  const Scoreboard scoreboard = final_scoreboard(rules, match);
  const auto forfeits = std::ranges::count_if(match.verdicts, [&](const Verdict& verdict) {
    return verdict.loser == seat && is_forfeit(verdict.reason);
  });
  bool could_catch_up = false;
  for (const Seat other : SeatSet::first(rules.players)) {
    if (other == seat || scoreboard.place(other) > scoreboard.place(seat)) continue;
    could_catch_up |= scoreboard.lives(seat) + forfeits >= scoreboard.lives(other) - forfeits;
  }
  return could_catch_up;
}

}  // namespace ghost::sim
