// Solves a whole match by backward induction over lives, opener and sequence.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/match_solver/score.hpp"
#include "engine/match_solver/solved_round.hpp"

namespace ghost {

class RoundSweep;

/// How often each turn has lost, in units of the weight that a solved round has.
using PastLosers = std::array<float, max_solved_players>;

struct MatchProblem {
  using Models = std::vector<std::shared_ptr<const PlayerModel>>;

  /// A match whose rounds `source` makes. `source` must outlive the problem.
  static MatchProblem on(const RoundSource& source, const Scoreboard& start, int opening,
                         Models models, std::vector<ModelId> seats);

  Scoreboard start;
  int opening = 0;  // its length
  /// By ModelId. Null stands for a player who maximizes its own chance of winning. So if all are
  /// null the solution is the equilibrium, and if one seat's is, it is that seat's best response.
  Models models;
  std::vector<ModelId> seats;
  /// The graph of a round, given the model of each turn.
  std::function<RoundGraph(std::span<const ModelId>)> make_graph;
  /// May be empty. For what the graphs leave out, it corrects a score's chances by its past rounds.
  std::function<PastLosers(const Score&)> past_losers{};
};

std::vector<const PlayerModel*> lineup_of(const MatchProblem::Models& models,
                                          std::span<const ModelId> turns);

/// The counts decide what is solved, so that the answer does not depend on the machine.
struct MatchLimits {
  /// A step is one player's chance along one edge at one score. It takes under a nanosecond.
  double most_steps = 4e9;
  std::size_t most_scores = 100'000;
  std::size_t most_graph_bytes = std::size_t{96} << 20;
  /// For the chances inside the rounds. With none, only those at the start of each round are kept.
  std::size_t stored_bytes = 0;
};

class MatchSolution {
 public:
  /// Solves every score that can follow the start, with every opener. If those are too many, it
  /// solves a match with fewer lives in its place. Null if even three lives are too many.
  static std::unique_ptr<MatchSolution> solve(const MatchProblem& problem,
                                              const MatchLimits& limits = {});

  /// The most lives that it tells apart. It is exact for the scores with no more than these.
  int most_lives() const { return most_lives_; }
  std::size_t score_count() const { return scores_.size(); }
  std::size_t bytes() const;

  /// `seats` has each seat's model. The seats may be the problem's moved round the table. Each
  /// gives nothing for a score that was not solved.
  std::optional<double> chance_of_winning(const Scoreboard& scoreboard,
                                          std::span<const ModelId> seats, Seat seat) const;
  std::optional<SolvedRound> next_round(const Scoreboard& scoreboard,
                                        std::span<const ModelId> seats) const;

 private:
  struct SolvedScore {
    Scoreboard scoreboard;  // one of those that have this score
    const Score* score = nullptr;
    std::size_t graph = 0;
    std::size_t first_stored = 0;
    Chances chances{};
  };

  const SolvedScore* find(const Scoreboard& scoreboard, std::span<const ModelId> seats) const;
  bool list_scores(const MatchProblem& problem, int most_lives, std::size_t most_scores);
  bool list_most_scores(const MatchProblem& problem, std::size_t most_scores);
  bool make_graphs(const MatchProblem& problem, std::size_t most_bytes);
  std::optional<std::size_t> graph_for(const MatchProblem& problem, const Score& score,
                                       std::size_t most_bytes);
  void reserve_storage(std::size_t bytes);
  void solve_scores(const MatchProblem& problem);
  void solve_batch(std::span<SolvedScore* const> batch, const MatchProblem& problem,
                   RoundSweep& sweep);

  int opening_ = 0;
  int most_lives_ = 0;
  MatchProblem::Models models_;
  std::vector<CheckpointedGraph> graphs_;
  std::unordered_map<Score, SolvedScore, Score::Hash> scores_;
  std::vector<StoredChance> stored_;
};

}  // namespace ghost
