// A finished match as a list of questions and answers, and which answers would have been safe.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/store/records.hpp"
#include "engine/rules/game.hpp"

namespace ghost::sim {

struct Turn {
  Round round;  // before the reply
  Seat seat{};
  Reply reply;  // as recorded; a Reason if the seat forfeited
};

/// In the order of play. Each turn comes with the words that were in play at that time.
void for_each_turn(const Game& game, const MatchRecord& match,
                   const std::function<void(const Turn&, const MatchTrie&)>& visit);

/// If the legal `reply` throws away a safe round, the answers that would not have, in the form of
/// `answer_code`; of several words, only the first. Otherwise it is empty.
std::vector<std::string> missed_safe_moves(const MatchTrie& words, const Rules& rules,
                                           const Round& round, const Reply& reply);

/// For people, as in "E", "challenge" or "(late)".
std::string answer_text(const Reply& reply, const Round& round, const Rules& rules);
/// The result of `missed_safe_moves`, for people.
std::string safe_moves_text(const std::vector<std::string>& codes, const Alphabet& alphabet);
/// What a line bot may answer here.
std::string_view legal_lines(const Round& round);

/// "move" or "word".
std::string_view request_name(const Round& round);
/// For people, as in "move at GHO".
std::string request_text(const Round& round, const Rules& rules);

}  // namespace ghost::sim
