#include "engine/match_solver/match_solution.hpp"

#include <numeric>

#include "engine/match_solver/round_sweep.hpp"

namespace ghost {

std::vector<const PlayerModel*> lineup_of(const MatchProblem::Models& models,
                                          std::span<const ModelId> turns) {
  std::vector<const PlayerModel*> lineup;
  lineup.reserve(turns.size());
  for (const ModelId model : turns) lineup.push_back(models[model].get());
  return lineup;
}

MatchProblem MatchProblem::on(const RoundSource& source, const Scoreboard& start, int opening,
                              Models models, std::vector<ModelId> seats) {
  auto make_graph = [&source, models, openings = source.openings(opening)](auto turns) {
    RoundGraph graph = source.graph(lineup_of(models, turns), openings);
    graph.forget_positions_from(source.first_quick_position());
    return graph;
  };
  return {start, opening, std::move(models), std::move(seats), std::move(make_graph)};
}

std::unique_ptr<MatchSolution> MatchSolution::solve(const MatchProblem& problem,
                                                    const MatchLimits& limits) {
  if (problem.start.seats_in().size() > max_solved_players) return nullptr;
  auto solution = std::make_unique<MatchSolution>();
  solution->opening_ = problem.opening;
  solution->models_ = problem.models;

  // The first graph is about the largest, so it tells how many scores there is time for.
  const Score first = score_of(problem.start, problem.seats, problem.opening);
  if (!solution->graph_for(problem, first, limits.most_graph_bytes)) return nullptr;
  const std::size_t steps = (solution->graphs_.front().graph.edge_count() + 1) * first.players;
  const auto affordable = static_cast<std::size_t>(limits.most_steps / static_cast<double>(steps));
  if (!solution->list_most_scores(problem, std::min(affordable, limits.most_scores)) ||
      !solution->make_graphs(problem, limits.most_graph_bytes)) {
    return nullptr;
  }
  solution->reserve_storage(limits.stored_bytes);
  solution->solve_scores(problem);
  return solution;
}

std::size_t MatchSolution::bytes() const {
  std::size_t sum = std::span{stored_}.size_bytes() + scores_.size() * sizeof(*scores_.begin());
  for (const CheckpointedGraph& round : graphs_) {
    sum += round.graph.bytes() + std::span{round.places}.size_bytes();
  }
  return sum;
}

std::optional<double> MatchSolution::chance_of_winning(const Scoreboard& scoreboard,
                                                       std::span<const ModelId> seats,
                                                       Seat seat) const {
  if (scoreboard.finished()) return share_of_win(scoreboard, seat);
  if (!scoreboard.seats_in().contains(seat)) return 0;
  const SolvedScore* score = find(scoreboard, seats);
  if (score == nullptr) return std::nullopt;
  return score->chances[turn_of(seat, scoreboard, opening_)];
}

std::optional<SolvedRound> MatchSolution::next_round(const Scoreboard& scoreboard,
                                                     std::span<const ModelId> seats) const {
  const SolvedScore* score = stored_.empty() ? nullptr : find(scoreboard, seats);
  if (score == nullptr) return std::nullopt;
  return SolvedRound{*score->score, graphs_[score->graph], &stored_[score->first_stored]};
}

const MatchSolution::SolvedScore* MatchSolution::find(const Scoreboard& scoreboard,
                                                      std::span<const ModelId> seats) const {
  if (scoreboard.seats_in().size() > max_solved_players) return nullptr;
  const auto found =
      scores_.find(score_of(with_fewer_lives(scoreboard, most_lives_), seats, opening_));
  return found != scores_.end() ? &found->second : nullptr;
}

bool MatchSolution::list_scores(const MatchProblem& problem, int most_lives,
                                std::size_t most_scores) {
  most_lives_ = most_lives;
  scores_.clear();
  std::vector<const Scoreboard*> unexpanded;
  const auto reach = [&](const Scoreboard& scoreboard) {
    if (scoreboard.finished()) return;
    const auto [entry, is_new] =
        scores_.try_emplace(score_of(scoreboard, problem.seats, opening_), SolvedScore{scoreboard});
    entry->second.score = &entry->first;
    if (is_new) unexpanded.push_back(&entry->second.scoreboard);
  };
  Scoreboard start = problem.start;
  for (const Seat seat : start.seats_in()) {
    start.set_lives(seat, std::min(start.lives(seat), most_lives));
  }
  for (reach(start); !unexpanded.empty() && scores_.size() <= most_scores;) {
    Scoreboard scoreboard = *unexpanded.back();
    unexpanded.pop_back();
    for (const Seat seat : scoreboard.seats_in()) reach(scoreboard.after_loss(seat));
    scoreboard.set_next_opener(scoreboard.seats_in().after(scoreboard.next_opener()));
    reach(scoreboard);
  }
  return scores_.size() <= most_scores;
}

bool MatchSolution::list_most_scores(const MatchProblem& problem, std::size_t most_scores) {
  constexpr int fewest_useful_lives = 3;
  int too_many = problem.start.most_lives();
  if (list_scores(problem, too_many, most_scores)) return true;
  // With a limit on the rounds, a score with fewer lives would be another point in the match.
  if (problem.start.rounds_to_limit()) return false;
  int fits = fewest_useful_lives - 1;
  while (fits + 1 < too_many) {
    const int lives = std::midpoint(fits, too_many);
    (list_scores(problem, lives, most_scores) ? fits : too_many) = lives;
  }
  return fits >= fewest_useful_lives && list_scores(problem, fits, most_scores);
}

bool MatchSolution::make_graphs(const MatchProblem& problem, std::size_t most_bytes) {
  for (auto& [score, solved] : scores_) {
    const auto graph = graph_for(problem, score, most_bytes);
    if (!graph) return false;
    solved.graph = *graph;
  }
  return true;
}

std::optional<std::size_t> MatchSolution::graph_for(const MatchProblem& problem, const Score& score,
                                                    std::size_t most_bytes) {
  const std::vector<ModelId> turns(score.models.begin(), score.models.begin() + score.players);
  const auto known = std::ranges::find(graphs_, turns, &CheckpointedGraph::models);
  if (known != graphs_.end()) return known - graphs_.begin();

  graphs_.push_back({turns, lineup_of(models_, turns), problem.make_graph(turns)});
  std::size_t graph_bytes = 0;
  std::size_t sweep_bytes = 0;
  for (const CheckpointedGraph& round : graphs_) {
    graph_bytes += round.graph.bytes();
    sweep_bytes = std::max(sweep_bytes, RoundSweep::bytes(round.graph));
  }
  if (graph_bytes + sweep_bytes > most_bytes) return std::nullopt;
  return graphs_.size() - 1;
}

void MatchSolution::reserve_storage(std::size_t bytes) {
  if (bytes == 0) return;
  const std::size_t chances_per_score = bytes / sizeof(StoredChance) / scores_.size();
  for (CheckpointedGraph& round : graphs_) {
    round.choose_checkpoints(chances_per_score / round.graph.players());
  }
  std::size_t size = 0;
  for (auto& [score, solved] : scores_) {
    solved.first_stored = size;
    size += graphs_[solved.graph].checkpoints.size() * score.players;
  }
  stored_.resize(size);
}

/// Each round takes a life. So scores with as many lives in all do not depend on each other, and
/// those of them with one lineup can share a sweep.
void MatchSolution::solve_scores(const MatchProblem& problem) {
  std::vector<SolvedScore*> order;
  order.reserve(scores_.size());
  for (auto& [score, solved] : scores_) order.push_back(&solved);
  const auto stage = [](const SolvedScore* score) {
    return std::pair{score->scoreboard.total_lives(), score->graph};
  };
  std::ranges::sort(order, {}, stage);
  RoundSweep sweep;
  for (std::span rest{order}; !rest.empty();) {
    const std::size_t most = std::min<std::size_t>(RoundSweep::lane_count, rest.size());
    std::size_t size = 1;
    while (size < most && stage(rest[size]) == stage(rest.front())) ++size;
    solve_batch(rest.first(size), problem, sweep);
    rest = rest.subspan(size);
  }
}

void MatchSolution::solve_batch(std::span<SolvedScore* const> batch, const MatchProblem& problem,
                                RoundSweep& sweep) {
  const CheckpointedGraph& round = graphs_[batch.front()->graph];
  const int players = round.graph.players();
  sweep.reset(round.graph);
  for (std::size_t lane = 0; lane < batch.size(); ++lane) {
    const Scoreboard& before = batch[lane]->scoreboard;
    for (const Seat loser : before.seats_in()) {
      const Scoreboard after = before.after_loss(loser);
      for (const Seat seat : before.seats_in()) {
        sweep.chance(turn_of(loser, before, opening_), turn_of(seat, before, opening_))[lane] =
            chance_of_winning(after, problem.seats, seat).value();
      }
    }
  }
  sweep.run();
  for (std::size_t lane = 0; lane < batch.size(); ++lane) {
    const PastLosers past =
        problem.past_losers ? problem.past_losers(*batch[lane]->score) : PastLosers{};
    for (int turn = 0; turn < players; ++turn) {
      double sum = sweep.chance(round.graph.start(), turn)[lane];
      for (int loser = 0; loser < players; ++loser) {
        sum += past[loser] * sweep.chance(loser, turn)[lane];
      }
      batch[lane]->chances[turn] = sum / std::accumulate(past.begin(), past.end(), 1.0);
    }
  }
  for (std::size_t place = 0; const RoundGraph::Node node : round.checkpoints) {
    for (int turn = 0; turn < players; ++turn, ++place) {
      for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        stored_[batch[lane]->first_stored + place] =
            static_cast<StoredChance>(sweep.chance(node, turn)[lane] * stored_certainty);
      }
    }
  }
}

}  // namespace ghost
