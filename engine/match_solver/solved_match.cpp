#include "engine/match_solver/solved_match.hpp"

namespace ghost {
namespace {

/// Every seat has the one model, which plays to win.
constexpr std::array<ModelId, max_players> equal_seats{};

}  // namespace

std::unique_ptr<const SolvedMatch> SolvedMatch::solve(const Rules& rules,
                                                      std::shared_ptr<const Dictionary> dictionary,
                                                      const SharedHouseWords& house_words,
                                                      const MatchLimits& limits) {
  auto match = std::make_unique<SolvedMatch>();
  match->players_ = rules.players;
  match->opening_ = rules.opening;
  match->source_ = RoundSource::of(rules.variant, std::move(dictionary), house_words);
  if (!match->source_) return nullptr;
  match->solution_ =
      MatchSolution::solve(MatchProblem::on(*match->source_, Scoreboard{rules}, rules.opening,
                                            {nullptr}, {equal_seats.begin(), equal_seats.end()}),
                           limits);
  if (!match->solution_ || match->solution_->most_lives() < rules.lives) return nullptr;
  return match;
}

BestMoves SolvedMatch::best_moves(const Scoreboard& scoreboard, const MatchTrie& words,
                                  const Sequence& sequence) const {
  const std::optional<SolvedRound> round = solution_->next_round(scoreboard, equal_seats);
  return round ? round->best_moves(*source_, words, sequence) : BestMoves{};
}

std::vector<double> SolvedMatch::chances(const Scoreboard& scoreboard) const {
  std::vector<double> by_seat;
  for (const Seat seat : SeatSet::first(players_)) {
    by_seat.push_back(solution_->chance_of_winning(scoreboard, equal_seats, seat).value_or(0));
  }
  return by_seat;
}

std::vector<double> SolvedMatch::chances(const Scoreboard& scoreboard, const Solver& solver,
                                         const Round& round) const {
  if (round.can_challenge() &&
      (solver.is_word(round.sequence) || !solver.leads_to_word(round.sequence))) {
    return chances(scoreboard.after_loss(round.last_mover()));
  }
  if (round.is_challenged()) return chances(scoreboard.after_loss(round.to_move()));
  const std::optional<SolvedRound> solved = solution_->next_round(scoreboard, equal_seats);
  const std::optional<Chances> by_turn =
      solved && round.opening_length() == opening_
          ? solved->chances(*source_, solver.words(), round.sequence)
          : std::nullopt;
  if (!by_turn) return {};
  std::vector<double> by_seat(players_);
  for (const Seat seat : scoreboard.seats_in()) {
    by_seat[index(seat)] = (*by_turn)[turn_of(seat, scoreboard, opening_)];
  }
  return by_seat;
}

}  // namespace ghost
