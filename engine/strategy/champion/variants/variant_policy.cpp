#include "engine/strategy/champion/variants/variant_policy.hpp"

#include "engine/strategy/champion/learning/learning.hpp"
#include "engine/strategy/champion/planning/loser_utility.hpp"
#include "engine/strategy/champion/variants/believed_words.hpp"
#include "engine/strategy/champion/variants/observed_round.hpp"

namespace ghost::champion {

/// Concludes under the policy's lock.
class VariantPolicy::Task final : public BackgroundTask {
 public:
  Task(std::shared_ptr<VariantPolicy> policy, std::function<void()> work,
       std::function<void()> conclude)
      : policy_{std::move(policy)}, work_{std::move(work)}, conclude_{std::move(conclude)} {}

  void work() override { work_(); }
  void conclude() override {
    const std::scoped_lock lock{policy_->mutex_};
    conclude_();
  }

 private:
  std::shared_ptr<VariantPolicy> policy_;
  std::function<void()> work_;
  std::function<void()> conclude_;
};

std::unique_ptr<BackgroundTask> VariantPolicy::next_task() {
  const std::scoped_lock lock{mutex_};
  if (rounds_ >= next_revision_ && has_room_for_revision()) {
    // New words are learned more and more slowly.
    const std::uint64_t wait = std::clamp<std::uint64_t>(rounds_, 100, 10'000);
    next_revision_ = tables_->is_open() ? UINT64_MAX : rounds_ + wait;
    const auto words = std::make_shared<PlannedWords>();
    return std::make_unique<Task>(
        shared_from_this(), [this, words] { *words = prepare_words(); },
        [this, words] {
          earlier_words_.emplace_back(words_.dictionary);
          std::swap(words_, *words);
        });
  }
  const std::shared_ptr<BackgroundTask> planning =
      words_.plans ? words_.plans->next_task() : nullptr;
  if (!planning) return nullptr;
  return std::make_unique<Task>(
      shared_from_this(), [planning] { planning->work(); }, [planning] { planning->conclude(); });
}

/// A match keeps the words that it began with, and a server decides when a match ends.
bool VariantPolicy::has_room_for_revision() {
  constexpr std::size_t most_earlier_words = 3;
  std::erase_if(earlier_words_, [](const auto& words) { return words.expired(); });
  return earlier_words_.size() < most_earlier_words;
}

PlannedWords VariantPolicy::words() {
  std::unique_lock lock{mutex_};
  if (words_.dictionary) return words_;
  lock.unlock();
  const PlannedWords words = prepare_words();
  lock.lock();
  return words_ = words;
}

Memory VariantPolicy::memory() const {
  const std::scoped_lock lock{mutex_};
  return memory_;
}

PlannedWords VariantPolicy::prepare_words() const {
  const Rules& rules = tables_->rules();
  if (tables_->is_open()) return PlannedWords::prepare(rules, {tables_, &tables_->dictionary()});
  const WordList words = believed_words(*tables_, LearnedWords::in(memory(), *tables_));
  return PlannedWords::prepare(rules, std::make_shared<Dictionary>(words, rules.min_length));
}

Move VariantPolicy::move(const MatchView& view, const PlannedWords& words,
                         Opponents opponents) const {
  return choose_variant_move(view, context(view, words, opponents), tables_->spelling());
}

MoveContext VariantPolicy::context(const MatchView& view, const PlannedWords& words,
                                   Opponents opponents) const {
  const std::scoped_lock lock{mutex_};
  const int turn = view.round().sequence.size() % view.round().seats.size();
  const TableModel table = TableModel::at_table(memory_, view, opponents, turn);
  const auto plan_for = [&](int our_turn) {
    TableModel round = table;
    round.turn = our_turn;
    return words.plans ? words.plans->plan_for(round) : nullptr;
  };
  const PerPlayer worth = worth_of_losers(view, [&](int our_turn) {
    const auto plan = plan_for(our_turn);
    return plan ? planned_losers(*plan, table.offsets(), FragmentGraph::root) : std::nullopt;
  });
  MoveContext context{table, worth, plan_for(turn), {}};
  if (!table.is_predictable()) {
    context.past_result = [this, table](const Sequence& sequence) {
      const std::scoped_lock later_lock{mutex_};
      return results_.find(table, sequence);
    };
  }
  return context;
}

std::optional<Sequence> VariantPolicy::name_word(const MatchView& view) const {
  constexpr std::size_t most_compared = 200;
  const Sequence& sequence = view.round().sequence;
  if (tables_->is_open()) return view.solver().word_for(sequence);
  std::vector<std::string> words = view.solver().words_for(sequence, most_compared);
  // We would not have been asked if the sequence itself were a word.
  std::erase_if(words,
                [&](const std::string& word) { return std::ssize(word) == sequence.size(); });
  if (words.empty()) return std::nullopt;
  const std::scoped_lock lock{mutex_};
  return Sequence{std::ranges::max(words, {}, [&](const std::string& word) {
    return view.words().is_added(view.words().find(word)) ? 1
                                                          : trust_in_word(memory_, *tables_, word);
  })};
}

void VariantPolicy::learn(const MatchView& view, Opponents opponents, const Verdict& verdict) {
  const ObservedRound observed{*tables_, view, verdict};
  const std::scoped_lock lock{mutex_};
  ++rounds_;
  if (words_.plans) words_.plans->end_round();
  observed.update_profiles(memory_, opponents);
  if (!tables_->is_open()) remember_rulings(memory_, *tables_, view, verdict);
  count_results(view, opponents, verdict);
}

void VariantPolicy::count_results(const MatchView& view, Opponents opponents,
                                  const Verdict& verdict) {
  if (is_forfeit(verdict.reason)) return;
  const SeatSet seats = verdict.round.seats;
  const int players = seats.size();
  const int loser = (seats.rank(verdict.loser) - seats.rank(view.seat()) + players) % players;
  verdict.round.replay([&](const Round& past, Move move) {
    if (past.to_move() != view.seat() || move.is_challenge()) return;
    const TableModel table =
        TableModel::at_table(memory_, view, opponents, past.sequence.size() % players);
    results_.count(table, move.applied_to(past.sequence), offset_of(loser));
  });
}

}  // namespace ghost::champion
