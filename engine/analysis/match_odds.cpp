#include "engine/analysis/match_odds.hpp"

#include <map>

#include "engine/analysis/partial_limits.hpp"
#include "engine/analysis/playout.hpp"
#include "engine/match_solver/match_solution.hpp"
#include "engine/strategy/baseline/baseline.hpp"

namespace ghost {
namespace {

/// None if the last mover has lost the round.
std::vector<Continuation> moves_to_rate(const OddsQuestion& round) {
  const Solver solver{round.game->rules().variant, round.game->words()};
  if (deserves_challenge(solver, round.sequence)) return {};
  return solver.continuations(round.sequence);
}

Seat last_mover_of(const OddsQuestion& round) {
  return static_cast<Seat>((round.sequence.size() - 1) % round.players());
}

/// Seats with one strategy get one model, so that their scores are solved once.
std::optional<MatchProblem> problem_of(const MatchQuestion& question, const RoundSource& source) {
  std::vector<const Strategy*> strategies{nullptr};
  MatchProblem::Models models{nullptr};
  std::vector<ModelId> seats;
  for (const Seat seat : question.scoreboard.seats_in()) {
    const Strategy* strategy = question.round.strategy(seat);
    seats.push_back(
        static_cast<ModelId>(std::ranges::find(strategies, strategy) - strategies.begin()));
    if (seats.back() < models.size()) continue;
    strategies.push_back(strategy);
    if (!models.emplace_back(strategy->model())) return std::nullopt;
  }
  return MatchProblem::on(source, question.scoreboard, question.later_rounds->rules().opening,
                          std::move(models), std::move(seats));
}

/// The chances at each end of the round. Seat 0 has the round's first turn.
std::vector<Chances> chances_by_loser(const Scoreboard& before, std::span<const ModelId> seats,
                                      const MatchSolution& solution) {
  std::vector<Chances> ends;
  for (const Seat loser : before.seats_in()) {
    Chances& chances = ends.emplace_back();
    for (const Seat seat : before.seats_in()) {
      chances[index(seat)] =
          solution.chance_of_winning(before.after_loss(loser), seats, seat).value();
    }
  }
  return ends;
}

/// `chances` starts with those at the ends of the round, and gains those of every other node.
void solve_round(const RoundGraph& graph, std::vector<Chances>& chances) {
  std::vector<WeightedChances> moves;
  for (RoundGraph::Node node = graph.players(); node < graph.size(); ++node) {
    moves.clear();
    for (const auto [child, weight] : graph.edges(node)) moves.push_back({chances[child], weight});
    chances.push_back(chances_before(moves, graph.chooser(node)));
  }
}

/// The share of the win that each seat has had, over the samples so far.
using Wins = std::vector<double>;

/// One sample of the match after each move. What follows a given loser is played only once.
void add_sample(const MatchQuestion& question, const std::vector<Continuation>& moves, int sample,
                const SearchLimits& limits, std::vector<Wins>& wins) {
  const OddsQuestion& round = question.round;
  std::map<Seat, Scoreboard> results;
  for (std::size_t move = 0; move < wins.size(); ++move) {
    const Seat loser = moves.empty()
                           ? last_mover_of(round)
                           : play_round(round, moves[move].move, mix(sample, move), limits);
    if (!results.contains(loser)) {
      results.emplace(loser, play_match(round, *question.later_rounds,
                                        question.scoreboard.after_loss(loser), sample, limits));
    }
    for (const Seat seat : question.scoreboard.seats_in()) {
      wins[move][index(seat)] += share_of_win(results.at(loser), seat);
    }
  }
}

}  // namespace

std::optional<MatchOdds> solved_match_odds(const MatchQuestion& question) {
  const OddsQuestion& round = question.round;
  const Game& game = *round.game;
  const auto source = RoundSource::of(game.rules().variant, game.dictionary(), game.house_words());
  const auto problem = source ? problem_of(question, *source) : std::nullopt;
  const auto solution = problem ? MatchSolution::solve(*problem) : nullptr;
  if (!solution) return std::nullopt;

  const Scoreboard solved = with_fewer_lives(question.scoreboard, solution->most_lives());
  MatchOdds odds{.ignores_repeats =
                     question.later_rounds->rules().no_repeats && solved.total_lives() > 2};
  if (solved.most_lives() < question.scoreboard.most_lives()) {
    for (const Seat seat : solved.seats_in()) odds.solved_lives.push_back(solved.lives(seat));
  }
  std::vector<Chances> chances = chances_by_loser(solved, problem->seats, *solution);
  const std::vector<Continuation> moves = moves_to_rate(round);
  RoundGraph::Node now = index(last_mover_of(round));
  if (!moves.empty()) {
    const RoundGraph graph =
        source->graph(lineup_of(problem->models, problem->seats), {&round.sequence, 1});
    solve_round(graph, chances);
    now = graph.start();
    for (const Continuation& move : moves) {
      const RoundGraph::Node after = graph.node_at(source->position(move.sequence.view()));
      odds.by_move.push_back(chances[after][index(round.mover())]);
    }
  }
  odds.by_seat.assign(chances[now].begin(), chances[now].begin() + round.players());
  return odds;
}

std::optional<MatchOdds> estimated_match_odds(const MatchQuestion& question, int matches,
                                              const SearchLimits& limits) {
  const SearchLimits inner_limits = without_progress(limits);
  const std::vector<Continuation> moves = moves_to_rate(question.round);
  std::vector wins(std::max<std::size_t>(moves.size(), 1), Wins(question.round.players()));
  int played = 0;
  for (; played < matches; ++played) {
    std::vector<Wins> more = wins;
    add_sample(question, moves, played, inner_limits, more);
    // A player whose search was stopped did not play by its strategy.
    if (!may_go_on(limits, (played + 1.0) / matches)) break;
    wins = std::move(more);
  }
  if (played == 0) return std::nullopt;

  const auto of_mover = [&](const Wins& after) { return after[index(question.round.mover())]; };
  MatchOdds odds{.by_seat = std::ranges::max(wins, {}, of_mover), .sampled_matches = played};
  for (double& share : odds.by_seat) share /= played;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    odds.by_move.push_back(of_mover(wins[move]) / played);
  }
  return odds;
}

}  // namespace ghost
