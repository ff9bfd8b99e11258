// Converts a match to the bytes that are stored, and back.
#pragma once

#include <string>
#include <string_view>

#include "common/store/records.hpp"

namespace ghost {

/// Appends the stored form of `match` to `bytes`. Numbers are protobuf varints. A string is its
/// length and its letters, and a letter is one byte: 97 plus its place in the alphabet.
///
/// 1. For each seat, its bot.
/// 2. For each round: the sequence, the opening's length, whether it was challenged, the loser's
///    seat, the reason, and the word. Reasons count from 0: completed_word, failed_challenge,
///    no_word, late, illegal, disconnected, broken_frame. In a variant, the letters are in the
///    order of play, and after the opening's length comes a number for each move: twice the count
///    of letters after the new one, plus 1 if it reversed them. If another server let the wrong
///    seat open, 2 × that seat + 2 is added to the number that says whether it was challenged.
/// 3. For each reply that came in time, its seat and its time in microseconds.
/// 4. For each answer by a substitute: its seat plus the number of seats, its round, and how many
///    moves of that round came before it.
void encode_match(const MatchRecord& match, const Rules& rules, std::string& bytes);

/// Fills in `match`. Returns false unless the bytes are a whole match of this plan, seated as its
/// schedule says for that number.
bool decode_match(std::uint64_t number, std::string_view bytes, const TournamentPlan& plan,
                  const std::optional<Schedule>& schedule, MatchRecord& match);

}  // namespace ghost
