// With an open dictionary: never give up a safe round, and otherwise play the odds for first place.

#include "engine/strategy/baseline/baselines.hpp"
#include "engine/strategy/champion/open/loser_utility.hpp"
#include "engine/strategy/champion/open/open_evaluation.hpp"
#include "engine/strategy/champion/planning/exploration_bonus.hpp"
#include "engine/strategy/champion/planning/planner.hpp"
#include "engine/strategy/champion/planning/policy.hpp"

namespace ghost::champion {
namespace {

/// The best of the moves offered. Equals are drawn by lot, which also tries out what opponents
/// miss.
class BestMove {
 public:
  explicit BestMove(Random random) : random_{random} {}

  void offer(Move move, float merit) {
    merit += 1e-5F * static_cast<float>(random_.fraction());
    if (merit <= best_merit_) return;
    best_merit_ = merit;
    winner_ = move;
  }
  Move winner() const { return winner_; }

 private:
  Random random_;
  Move winner_ = Move::challenge();
  float best_merit_ = -1;
};

/// How often the player to move has been seen at `node`, if the context takes in histories.
int times_answered(const SearchContext& context, const SearchNode& node) {
  const MoveHistory* history = context.history(node, SearchContext::mover_offset(node));
  return history != nullptr ? history->turns : 0;
}

/// One of our letters: who is likely to lose after it, and how often we have seen it answered.
struct LetterEstimate {
  PerPlayer losers;
  int tries;
};

class OpenPolicy final : public Policy {
 public:
  OpenPolicy(std::shared_ptr<const GameTables> tables, const Memory& memory)
      : planner_{std::make_shared<Planner<OpenEvaluation>>(std::move(tables))}, memory_{&memory} {}

  Move move(const MatchView& view, Opponents opponents) override {
    const MatchTrie& words = view.words();
    if (deserves_challenge(words, words.cursor())) {
      return view.round().can_challenge() ? Move::challenge() : Move::add(bluff(view));
    }
    const LetterSet safe = words.safe_letters(words.cursor());
    if (safe.size() == 1) return Move::add(safe.front());
    const int interest = interest_in_bans(view);
    // With one opponent, a safe round leaves nothing more to wish for.
    if (!safe.empty() && words.players() == 2 && interest == 0) {
      return Move::add(view.random().pick(safe));
    }
    return weigh_moves(view, opponents, safe, interest);
  }

  void end_round() override { planner_->end_round(); }
  std::unique_ptr<BackgroundTask> next_task() override { return planner_->next_task(); }

 private:
  Move weigh_moves(const MatchView& view, Opponents opponents, LetterSet safe, int interest) {
    // Using up the right word decides only among moves that are about as likely to lose.
    constexpr float worth_of_a_ban = 0.02F;
    const MatchTrie& words = view.words();
    const Round& round = view.round();
    TableModel table =
        TableModel::at_table(*memory_, view, opponents, round.sequence.size() % words.players());
    const PerPlayer worth = worth_of_losers(view, table);
    Lookahead<OpenEvaluation> lookahead = planner_->look_ahead(words, table, *memory_);
    const SearchContext& context = lookahead.context();
    const SearchNode node = context.find(round.sequence.view());

    BestMove best{view.random()};
    const LetterSet onward = words.letters(node.at);
    const LetterSet choices = safe.empty() ? onward : safe;
    std::array<LetterEstimate, alphabet_size> estimates;
    int visits = 0;
    for (const char letter : choices) {
      const SearchNode next = context.step(node, letter);
      const int tries = safe.empty() ? times_answered(context, next) : 0;
      estimates[letter - 'a'] = {lookahead.evaluation(next).losers, tries};
      visits += tries;
    }
    for (const char letter : choices) {
      const auto& [losers, tries] = estimates[letter - 'a'];
      float merit = (worth * losers).sum();
      if (visits > 0) {
        const float loss = std::min(losers[our_offset], 1.0F);
        merit += loss - loss_with_exploration_bonus(loss, tries, visits);
      }
      if (interest != 0) {
        merit += worth_of_a_ban * static_cast<float>(interest) *
                 planner_->tables().no_repeats_solver()->chance_of_progress(view, letter, interest);
      }
      best.offer(Move::add(letter), merit);
    }
    if (!safe.empty()) return best.winner();

    if (round.can_challenge() && interest == 0) {
      best.offer(Move::challenge(), (worth * losers_after_challenge(context, node)).sum());
    }
    const Move honest = best.winner();
    if (onward == all_letters) return honest;
    // Any bluff stands for them all until it has won.
    best.offer(Move::add((all_letters - onward).front()),
               (worth * losers_after_bluff(context)).sum());
    return best.winner() == honest ? honest : Move::add(bluff(view));
  }

  PerPlayer worth_of_losers(const MatchView& view, const TableModel& table) {
    const Rules& rules = view.rules();
    if (table.players == 2 || rules.rounds == 1) return 1 - PerPlayer::only(our_offset);
    LoserUtility utility{rules, view.scoreboard(), view.seat()};
    if (rules.opening == 0 && table.players <= offset_count) {
      TableModel next_round = table;
      for (int loser = 0; loser < table.players; ++loser) {
        if (!utility.goes_on_after(loser)) continue;
        next_round.turn = (table.players - loser) % table.players;
        if (const auto* plan = planner_->plan_for(next_round); plan != nullptr && !plan->empty()) {
          utility.expect(loser, plan->front().losers);
        }
      }
    }
    return utility.worth();
  }

  int interest_in_bans(const MatchView& view) const {
    const NoRepeatsSolver* no_repeats_solver = planner_->tables().no_repeats_solver();
    return no_repeats_solver != nullptr && view.words().players() == 2
               ? no_repeats_solver->interest(view)
               : 0;
  }

  char bluff(const MatchView& view) const {
    const LetterSet bluffs = all_letters - view.words().letters(view.words().cursor());
    Random random = view.random();
    return planner_->tables().spelling().draw_letter(view.round().sequence.view(), bluffs, random);
  }

  std::shared_ptr<Planner<OpenEvaluation>> planner_;
  const Memory* memory_;
};

}  // namespace

std::unique_ptr<Policy> make_open_policy(std::shared_ptr<const GameTables> tables,
                                         const Memory& memory) {
  return std::make_unique<OpenPolicy>(std::move(tables), memory);
}

}  // namespace ghost::champion
