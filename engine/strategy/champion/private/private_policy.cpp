// The policy for a private dictionary: choose the move or word that most helps us to win.

#include "engine/strategy/baseline/baseline.hpp"
#include "engine/strategy/champion/planning/planner.hpp"
#include "engine/strategy/champion/planning/policy.hpp"
#include "engine/strategy/champion/private/private_evaluation.hpp"

namespace ghost::champion {
namespace {

/// Uses a round that is almost surely lost to learn what the next player and the referee know.
Move probe(const SearchContext& context, const SearchNode& node, const Round& round,
           Random random) {
  constexpr double share_of_challenges = 0.05;  // which make the opponent show a word
  constexpr double share_going_deeper = 0.4;
  constexpr double share_of_wild_letters = 0.1;
  if (round.can_challenge() && random.chance(share_of_challenges)) return Move::challenge();
  const LetterSet alphabet = context.words().alphabet().letters();
  LetterSet followed;
  LetterSet unexplored;
  for (const char letter : alphabet) {
    const SearchNode next = context.step(node, letter);
    if (chance_of_word(context, next) > 0.9F) continue;
    const MoveHistory* history = context.history(next, context.next_mover_offset(node));
    (history != nullptr && history->played.total() > 0 ? followed : unexplored).insert(letter);
  }
  if (!followed.empty() && (unexplored.empty() || random.chance(share_going_deeper))) {
    return Move::add(random.pick(followed));
  }
  if (unexplored.empty()) unexplored = alphabet;
  if (random.chance(share_of_wild_letters)) return Move::add(random.pick(unexplored));
  const SpellingModel& spelling = context.tables().spelling();
  return Move::add(spelling.draw_letter(round.sequence.view(), unexplored, random));
}

/// The most wordlike of a few made-up words that the referee has not yet refused.
Sequence invent_word(const SearchContext& context, const Sequence& start, Random random) {
  constexpr int tries = 24;
  SpellingModel::InventedWord best{start, 0};
  for (int tried = 0; tried < tries; ++tried) {
    const auto invention = context.tables().spelling().invent_word(start, random);
    if (invention.likelihood > best.likelihood &&
        chance_of_word(context, context.find(invention.word.view())) > 0) {
      best = invention;
    }
  }
  return best.word;
}

class PrivatePolicy final : public Policy {
 public:
  PrivatePolicy(std::shared_ptr<const GameTables> tables, SharedMemory& shared)
      : planner_{std::move(tables)}, shared_{&shared} {}

  Move move(const MatchView& view, Opponents opponents) override {
    constexpr float hopeless = 0.95F;
    const Round& round = view.round();
    if (!round.can_add_letter()) return Move::challenge();
    const std::scoped_lock lock{shared_->mutex};
    // Until the referee shows other words than ours, guessing at them can only lose a won round.
    LetterSet safe;
    if (shared_->memory.has_the_referees_words()) {
      const MatchTrie& words = view.words();
      if (round.can_challenge() && deserves_challenge(words, words.cursor())) {
        return Move::challenge();
      }
      safe = words.safe_letters(words.cursor());
    }
    const TableModel table = table_of(view, opponents, round.sequence.size());
    const PerPlayer worth = planner_.worth_of_losers(view, table);
    auto lookahead = planner_.look_ahead(view.words(), table, shared_->memory);
    const SearchContext& context = lookahead.context();
    const SearchNode node = context.find(round.sequence.view());
    const PrivateEvaluator evaluator{lookahead, node};
    if (!safe.empty()) return Move::add(evaluator.best_letter(safe, worth));
    const auto [best, losers] = evaluator.best_choice(worth);
    Random random = view.random();
    if (losers[our_offset] >= hopeless) return probe(context, node, round, random);
    if (best) return *best;
    const LetterSet bluffs = view.words().alphabet().letters() - evaluator.letters();
    const SpellingModel& spelling = context.tables().spelling();
    return Move::add(spelling.draw_letter(round.sequence.view(), bluffs, random));
  }

  std::optional<Sequence> name_word(const MatchView& view, Opponents opponents) override {
    constexpr float worth_naming = 0.03F;
    const Sequence& start = view.round().sequence;
    if (!view.round().can_add_letter()) return std::nullopt;
    const std::scoped_lock lock{shared_->mutex};
    const TableModel table = table_of(view, opponents, start.size() - 1);
    Sequence word = start;
    while (const auto letter = toward_best_word(view, table, word)) word.push_back(*letter);
    const SearchContext context{planner_.tables(), view.words(), table, &shared_->memory};
    if (word != start && chance_of_word(context, context.find(word.view())) > worth_naming)
      return word;
    return invent_word(context, start, view.random());
  }

  void end_round(const MatchView& /*view*/, Opponents /*opponents*/,
                 const Verdict& /*verdict*/) override {
    planner_.end_round();
  }
  std::unique_ptr<BackgroundTask> next_task() override { return planner_.next_task(); }

 private:
  TableModel table_of(const MatchView& view, Opponents opponents, int our_position) const {
    return TableModel::at_table(shared_->memory, view, opponents,
                                our_position % view.round().seats.size());
  }

  /// The next letter of the likeliest word, or none if `start` itself is that word.
  std::optional<char> toward_best_word(const MatchView& view, const TableModel& table,
                                       const Sequence& start) {
    auto lookahead = planner_.look_ahead(view.words(), table, shared_->memory);
    const SearchContext& context = lookahead.context();
    const SearchNode node = context.find(start.view());
    // We would not have been asked if the round's own sequence were a word.
    float best_chance = start == view.round().sequence ? 0 : chance_of_word(context, node);
    std::optional<char> best;
    for (const char letter : candidate_letters(context, node)) {
      const float chance = lookahead.evaluation(context.step(node, letter)).best_word;
      if (chance <= best_chance) continue;
      best_chance = chance;
      best = letter;
    }
    return best;
  }

  Planner<PrivateEvaluation> planner_;
  SharedMemory* shared_;
};

}  // namespace

std::unique_ptr<Policy> make_private_policy(std::shared_ptr<const GameTables> tables,
                                            SharedMemory& shared) {
  return std::make_unique<PrivatePolicy>(std::move(tables), shared);
}

}  // namespace ghost::champion
