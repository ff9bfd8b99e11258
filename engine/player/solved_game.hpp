// A tournament as one bot sees it: the rules, and the words that it plays with.
#pragma once

#include <memory>

#include "engine/rules/rules.hpp"
#include "engine/solver/solver.hpp"

namespace ghost {

/// A handicap: the bot keeps only a random share of its words.
struct KnownShare {
  double share = 1;
  std::uint64_t seed = 0;
};

/// A bot that lacks some of the referee's words must treat the dictionary as private.
inline Rules rules_as_known(Rules rules, KnownShare known) {
  if (known.share < 1) rules.disclosure = Disclosure::withheld;
  return rules;
}

struct SolvedGame {
  Rules rules;
  std::shared_ptr<const Dictionary> dictionary;
};

inline constexpr std::size_t max_solution_bytes = std::size_t{256} << 20;

/// Solves the dictionary for every number of players that a match can have. Throws InputError,
/// before it takes the memory, if the solutions need more than `max_solution_bytes`.
SolvedGame solve_game(Rules rules, const WordList& words, KnownShare known);

}  // namespace ghost
