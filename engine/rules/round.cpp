#include "engine/rules/round.hpp"

namespace ghost {

Sequence Round::opening() const {
  Sequence letters = sequence;
  for (int turn = letters_played(); turn-- > 0;) moves[turn].undo(letters);
  return letters;
}

Reply move_reply(const std::optional<Sequence>& letters, const Round& round, const Rules& rules) {
  if (!letters || round.is_challenged() || !round.can_add_letter()) return Reason::illegal;
  if (letters->size() == 1) return rules.variant.move_adding(round.sequence, (*letters)[0]);
  const std::optional<Move> move = rules.variant.move_between(round.sequence, *letters);
  return move ? Reply{*move} : Reason::illegal;
}

std::string_view to_string(Reason reason) {
  constexpr std::array<std::string_view, reason_count> names{
      "completed_word", "failed_challenge", "no_word",     "late",
      "illegal",        "disconnected",     "broken_frame"};
  return names[static_cast<int>(reason)];
}

}  // namespace ghost
