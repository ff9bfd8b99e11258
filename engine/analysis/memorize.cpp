#include "engine/analysis/memorize.hpp"

#include <limits>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "engine/analysis/partial_limits.hpp"

namespace ghost {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
constexpr std::size_t max_positions = 1'000'000;
/// How many moves the searches for a shorter list look at, in all.
constexpr std::int64_t moves_to_improve = 2'000'000;
/// A safe move that takes more steps than this to prove would hardly give a short list.
constexpr std::uint64_t steps_per_candidate = 2'000;

/// Branch and bound: at its own turns the player takes the move with the shortest list, and at the
/// others' turns it needs the union of all. In plain GHOST two moves never share a word, so that
/// gives a smallest list. In the variants they do, and it gives a short one.
class ListSearch {
 public:
  using List = std::vector<std::uint32_t>;  // sorted indices into `words_`

  ListSearch(const Solver& solver, int turn, const Rarity& rarity, const SearchLimits& limits)
      : solver_{&solver},
        turn_{turn},
        rarity_{&rarity},
        limits_{&limits},
        inner_limits_{without_progress(limits)} {}

  /// Tries up to `width` safe moves at each turn, and keeps the list if it is the best so far.
  /// Returns whether a wider search might do better.
  bool improve(const Sequence& sequence, std::size_t width) {
    width_ = width;
    left_out_moves_ = false;
    known_.clear();
    start_ = sequence;
    if (keep_better(best_, list_at(sequence, best_ ? best_->size() : unlimited))) {
      best_first_move_ = first_move_;
    }
    return best_ && left_out_moves_ && !stopped_;
  }

  std::optional<std::vector<std::string>> best_words() const {
    if (!best_) return std::nullopt;
    std::vector<std::string> words;
    for (const std::uint32_t index : *best_) words.push_back(words_[index].text);
    std::ranges::sort(words);
    return words;
  }

  const std::optional<Sequence>& best_first_move() const { return best_first_move_; }
  bool was_stopped() const { return stopped_; }

 private:
  struct Word {
    std::string text;
    int rarity = 0;
  };

  struct Known {
    std::optional<List> list;
    std::size_t most = 0;  // with no list, it needs more words than this
  };

  /// Nothing if it needs more than `most` words, or if the search has stopped.
  std::optional<List> list_at(const Sequence& sequence, std::size_t most) {
    const std::string key{sequence.view()};
    if (const auto found = known_.find(key); found != known_.end()) {
      const Known& known = found->second;
      if (known.list) return known.list->size() <= most ? known.list : std::nullopt;
      if (most <= known.most) return std::nullopt;
    }
    if (must_stop()) return std::nullopt;
    std::vector<Continuation> moves = solver_->continuations(sequence);
    if (best_) moves_left_ -= std::ssize(moves);
    std::ranges::sort(moves, {},
                      [](const auto& move) { return std::tie(move.words, move.sequence); });
    auto list =
        solver_->mover(sequence) == turn_ ? best_of(sequence, moves, most) : union_of(moves, most);
    if (!solver_->variant().only_appends()) known_[key] = {list, most};
    return list;
  }

  std::optional<List> list_after(const Continuation& move, std::size_t most) {
    if (!move.is_word) return list_at(move.sequence, most);
    const auto [entry, is_new] = indices_.emplace(move.sequence.view(), words_.size());
    if (is_new) words_.push_back(most_familiar_word(move.sequence));
    return List{entry->second};
  }

  std::optional<List> best_of(const Sequence& sequence, const std::vector<Continuation>& moves,
                              std::size_t most) {
    std::optional<List> best;
    const auto try_move = [&](const Continuation& move) {
      const bool is_better = keep_better(best, list_after(move, best ? best->size() : most));
      if (is_better && sequence == start_) first_move_ = move.sequence;
    };
    std::size_t tried = 0;
    for (const Continuation& move : moves) {
      if (tried == width_) {
        left_out_moves_ = true;
        break;
      }
      // Until there is a list, any will do, and the moves that are proved already are the quickest.
      const bool may_search = best_ && move.words <= steps_per_candidate;
      const Outcome outcome =
          solver_->outcomes({move}, {.max_steps = may_search ? steps_per_candidate : 0}).front();
      left_out_moves_ = left_out_moves_ || outcome == Outcome::unknown;
      if (outcome != Outcome::safe) continue;
      ++tried;
      try_move(move);
    }
    if (tried > 0) return best;
    const auto move = solver_->deciding_move(sequence, turn_, inner_limits_);
    stopped_ = stopped_ || !move;
    if (move) try_move(*move);
    return best;
  }

