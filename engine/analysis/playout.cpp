#include "engine/analysis/playout.hpp"

#include <deque>

#include "engine/match/participant.hpp"
#include "engine/rules/referee.hpp"
#include "engine/strategy/baseline/baselines.hpp"

namespace ghost {
namespace {

class Playout {
 public:
  Playout(const OddsQuestion& question, const Scoreboard& scoreboard, std::uint64_t seed,
          const SearchLimits& limits)
      : referee{*question.game} {
    referee.start(seed, scoreboard);
    for (const Seat seat : SeatSet::first(question.players())) {
      Strategy* strategy = question.strategy(seat);
      MatchSetup setup = question.setup(seat, mix(seed, index(seat)));
      setup.scoreboard = scoreboard;
      seats_.emplace_back(strategy != nullptr ? *strategy : minimax_, setup).set_limits(limits);
    }
  }

  Seat finish_round() {
    const Verdict* verdict = nullptr;
    while (verdict == nullptr) {
      verdict = referee.take(seats_[index(referee.asked())].reply_to(referee.round()));
    }
    for (const Seat seat : verdict->round.seats) seats_[index(seat)].on_verdict(*verdict);
    return verdict->loser;
  }

  Referee referee;

 private:
  BaselineStrategy minimax_{Baseline::minimax};
  std::deque<Participant> seats_;
};

}  // namespace

Seat play_round(const OddsQuestion& question, Move move, std::uint64_t seed,
                const SearchLimits& limits) {
  Playout playout{question, Scoreboard{question.game->rules()}, seed, limits};
  for (const Move earlier : question.moves_so_far()) playout.referee.play(earlier);
  const Verdict* verdict = playout.referee.play(move);
  return verdict != nullptr ? verdict->loser : playout.finish_round();
}

Scoreboard play_match(const OddsQuestion& question, const Game& later_rounds,
                      const Scoreboard& scoreboard, std::uint64_t seed,
                      const SearchLimits& limits) {
  if (scoreboard.finished()) return scoreboard;
  OddsQuestion later = question;
  later.game = &later_rounds;
  Playout playout{later, scoreboard, seed, limits};
  while (!playout.referee.finished()) playout.finish_round();
  return playout.referee.scoreboard();
}

}  // namespace ghost
