// What a person's seat is asked and told, worded for the game's variant and alphabet.
#pragma once

#include <string>
#include <vector>

#include "engine/rules/round.hpp"

namespace ghost::bot {

/// The sequence in capitals, with a blank at each end where a letter may go, as in "_ERA_".
std::string shown_sequence(const Round& round, const Rules& rules);

/// A legal answer as the prompt asks for it, in capitals.
std::string as_typed(const Reply& answer, const Round& round, const Rules& rules);

/// What may be typed now, as in "a letter, or ! to challenge".
std::string choices_text(const Round& round, const Rules& rules);

/// Why an answer was refused.
std::string refusal_text(const Round& round, const Rules& rules);

/// Why a word is sure to lose, whatever the dictionary. Empty if it may fit, or gives up.
std::string doubt_text(const Sequence& word, const Round& round, const Rules& rules);

/// The rules for a newcomer, a few sentences at a time.
std::vector<std::string> rules_in_words(const Rules& rules);

/// Those rules, and all that can be typed. It has several lines.
std::string help_text(const Rules& rules, bool has_hints);

/// What the loser did, as in "finished GHOST".
std::string loss_text(const Verdict& verdict, const Rules& rules);

}  // namespace ghost::bot
