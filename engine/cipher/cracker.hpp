// Ranks the readings of cryptograms against a whole dictionary.
#pragma once

#include <optional>

#include "engine/cipher/grammar.hpp"
#include "engine/cipher/solver.hpp"
#include "engine/cipher/weighted_lexicon.hpp"

namespace ghost::cipher {

class Cracker {
 public:
  /// A list with counts is ranked by them alone, as it need not be English. `commonness` serves any
  /// other list, and must outlive this.
  Cracker(const WordFile& list, const Commonness& commonness, Apostrophes apostrophes);

  const Lexicon& lexicon() const { return lexicon_; }

  /// As `rank`, but English word order has a say among the best few readings.
  Ranking crack(const Puzzle& puzzle, std::size_t count,
                const std::function<bool()>& should_stop) const;

 private:
  Lexicon lexicon_;
  std::optional<Grammar> grammar_;
};

}  // namespace ghost::cipher
