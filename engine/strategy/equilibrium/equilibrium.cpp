#include "engine/strategy/equilibrium/equilibrium.hpp"

#include <cmath>
#include <mutex>

#include <fmt/format.h>

#include "engine/match_solver/solved_match.hpp"
#include "engine/strategy/baseline/baselines.hpp"

namespace ghost {
namespace {

/// Throws InputError if the words are too many.
std::shared_ptr<const SolvedMatch> solve_equilibrium(const SolvedGame& game,
                                                     const SharedHouseWords& house_words) {
  constexpr MatchLimits limits{.most_steps = 1e11,
                               .most_graph_bytes = std::size_t{256} << 20,
                               .stored_bytes = std::size_t{48} << 20};
  auto match = SolvedMatch::solve(game.rules, game.dictionary, house_words, limits);
  if (!match) {
    throw InputError{
        "the strategy equilibrium cannot solve a match on so many words; use fewer words, players "
        "or lives, or choose champion"};
  }
  return match;
}

class EquilibriumPlayer final : public Player {
 public:
  using Solve = std::function<std::shared_ptr<const SolvedMatch>()>;

  explicit EquilibriumPlayer(Solve solve) : solve_{std::move(solve)} {}

  Move move(const MatchView& view) override {
    if (!match_) match_ = solve_();
    const BestMoves best =
        match_->best_moves(view.scoreboard(), view.words(), view.round().sequence);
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
