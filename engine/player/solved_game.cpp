#include "engine/player/solved_game.hpp"

#include <fmt/format.h>

#include "engine/text/input_error.hpp"

namespace ghost {

SolvedGame solve_game(Rules rules, const WordList& words, KnownShare known) {
  const bool knows_all = known.share >= 1;
  rules = rules_as_known(rules, known);
  auto dictionary = knows_all ? std::make_shared<Dictionary>(words, rules.min_length)
                              : std::make_shared<Dictionary>(words.sample(known.share, known.seed),
                                                             rules.min_length);
  if (const std::size_t bytes = dictionary->solution_bytes(rules.players);
      bytes > max_solution_bytes) {
    throw InputError{
        fmt::format("solving these words for {} players takes {} MiB, which is over the limit of "
                    "{} MiB; use fewer players or words",
                    rules.players, bytes >> 20, max_solution_bytes >> 20)};
  }
  const MatchTrie unchanged{*dictionary};
  Solver{rules.variant, unchanged}.prepare(rules.players);
  return {rules, std::move(dictionary)};
}

}  // namespace ghost
