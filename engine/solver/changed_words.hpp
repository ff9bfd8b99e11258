// A match's changes to the dictionary, laid out for the searches of a variant.
#pragma once

#include <vector>

#include "engine/variants/packed_words.hpp"
#include "engine/variants/variant.hpp"

namespace ghost {

class ChangedWords {
 public:
  /// The added words, or the banned ones.
  class List : public PackedWords {
   public:
    void add(std::string_view word) {
      push_back(word);
      letters_.push_back(letters_in(word));
    }

    /// Sets `ids` to the words that `sequence` can become. Not for plain GHOST, so one letter can
    /// become any word that has it.
    void find_possible(const Variant& variant, const Sequence& sequence,
                       std::vector<WordId>& ids) const {
      ids.clear();
      const LetterSet needed = letters_in(sequence.view());
      for (WordId id = 0; id < letters_.size(); ++id) {
        if (!(needed - letters_[id]).empty()) continue;
        if (sequence.size() <= 1 || variant.can_become(sequence, (*this)[id].view())) {
          ids.push_back(id);
        }
      }
    }

   private:
    static LetterSet letters_in(std::string_view text) {
      LetterSet letters;
      for (const char letter : text) letters.insert(letter);
      return letters;
    }

    std::vector<LetterSet> letters_;
  };

  ChangedWords() = default;
  explicit ChangedWords(std::vector<WordChange> changes) : all{std::move(changes)} {
    for (const WordChange& change : all) (change.is_added ? added : banned).add(change.word);
  }

  /// The approximate memory used.
  std::size_t bytes() const { return sizeof *this + all.size() * 3 * sizeof(WordChange); }

  std::vector<WordChange> all;  // in the alphabet's order
  List added;
  List banned;
};

}  // namespace ghost
