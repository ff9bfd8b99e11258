// Gives a cost to any word, whether or not the lexicon has it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/cipher/lexicon.hpp"
#include "engine/words/commonness.hpp"

namespace ghost::cipher {

/// A word that the lexicon lacks is judged by whether SCOWL has it, as it has many names, and else
/// by how much its spelling is like that of the listed words.
class WordModel {
 public:
  /// `lexicon` and `commonness` must outlive this. Spelling is learned from `words`.
  WordModel(const Lexicon& lexicon, const WordList& words, const Commonness& commonness);

  /// A word that is broken at a line end costs the lesser of its two meanings.
  Cost cost(std::string_view word) const;
  /// Whether a word that is broken at a line end is likelier one word, as "moun-tain" is, than
  /// several, as "well-known" is.
  bool is_one_word(std::string_view word) const;

 private:
  Cost cost_of_parts(std::string_view word) const;
  Cost spelling_cost(std::string_view word) const;

  const Lexicon& lexicon_;
  const Commonness& commonness_;
  std::vector<Cost> trigram_costs_;  // of a symbol, given the two before it
};

}  // namespace ghost::cipher
