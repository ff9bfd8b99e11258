#include "engine/strategy/equilibrium/equilibrium.hpp"

#include <cmath>
#include <mutex>

#include <fmt/format.h>

#include "engine/match_solver/match_solution.hpp"
#include "engine/strategy/baseline/baselines.hpp"

namespace ghost {
namespace {

/// Every seat has the one model, which plays to win.
constexpr std::array<ModelId, max_players> equal_seats{};

struct SolvedMatch {
  std::shared_ptr<const RoundSource> source;
  std::unique_ptr<MatchSolution> solution;
};

/// Throws InputError if the words are too many.
std::shared_ptr<const SolvedMatch> solve_equilibrium(const SolvedGame& game,
                                                     const SharedHouseWords& house_words) {
  constexpr MatchLimits limits{.most_steps = 1e11,
                               .most_graph_bytes = std::size_t{256} << 20,
                               .stored_bytes = std::size_t{48} << 20};
  const Rules& rules = game.rules;
  SolvedMatch match{RoundSource::of(rules.variant, game.dictionary, house_words)};
  if (match.source) {
    match.solution =
        MatchSolution::solve(MatchProblem::on(*match.source, Scoreboard{rules}, rules.opening,
                                              {nullptr}, {equal_seats.begin(), equal_seats.end()}),
                             limits);
  }
  if (!match.solution || match.solution->most_lives() < rules.lives) {
    throw InputError{
        "the strategy equilibrium cannot solve a match on so many words; use fewer words, players "
        "or lives, or choose champion"};
  }
  return std::make_shared<SolvedMatch>(std::move(match));
}

class EquilibriumPlayer final : public Player {
 public:
  using Solve = std::function<std::shared_ptr<const SolvedMatch>()>;

  explicit EquilibriumPlayer(Solve solve) : solve_{std::move(solve)} {}

  Move move(const MatchView& view) override {
    if (!match_) match_ = solve_();
    const SolvedRound round = match_->solution->next_round(view.scoreboard(), equal_seats).value();
    const BestMoves best = round.best_moves(*match_->source, view.words(), view.round().sequence);
    return best.moves().empty() ? BaselinePlayer{Baseline::minimax}.move(view)
                                : best.pick(view.random());
  }

 private:
  Solve solve_;
  std::shared_ptr<const SolvedMatch> match_;
};

}  // namespace

/// Keeps the solution for the latest house words, which a tournament's matches usually share.
class Equilibrium::Solutions {
 public:
  explicit Solutions(SolvedGame game)
      : game_{std::move(game)}, latest_{solve_equilibrium(game_, house_words_)} {}

  std::shared_ptr<const SolvedMatch> with(const SharedHouseWords& house_words) {
    const std::scoped_lock lock{mutex_};
    if (house_words != house_words_) latest_ = solve_equilibrium(game_, house_words);
    house_words_ = house_words;
    return latest_;
  }

 private:
  SolvedGame game_;
  std::mutex mutex_;
  SharedHouseWords house_words_;
  std::shared_ptr<const SolvedMatch> latest_;
};

void Equilibrium::enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) {
  if (const std::string why = refusal(rules); !why.empty()) {
    throw InputError{fmt::format("the strategy equilibrium {}; choose champion", why)};
  }
  solutions_.start(
      [game = SolvedGame{rules, dictionary}] { return std::make_shared<Solutions>(game); });
}

std::unique_ptr<Player> Equilibrium::join(const MatchSetup& setup, MatchView& /*view*/) {
  return std::make_unique<EquilibriumPlayer>(
      [solutions = solutions_.result(), house = setup.house_words] {
        return solutions->with(house);
      });
}

std::string Equilibrium::refusal(const Rules& rules) const {
  const int most_scores = rules.variant.allows_prefix() ? 4000 : 20'000;
  if (rules.variant.allows_gaps()) return fmt::format("cannot solve {}", rules.variant.name);
  if (rules.no_repeats) return "cannot solve a match with --no-repeats";
  if (rules.disclosure != Disclosure::open) return "needs all of the referee's words";
  if (rules.players > max_solved_players || std::pow(rules.lives, rules.players) > most_scores) {
    return fmt::format(
        "cannot solve --players {} --lives {}: its limits in {} are {} players, and {} for the "
        "lives to the power of the players",
        rules.players, rules.lives, rules.variant.name, max_solved_players, most_scores);
  }
  return {};
}

}  // namespace ghost
