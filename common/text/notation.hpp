// A seat's answers as people and line bots write them.
#pragma once

#include <string>
#include <string_view>

#include "engine/rules/round.hpp"

namespace ghost {

inline constexpr std::string_view challenge_code = "!";

/// A sequence or a word as it is shown to people.
std::string in_capitals(const Sequence& letters, const Alphabet& alphabet);
/// The same for text that is in UTF-8 already.
std::string capitals_of(const std::string& text, const Alphabet& alphabet);

/// "!" to challenge, the word, or nothing to give up. A move is its letter in plain GHOST, and the
/// whole new sequence in a variant. `reply` is no forfeit.
std::string answer_code(const Reply& reply, const Round& round, const Rules& rules);

/// Takes either form of a move, in any case. A line that is no legal answer gives Reason::illegal.
Reply parse_answer(std::string_view line, const Round& round, const Rules& rules);

}  // namespace ghost
