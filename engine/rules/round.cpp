#include "engine/rules/round.hpp"

namespace ghost {

Sequence Round::opening() const {
  Sequence letters = sequence;
  for (int turn = letters_played(); turn-- > 0;) moves[turn].undo(letters);
  return letters;
}

std::string_view to_string(Reason reason) {
  constexpr std::array<std::string_view, reason_count> names{
      "completed_word", "failed_challenge", "no_word",     "late",
      "illegal",        "disconnected",     "broken_frame"};
  return names[static_cast<int>(reason)];
}

}  // namespace ghost
