#include "engine/analysis/odds.hpp"

#include <deque>
#include <unordered_map>

#include "engine/analysis/partial_limits.hpp"
#include "engine/analysis/playout.hpp"

namespace ghost {
namespace {

/// Expectimax over every position that the opponents may reach.
class BestResponse {
 public:
  BestResponse(const OddsQuestion& question, const SearchLimits& limits)
      : limits_{&limits}, inner_limits_{without_progress(limits)}, seat_{question.mover()} {
    for (const Seat seat : SeatSet::first(question.players())) {
      const MatchSetup setup = question.setup(seat, 0);
      MatchView& view = views_.emplace_back(setup);
      view.set_limits(inner_limits_);
      players_.push_back(seat == seat_ ? nullptr : question.strategy(seat)->join(setup, view));
    }
    solver_.emplace(views_[index(seat_)].solver());
  }

  std::optional<Odds> odds_at(const Round& round) {
    const std::vector<Continuation> moves = solver_->continuations(round.sequence);
    if (!is_within_reach(moves)) return std::nullopt;
    Odds odds;
    for (const Continuation& move : moves) {
      odds.chances_of_losing.push_back(chance_after(round, move.move));
      share_done_ += 1 / static_cast<double>(moves.size());
    }
    return stopped_ ? std::nullopt : std::optional{odds};
  }

 private:
  /// About 150 MiB.
  static constexpr std::size_t most_known = 2'000'000;
  static constexpr std::size_t positions_per_poll = 256;

  /// Where letters go into gaps, each word is hundreds of positions.
  bool is_within_reach(const std::vector<Continuation>& moves) const {
    constexpr std::uint32_t most_words = 300;
    return !solver_->variant().allows_gaps() ||
           std::ranges::max(moves, {}, &Continuation::words).words <= most_words;
  }

  double chance_after(Round round, Move move) {
    if (move.is_challenge()) return chance_in_challenge(round);
    round.play(move);
    if (solver_->variant().only_appends()) return chance_at(round);  // no position comes twice
    std::string key{round.sequence.view()};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const double chance = chance_at(round);
    known_.emplace(std::move(key), chance);
    return chance;
  }

  double chance_at(const Round& round) {
    if (must_stop()) return 0;
    // Once another seat has bluffed, whoever is challenged loses.
    if (round.last_mover() != seat_ && !solver_->leads_to_word(round.sequence)) return 0;
    return round.to_move() == seat_ ? least_chance(round) : mean_chance(round);
  }

  double least_chance(const Round& round) {
    double least = chance_in_challenge(round);
    if (least == 0) return 0;
    std::vector<Continuation> moves = solver_->continuations(round.sequence);
    std::ranges::sort(moves, {}, &Continuation::words);
    LetterSet bluffs = solver_->words().alphabet().letters();
    for (const Continuation& move : moves) {
      least = std::min(least, chance_after(round, move.move));
      if (least == 0) return 0;
      bluffs.erase(move.move.letter());
    }
    // No opponent tells one bluff from another.
    if (bluffs.empty()) return least;
    const Move bluff = solver_->variant().move_adding(round.sequence, bluffs.front());
    return std::min(least, chance_after(round, bluff));
  }

  double mean_chance(const Round& round) {
    const int seat = index(round.to_move());
    views_[seat].set_round(round);
    const std::vector<MoveChance> moves = players_[seat]->move_chances(views_[seat]);
    stopped_ = stopped_ || moves.empty();
    double mean = 0;
    for (const auto& [move, chance] : moves) mean += chance * chance_after(round, move);
    return mean;
  }

  /// If the seat to move challenges.
  double chance_in_challenge(const Round& round) {
    if (round.to_move() != seat_ && round.last_mover() != seat_) return 0;
    const bool is_upheld = solver_->is_word(round.sequence) || !last_mover_has_word(round);
    return (is_upheld ? round.last_mover() : round.to_move()) == seat_ ? 1 : 0;
  }

  bool last_mover_has_word(Round round) {
    if (round.last_mover() == seat_) return solver_->leads_to_word(round.sequence);
    const int seat = index(round.last_mover());
    round.play(Move::challenge());
    views_[seat].set_round(round);
    return !players_[seat]->name_word(views_[seat]).empty();
  }

  bool must_stop() {
    stopped_ = stopped_ || known_.size() >= most_known ||
               (positions_++ % positions_per_poll == 0 && !may_go_on(*limits_, share_done_));
    return stopped_;
  }

  const SearchLimits* limits_;
  SearchLimits inner_limits_;
  Seat seat_;
  std::deque<MatchView> views_;                   // by seat
  std::vector<std::unique_ptr<Player>> players_;  // the same; null at `seat_`
  std::optional<Solver> solver_;                  // on the referee's words

  std::unordered_map<std::string, double> known_;  // by sequence
  std::size_t positions_ = 0;
  double share_done_ = 0;
  bool stopped_ = false;  // no chance means anything from then on
};

}  // namespace

std::optional<Odds> exact_odds(const OddsQuestion& question, const SearchLimits& limits) {
  Round round = Round::start(Scoreboard{question.game->rules()}, {});
  for (const Move move : question.moves_so_far()) round.play(move);
  return BestResponse{question, limits}.odds_at(round);
}

std::optional<Odds> estimated_odds(const OddsQuestion& question, int rounds,
                                   const SearchLimits& limits) {
  const SearchLimits inner_limits = without_progress(limits);
  const Solver solver{question.game->rules().variant, question.game->words()};
  const std::vector<Continuation> moves = solver.continuations(question.sequence);
  std::vector<double> losses(moves.size());
  int played = 0;
  for (; played < rounds; ++played) {
    std::vector<double> more = losses;
    for (std::size_t move = 0; move < moves.size(); ++move) {
      const Seat loser = play_round(question, moves[move].move, mix(played, move), inner_limits);
      if (loser == question.mover()) ++more[move];
    }
    // A player whose search was stopped did not play by its strategy.
    if (!may_go_on(limits, (played + 1.0) / rounds)) break;
    losses = std::move(more);
  }
  if (played == 0) return std::nullopt;
  for (double& lost : losses) lost /= played;
  return Odds{std::move(losses), played};
}

}  // namespace ghost
