// One match's view of the exact solution of its game, whichever variant that is.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/solver/search_solver.hpp"
#include "engine/solver/trie_solver.hpp"

namespace ghost {

/// Cheap to make: all that it works out is kept with the dictionary, for every match and thread.
/// It follows the words and the number of players of `words`, which must outlive it. One thread
/// uses it at a time. Sequences must be `written` as the variant writes them.
///
/// A turn is a player by its first position: the letter at position p is turn p mod `players()`.
class Solver {
 public:
  Solver(const Variant& variant, const MatchTrie& words);

  const Variant& variant() const { return variant_; }
  const MatchTrie& words() const { return *words_; }
  int players() const { return words_->players(); }
  /// Whose turn it is to add a letter.
  int mover(const Sequence& sequence) const { return sequence.size() % players(); }

  bool is_word(const Sequence& sequence) const;
  bool leads_to_word(const Sequence& sequence) const { return word_for(sequence).has_value(); }
  /// The word that the sequence is, or else the first that it leads to.
  std::optional<Sequence> word_for(const Sequence& sequence) const;
  /// The first `most` words that the sequence leads to, in the alphabet's order.
  std::vector<std::string> words_for(
      const Sequence& sequence, std::size_t most = std::numeric_limits<std::size_t>::max()) const;
  /// In the alphabet's order. A word has them too, if it leads to longer words.
  std::vector<Continuation> continuations(const Sequence& sequence) const;

  /// The rest need a sequence that leads to a word. Only a search can be cut short by `limits`.
  Outcome outcome(const Sequence& sequence, int turn, const SearchLimits& limits = {}) const;
  /// The outcome of each of a sequence's continuations for the player who makes it.
  std::vector<Outcome> outcomes(const std::vector<Continuation>& moves,
                                const SearchLimits& limits = {}) const;
  /// All doomed turns, unless some outcome is unknown.
  std::optional<Turns> doomed(const Sequence& sequence, const SearchLimits& limits = {}) const;
  /// A safe move if `turn` is the mover, and otherwise one that dooms `turn`. It is the one that
  /// is quickest to prove. There is none at a word, or if the outcome is the other or unknown.
  std::optional<Continuation> deciding_move(const Sequence& sequence, int turn,
                                            const SearchLimits& limits = {}) const;

  /// Does the slow work for 2 to `players` players now, so that later moves are quick. Returns
  /// whether it finished.
  bool prepare(int players, const SearchLimits& limits = {}) const;

  /// The whole game on the dictionary's words, without this match's changes. It is built if need
  /// be. Null unless letters go at either end, and if it would be too large.
  const FragmentGraph* graph() const;
  /// For a caller that walks the game by its own rules. Not for plain GHOST. This solver must
  /// outlive it.
  GameSearch walk() const;

 private:
  Variant variant_;
  const MatchTrie* words_;
  std::variant<TrieSolver, SearchSolver> back_end_;
};

}  // namespace ghost