  std::optional<List> union_of(const std::vector<Continuation>& moves, std::size_t most) {
    List all;
    const double share_of_each = current_share_ / static_cast<double>(moves.size());
    for (double done = first_list_done_; const Continuation& move : moves) {
      first_list_done_ = std::exchange(done, done + share_of_each);
      current_share_ = share_of_each;
      const std::optional<List> list = list_after(move, most);
      if (!list) return std::nullopt;
      List merged;
      std::ranges::set_union(all, *list, std::back_inserter(merged));
      if (merged.size() > most) return std::nullopt;
      all = std::move(merged);
    }
    return all;
  }

  /// Returns whether `other` replaced `best`.
  bool keep_better(std::optional<List>& best, std::optional<List> other) const {
    const auto cost = [&](const List& list) {
      int rarity = 0;
      for (const std::uint32_t index : list) rarity += words_[index].rarity;
      return std::pair{list.size(), rarity};
    };
    if (!other || (best && cost(*best) <= cost(*other))) return false;
    best = std::move(other);
    return true;
  }

  /// Where the order of the letters does not matter, a sequence can be several words.
  Word most_familiar_word(const Sequence& sequence) const {
    std::vector<Word> words;
    for (const std::string& text : solver_->variant().ignores_order()
                                       ? solver_->words_for(sequence)
                                       : std::vector{std::string{sequence.view()}}) {
      if (std::ssize(text) != sequence.size()) continue;
      words.push_back({text, *rarity_ ? (*rarity_)(text) : 0});
    }
    return std::ranges::min(words, {}, &Word::rarity);
  }

  bool must_stop() {
    const double improved = 1 - static_cast<double>(moves_left_) / moves_to_improve;
    stopped_ = stopped_ || moves_left_ <= 0 || known_.size() >= max_positions ||
               !may_go_on(*limits_, (best_ ? 1 + improved : first_list_done_) / 2);
    return stopped_;
  }

  const Solver* solver_;
  int turn_;
  const Rarity* rarity_;
  const SearchLimits* limits_;
  SearchLimits inner_limits_;

  std::vector<Word> words_;
  std::unordered_map<std::string, std::uint32_t> indices_;  // by sequence
  std::optional<List> best_;
  std::optional<Sequence> best_first_move_;
  std::int64_t moves_left_ = moves_to_improve;
  bool stopped_ = false;

  // Shares of the search for the first list: what is done, and what the current position counts.
  double first_list_done_ = 0;
  double current_share_ = 1;

  // Of one call of `improve`.
  Sequence start_;
  std::optional<Sequence> first_move_;
  std::size_t width_ = 0;
  bool left_out_moves_ = false;
  std::unordered_map<std::string, Known> known_;
};

}  // namespace

std::optional<WordsToMemorize> words_to_memorize(const Solver& solver, const Sequence& sequence,
                                                 int turn, const Rarity& rarity,
                                                 const SearchLimits& limits) {
  const bool is_tree = solver.variant().only_appends();
  ListSearch search{solver, turn, rarity, limits};
  for (std::size_t width = is_tree ? unlimited : 1; search.improve(sequence, width);) {
    if (std::exchange(width, 2 * width) > max_alphabet_size) break;
  }
  auto words = search.best_words();
  if (!words) return std::nullopt;
  const bool is_smallest = words->size() == 1 || (is_tree && !search.was_stopped());
  return WordsToMemorize{turn, std::move(*words), is_smallest, search.best_first_move()};
}

}  // namespace ghost
