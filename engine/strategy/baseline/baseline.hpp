// The baselines, which never learn, and the moves among which each picks.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/solver/solver.hpp"

namespace ghost {

/// `quick_minimax` is `minimax` with only short searches, for a reply that cannot wait.
enum class Baseline : std::uint8_t { random, contest, minimax, quick_minimax };

/// Those that a user can name.
inline constexpr std::array baselines{Baseline::random, Baseline::contest, Baseline::minimax};

std::string_view to_string(Baseline baseline);

/// Whether a challenge wins according to `words`: the sequence is a word or leads to none.
inline bool deserves_challenge(const MatchTrie& words, Cursor at) {
  return words.is_word(at) || words.letters(at).empty();
}
inline bool deserves_challenge(const Solver& solver, const Sequence& sequence) {
  return solver.is_word(sequence) || !solver.leads_to_word(sequence);
}

/// In plain GHOST, a baseline that does not challenge picks evenly among these. Never empty.
LetterSet baseline_letters(Baseline baseline, const MatchTrie& words, Cursor at);
LetterSet random_letters(const MatchTrie& words, Cursor at);
LetterSet contest_letters(const MatchTrie& words, Cursor at);
LetterSet minimax_letters(const MatchTrie& words, Cursor at);

/// In a variant, it picks evenly among the moves that it ranks highest. `contest` plays none.
constexpr int move_rank(Baseline baseline, bool is_word, bool is_safe) {
  if (is_safe && baseline != Baseline::random) return 2;
  return is_word ? 0 : 1;
}

}  // namespace ghost
