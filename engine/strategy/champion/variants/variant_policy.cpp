// The policy for the four variants. A move may be searched on a worker, so any thread may call it.

#include <ranges>

#include "engine/strategy/champion/planning/policy.hpp"
#include "engine/strategy/champion/planning/worth_of_losers.hpp"
#include "engine/strategy/champion/variants/believed_words.hpp"
#include "engine/strategy/champion/variants/move_choice.hpp"
#include "engine/strategy/champion/variants/planned_words.hpp"

namespace ghost::champion {
namespace {

class VariantPolicy final : public Policy {
 public:
  VariantPolicy(std::shared_ptr<const GameTables> tables, SharedMemory& shared)
      : tables_{std::move(tables)}, shared_{&shared} {}

  /// Gives the match the latest words, which are prepared on this thread if no task has done so.
  void join(const MatchSetup& setup, MatchView& view) override {
    std::unique_lock lock{shared_->mutex};
    if (!latest_) {
      lock.unlock();
      SharedWords words = prepare_words();
      lock.lock();
      adopt(std::move(words));
    }
    const std::shared_ptr<const Dictionary> dictionary{latest_, latest_->dictionary.get()};
    lock.unlock();
    view.use_dictionary(dictionary, setup.house_words);
  }

  Move move(const MatchView& view, Opponents opponents) override {
    return choose_variant_move(view, context(view, opponents), tables_->spelling());
  }

  std::optional<Sequence> name_word(const MatchView& view, Opponents /*opponents*/) override {
    constexpr std::size_t most_compared = 200;
    if (tables_->is_open()) return std::nullopt;
    const Sequence& sequence = view.round().sequence;
    std::vector<std::string> words = view.solver().words_for(sequence, most_compared);
    // We would not have been asked if the sequence itself were a word.
    std::erase_if(words,
                  [&](const std::string& word) { return std::ssize(word) == sequence.size(); });
    if (words.empty()) return Sequence{};
    const std::scoped_lock lock{shared_->mutex};
    return Sequence{std::ranges::max(words, {}, [&](const std::string& word) {
      const bool is_added = view.words().is_added(view.words().find(word));
      return is_added ? 1 : trust_in_word(shared_->memory, *tables_, word);
    })};
  }

  void end_round(const MatchView& view, Opponents opponents, const Verdict& verdict) override {
    ++rounds_;
    if (latest_->plans) latest_->plans->end_round();
    if (!is_forfeit(verdict.reason)) count_results(view, opponents, verdict);
  }

  std::unique_ptr<BackgroundTask> next_task() override {
    if (rounds_ >= next_revision_ && has_room_for_revision()) {
      // New words are learned more and more slowly.
      const std::uint64_t wait = std::clamp<std::uint64_t>(rounds_, 100, 10'000);
      next_revision_ = tables_->is_open() ? UINT64_MAX : rounds_ + wait;
      return std::make_unique<Revision>(*this);
    }
    return latest_ && latest_->plans ? latest_->plans->next_task() : nullptr;
  }

 private:
  using SharedWords = std::shared_ptr<const PlannedWords>;

  class Revision final : public BackgroundTask {
   public:
    explicit Revision(VariantPolicy& policy) : policy_{&policy} {}

    void work() override { words_ = policy_->prepare_words(); }
    void conclude() override { policy_->adopt(std::move(words_)); }

   private:
    VariantPolicy* policy_;
    SharedWords words_;
  };

  /// A match keeps the words that it began with, and a server decides when a match ends.
  bool has_room_for_revision() {
    constexpr std::size_t most_in_use = 4;
    std::erase_if(in_use_, [](const auto& words) { return words.expired(); });
    return in_use_.size() < most_in_use;
  }

  SharedWords prepare_words() const {
    const Rules& rules = tables_->rules();
    std::shared_ptr<const Dictionary> dictionary{tables_, &tables_->dictionary()};
    if (!tables_->is_open()) {
      std::unique_lock lock{shared_->mutex};
      const Memory memory = shared_->memory;
      lock.unlock();
      dictionary = std::make_shared<Dictionary>(
          believed_words(*tables_, LearnedWords::in(memory, *tables_)), rules.min_length);
    }
    return std::make_shared<PlannedWords>(PlannedWords::prepare(rules, std::move(dictionary)));
  }

  void adopt(SharedWords words) {
    in_use_.emplace_back(words);
    latest_ = std::move(words);
  }

  /// Null if the game has no graph.
  std::shared_ptr<const FragmentPlan> plan_for(const MatchView& view,
                                               const TableModel& table) const {
    for (const auto& weak : std::views::reverse(in_use_)) {
      const SharedWords words = weak.lock();
      if (!words || !words->plans || words->dictionary.get() != &view.words().dictionary())
        continue;
      if (const auto& plan = words->plans->plan_for(table)) return {plan, &plan->evaluations};
    }
    return nullptr;
  }

  MoveContext context(const MatchView& view, Opponents opponents) const {
    const std::scoped_lock lock{shared_->mutex};
    const int turn = view.round().sequence.size() % view.round().seats.size();
    const TableModel table = TableModel::at_table(shared_->memory, view, opponents, turn);
    const PerPlayer worth = worth_of_losers(view, [&](int our_turn) {
      TableModel next_round = table;
      next_round.turn = our_turn;
      const auto plan = plan_for(view, next_round);
      return plan ? planned_losers(*plan, table.offsets(), FragmentGraph::root) : std::nullopt;
    });
    MoveContext context{table, worth, plan_for(view, table), {}};
    if (!table.is_predictable()) {
      context.past_result = [this, table](const Sequence& sequence) {
        const std::scoped_lock later_lock{shared_->mutex};
        return results_.find(table, sequence);
      };
    }
    return context;
  }

  void count_results(const MatchView& view, Opponents opponents, const Verdict& verdict) {
    const SeatSet seats = verdict.round.seats;
    const int players = seats.size();
    const int loser = (seats.rank(verdict.loser) - seats.rank(view.seat()) + players) % players;
    verdict.round.replay([&](const Round& past, Move move) {
      if (past.to_move() != view.seat() || move.is_challenge()) return;
      const TableModel table =
          TableModel::at_table(shared_->memory, view, opponents, past.sequence.size() % players);
      results_.count(table, move.applied_to(past.sequence), offset_of(loser));
    });
  }

  std::shared_ptr<const GameTables> tables_;
  SharedMemory* shared_;  // its lock guards the rest, and the plans of all PlannedWords
  PastResults results_;
  SharedWords latest_;
  std::vector<std::weak_ptr<const PlannedWords>> in_use_;
  std::uint64_t rounds_ = 0;
  std::uint64_t next_revision_ = 0;  // the round from which the words are prepared again
};

}  // namespace

std::unique_ptr<Policy> make_variant_policy(std::shared_ptr<const GameTables> tables,
                                            SharedMemory& shared) {
  return std::make_unique<VariantPolicy>(std::move(tables), shared);
}

}  // namespace ghost::champion
