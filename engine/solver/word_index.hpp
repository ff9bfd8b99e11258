// A dictionary's words by number, and a quick way to rule out most of them for a sequence.
#pragma once

#include "engine/lazy.hpp"
#include "engine/solver/letter_index.hpp"
#include "engine/solver/trigram_index.hpp"

namespace ghost {

/// Words are numbered in the alphabet's order. Each index is built when it is first needed.
class WordIndex {
 public:
  WordIndex(const Trie& trie, const Variant& variant)
      : variant_{variant}, letter_count_{trie.alphabet().size()}, words_{trie} {}

  const PackedWords& words() const { return words_; }

  /// Calls `visit(id)` in order, until it returns false, for all words that the sequence can
  /// become, and for some others.
  void for_each_candidate(const Sequence& sequence, const auto& visit) const {
    if (sequence.empty()) {
      for (WordId id = 0; id < words_.size() && visit(id);) ++id;
    } else if (!variant_.allows_gaps() && sequence.size() >= TrigramIndex::length) {
      trigrams().for_each_candidate(sequence, variant_.may_reverse, visit);
    } else {
      letters().for_each_candidate(sequence, visit);
    }
  }

  /// Builds them now, so that no move waits for it.
  void prepare() const {
    letters();
    if (!variant_.allows_gaps()) trigrams();
  }

 private:
  const LetterIndex& letters() const {
    return letters_.get([&] { return LetterIndex{words_, letter_count_}; });
  }
  const TrigramIndex& trigrams() const {
    return trigrams_.get([&] { return TrigramIndex{words_, letter_count_}; });
  }

  Variant variant_;
  int letter_count_;
  PackedWords words_;
  Lazy<LetterIndex> letters_;
  Lazy<TrigramIndex> trigrams_;
};

}  // namespace ghost
