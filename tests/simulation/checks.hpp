// What the seeded simulations share: the choice of seeds, and the replay that checks a match.
#pragma once

#include <cstdlib>
#include <functional>

#include <boost/test/unit_test.hpp>

#include "common/store/records.hpp"
#include "engine/match/match_loop.hpp"
#include "engine/strategy/baseline/baselines.hpp"
#include "engine/text/strings.hpp"

namespace ghost::test {

inline void require(bool holds, const char* complaint) {
  if (!holds) throw std::logic_error{complaint};
}

/// Plays every `stride`-th of the seeds that GHOST_SEEDS=FIRST,COUNT chooses, by default a
/// thousand. Returns COUNT.
inline std::uint64_t for_each_seed(std::uint64_t stride,
                                   const std::function<void(std::uint64_t)>& play) {
  const char* chosen = std::getenv("GHOST_SEEDS");  // NOLINT(concurrency-mt-unsafe): one thread
  const auto range = split(chosen != nullptr ? chosen : "0,1000", ",");
  const std::uint64_t first = std::stoull(std::string{range.at(0)});
  const std::uint64_t count = std::stoull(std::string{range.at(1)});
  for (std::uint64_t seed = first; seed < first + count; seed += stride) {
    try {
      play(seed);
    } catch (const std::exception& error) {
      BOOST_ERROR(error.what() << "; replay it with GHOST_SEEDS=" << seed << ",1");
    }
  }
  return count;
}

struct Flaws {
  int forfeits = 0;
  /// Answers that a substitute gave, as time had run out.
  int quick_moves = 0;
};

/// Plays the match again with no network. Up to each forfeit, every move must be the same.
inline Flaws replay(const MatchRecord& match, const Game& game, const MatchSeeds& seeds,
                    const std::function<Strategy&(BotId)>& strategy_of) {
  const Fixture& fixture = match.fixture;
  const std::vector<std::string_view> names(fixture.seating.size(), "bot");
  BaselineStrategy quick{Baseline::quick_minimax};
  std::vector<Participant> table;
  std::vector<Participant> hurried_table;
  for (const Seat seat : SeatSet::first(game.rules().players)) {
    const MatchSetup setup{game.rules(), *game.dictionary(),       game.house_words(), names,
                           seat,         seeds.seat(fixture, seat)};
    table.emplace_back(strategy_of(fixture.seating[index(seat)]), setup);
    hurried_table.emplace_back(quick, setup);
  }
  Referee referee{game, seeds.opening(fixture)};
  Flaws flaws;
  const auto reply_toward = [&](const Verdict& recorded) -> Reply {
    const Round& round = referee.round();
    if (is_forfeit(recorded.reason) && round == recorded.round) return recorded.reason;
    const Reply reply = table[index(referee.asked())].reply_to(round);
    if (std::ranges::count(match.substitutions, Substitution::at(referee.asked(), round)) == 0)
      return reply;
    ++flaws.quick_moves;
    return hurried_table[index(referee.asked())].reply_to(round);
  };
  for (const Verdict& recorded : match.verdicts) {
    require(recorded.reason != Reason::illegal && recorded.reason != Reason::broken_frame,
            "a reply was garbled");
    flaws.forfeits += is_forfeit(recorded.reason) ? 1 : 0;
    const Verdict* verdict = nullptr;
    while (verdict == nullptr) verdict = referee.take(reply_toward(recorded));
    require(*verdict == recorded, "a move was applied to the wrong turn");
    for (Participant& participant : table) participant.on_verdict(recorded);
    for (Participant& participant : hurried_table) participant.on_verdict(recorded);
  }
  require(referee.finished(), "a match was recorded unfinished");
  return flaws;
}

}  // namespace ghost::test
