// The words that the champion takes a private referee to have, in the variants.
#pragma once

#include <string>
#include <vector>

#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

/// What the referee's verdicts have shown, in the alphabet's order.
struct LearnedWords {
  static LearnedWords in(const Memory& memory, const GameTables& tables);

  std::vector<std::string> likely;  // taken, or very like one that was
  std::vector<std::string> refused;
};

/// Our own words, the likeliest guesses and the learned words, without the refused ones.
WordList believed_words(const GameTables& tables, const LearnedWords& learned);

/// How sure we are that the referee takes one of the believed words, from 0 to 1.
float trust_in_word(const Memory& memory, const GameTables& tables, std::string_view word);

}  // namespace ghost::champion
