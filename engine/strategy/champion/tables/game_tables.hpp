// What the champion precomputes from its words once per tournament, independent of the opponents.
#pragma once

#include <memory>
#include <vector>

#include "engine/strategy/champion/memory/memory.hpp"
#include "engine/strategy/champion/tables/guessed_words.hpp"
#include "engine/strategy/champion/tables/no_repeats_solver.hpp"
#include "engine/words/spelling_model.hpp"

namespace ghost::champion {

/// A sequence's index in a plan. Only sequences with many continuations have one: the rest are
/// quick to evaluate when needed.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = UINT32_MAX;

class GameTables {
 public:
  GameTables(const Rules& rules, std::shared_ptr<const Dictionary> dictionary);

  const Rules& rules() const { return rules_; }
  bool is_open() const { return rules_.disclosure == Disclosure::open; }
  /// Whether a letter names a move, as in plain GHOST. Only then do plans use move histories.
  bool moves_are_letters() const { return rules_.variant.only_appends(); }
  const Dictionary& dictionary() const { return *dictionary_; }
  bool lists(std::string_view word) const {
    const NodeId node = dictionary_->find(word);
    return node != no_node && dictionary_->is_word(node);
  }
  const SpellingModel& spelling() const { return spelling_; }
  /// Null with an open dictionary.
  const GuessedWords* guessed_words() const { return guessed_words_.get(); }
  /// Null except in plain GHOST with an open dictionary, no repeats and no opening.
  const NoRepeatsSolver* no_repeats_solver() const { return no_repeats_solver_.get(); }
  /// The estimated share of the referee's words that our list has.
  float coverage() const { return guessed_words_ ? guessed_words_->analogies().coverage() : 1; }
  SequenceKey root_key() const { return root_key_; }

  /// The longest sequence that plans and guessed words cover. Only a huge list has longer ones.
  int planned_length() const { return planned_length_; }
  /// The sequences of the dictionary and of any guessed words.
  const Trie& trie() const { return *trie_; }
  Slot slot(NodeId node) const { return node < slots_.size() ? slots_[node] : no_slot; }
  std::size_t slot_count() const { return slot_count_; }

 private:
  void assign_slots();

  Rules rules_;
  std::shared_ptr<const Dictionary> dictionary_;
  int planned_length_;
  SpellingModel spelling_;
  std::unique_ptr<GuessedWords> guessed_words_;
  std::unique_ptr<NoRepeatsSolver> no_repeats_solver_;
  SequenceKey root_key_;
  const Trie* trie_;
  std::vector<Slot> slots_;
  Slot slot_count_ = 0;
};

}  // namespace ghost::champion
