// The policy for an open dictionary: play a safe letter if any, and maximize the chance of winning.

#include "engine/strategy/baseline/baselines.hpp"
#include "engine/strategy/champion/open/open_evaluation.hpp"
#include "engine/strategy/champion/planning/best_move.hpp"
#include "engine/strategy/champion/planning/exploration_bonus.hpp"
#include "engine/strategy/champion/planning/planner.hpp"
#include "engine/strategy/champion/planning/policy.hpp"

namespace ghost::champion {
namespace {

/// How often the player to move has been seen at `node`; 0 if the context has no histories.
int times_answered(const SearchContext& context, const SearchNode& node) {
  const MoveHistory* history = context.history(node, SearchContext::mover_offset(node));
  return history != nullptr ? history->turns : 0;
}

class OpenPolicy final : public Policy {
 public:
  OpenPolicy(std::shared_ptr<const GameTables> tables, SharedMemory& shared)
      : planner_{std::move(tables)}, shared_{&shared} {}

  Move move(const MatchView& view, Opponents opponents) override {
    const MatchTrie& words = view.words();
    if (deserves_challenge(words, words.cursor())) {
      return view.round().can_challenge() ? Move::challenge() : Move::add(bluff(view));
    }
    const LetterSet safe = words.safe_letters(words.cursor());
    if (safe.size() == 1) return Move::add(safe.front());
    const int preference = flip_preference(view);
    // With one opponent, all safe letters are equally good.
    if (!safe.empty() && words.players() == 2 && preference == 0) {
      return Move::add(view.random().pick(safe));
    }
    return weigh_moves(view, opponents, safe, preference);
  }

  void end_round(const MatchView& /*view*/, Opponents /*opponents*/,
                 const Verdict& /*verdict*/) override {
    planner_.end_round();
  }
  std::unique_ptr<BackgroundTask> next_task() override { return planner_.next_task(); }

 private:
  Move weigh_moves(const MatchView& view, Opponents opponents, LetterSet safe, int preference) {
    // Getting a useful word banned only decides among moves with similar chances of losing.
    constexpr float worth_of_a_ban = 0.02F;
    const MatchTrie& words = view.words();
    const Round& round = view.round();
    const std::scoped_lock lock{shared_->mutex};
    TableModel table = TableModel::at_table(shared_->memory, view, opponents,
                                            round.sequence.size() % words.players());
    const PerPlayer worth = planner_.worth_of_losers(view, table);
    Lookahead<OpenEvaluation> lookahead = planner_.look_ahead(words, table, shared_->memory);
    const SearchContext& context = lookahead.context();
    const SearchNode node = context.find(round.sequence.view());

    BestMove best{view.random()};
    const LetterSet onward = words.letters(node.at);
    const LetterSet choices = safe.empty() ? onward : safe;
    int visits = 0;
    if (safe.empty() && !table.is_predictable()) {
      for (const char letter : choices)
        visits += times_answered(context, context.step(node, letter));
    }
    for (const char letter : choices) {
      const SearchNode next = context.step(node, letter);
      const PerPlayer losers = lookahead.evaluation(next).losers;
      float merit = (worth * losers).sum();
      if (visits > 0) {
        const float loss = std::min(losers[our_offset], 1.0F);
        merit += loss - loss_with_exploration_bonus(loss, times_answered(context, next), visits);
      }
      if (preference != 0) {
        merit +=
            worth_of_a_ban * static_cast<float>(preference) *
            planner_.tables().no_repeats_solver()->chance_of_progress(view, letter, preference);
      }
      best.offer(Move::add(letter), merit);
    }
    if (!safe.empty()) return best.winner();

    if (round.can_challenge() && preference == 0) {
      best.offer(Move::challenge(), (worth * table.losers_after_challenge()).sum());
    }
    const Move honest = best.winner();
    const LetterSet bluffs = words.alphabet().letters() - onward;
    if (bluffs.empty()) return honest;
    // All bluffs have the same value, so the actual letter is drawn only if bluffing is best.
    best.offer(Move::add(bluffs.front()), (worth * table.losers_after_bluff()).sum());
    return best.winner() == honest ? honest : Move::add(bluff(view));
  }

  int flip_preference(const MatchView& view) const {
    const NoRepeatsSolver* solver = planner_.tables().no_repeats_solver();
    return solver != nullptr && view.words().players() == 2 ? solver->preference(view) : 0;
  }

  char bluff(const MatchView& view) const {
    const LetterSet bluffs =
        view.words().alphabet().letters() - view.words().letters(view.words().cursor());
    Random random = view.random();
    return planner_.tables().spelling().draw_letter(view.round().sequence.view(), bluffs, random);
  }

  Planner<OpenEvaluation> planner_;
  SharedMemory* shared_;
};

}  // namespace

std::unique_ptr<Policy> make_open_policy(std::shared_ptr<const GameTables> tables,
                                         SharedMemory& shared) {
  return std::make_unique<OpenPolicy>(std::move(tables), shared);
}

}  // namespace ghost::champion
