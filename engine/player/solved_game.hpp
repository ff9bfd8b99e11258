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

struct SolvedGame {
  Rules rules;
  std::shared_ptr<const Dictionary> dictionary;
};

/// Solves the dictionary for every number of players that a match can have.
inline SolvedGame solve_game(Rules rules, const WordList& words, KnownShare known) {
  const bool knows_all = known.share >= 1;
  // A bot that lacks some of the referee's words must treat the dictionary as private.
  if (!knows_all) rules.disclosure = Disclosure::withheld;
  auto dictionary = knows_all ? std::make_shared<Dictionary>(words, rules.min_length)
                              : std::make_shared<Dictionary>(words.sample(known.share, known.seed),
                                                             rules.min_length);
  const MatchTrie unchanged{*dictionary};
  Solver{rules.variant, unchanged}.prepare(rules.players);
  return {rules, std::move(dictionary)};
}

}  // namespace ghost
