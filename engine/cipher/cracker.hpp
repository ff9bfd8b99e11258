// Ranks the readings of cryptograms against a whole dictionary.
#pragma once

#include <optional>

#include "engine/cipher/grammar.hpp"
#include "engine/cipher/solver.hpp"
#include "engine/cipher/word_model.hpp"
#include "engine/word_files/word_file.hpp"

namespace ghost::cipher {

/// Word lists are read without their apostrophes. Adding English contractions and a possessive of
/// every word doubles a lexicon, so it is done only for a text that has apostrophes.
enum class Apostrophes { leave_out, add };

/// Weighs the words by the file's counts, or if it has none by how common they are in English.
Lexicon weighted_lexicon(const WordFile& file, const Commonness& commonness,
                         Apostrophes apostrophes);

/// Only this many readings are reordered, as word order hardly ever promotes a later one.
inline constexpr std::size_t finalist_count = 12;

class Cracker {
 public:
  /// A list with counts is ranked by them alone, as it need not be English. `commonness` serves any
  /// other list, and must outlive this.
  Cracker(const WordFile& list, const Commonness& commonness, Apostrophes apostrophes);
  Cracker(const Cracker&) = delete;
  Cracker& operator=(const Cracker&) = delete;

  const Lexicon& lexicon() const { return lexicon_; }
  const WordModel& model() const { return model_; }

  /// What a plaintext costs with its word order, also if the list lacks some of its words.
  Cost cost(std::string_view words) const;
  /// Like `rank`, but English word order also affects the order of the best few readings.
  Ranking crack(const Puzzle& puzzle, std::size_t count,
                const std::function<bool()>& should_stop) const;
  /// Reorders the first of `readings` in that way, and keeps `count` of them.
  void choose(std::vector<Reading>& readings, std::string_view ciphertext, std::size_t count,
              const std::function<bool()>& should_stop) const;

 private:
  Lexicon lexicon_;
  WordModel model_;
  std::optional<Grammar> grammar_;
};

}  // namespace ghost::cipher
