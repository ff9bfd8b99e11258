// What the tests of the champion in plain GHOST share.
#pragma once

#include "engine/strategy/champion/memory/memory.hpp"
#include "tests/engine/small_games.hpp"

namespace ghost::test {

inline const Rules private_round{.rounds = 1, .disclosure = Disclosure::withheld};

inline const WordList& some_words() {
  static const WordList words = american_words().sample(0.1, 1);
  return words;
}

inline champion::Memory memory_in(const std::string& text) {
  TextFile file{"memory.txt", text};
  return champion::Memory::read(file);
}

}  // namespace ghost::test
