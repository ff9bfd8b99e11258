// Reads what a server says about a game. Servers differ where the protocol is silent, and make
// mistakes, so each function takes whatever has one sensible meaning. Its result is always valid.
#pragma once

#include <optional>
#include <string_view>

#include "engine/rules/round.hpp"
#include "proto/ghost.pb.h"

namespace ghost::proto {

/// Stands for a name that is missing, or not safe to show.
inline constexpr std::string_view unnamed = "unnamed";

/// A number that is out of range is read as the nearest one in range. Throws ProtocolError for a
/// variant or an alphabet that cannot be played.
Rules read_rules(const v1::TournamentStart& message);

/// A valid name, which lasts as long as `message`.
std::string_view read_name(const v1::MatchStart& message, Seat seat);
/// Skips what is no word of the alphabet, and what is over the limit.
HouseWords read_house_words(const v1::MatchStart& message, const Alphabet& alphabet);

/// The seat that a request is for, judged from the request alone.
Seat read_seat_asked(const v1::Request& message, const Rules& rules);
/// The request's position as a turn of `asked`, which is still in, whatever the message says of
/// seats and rounds. Nothing if its letters cannot be read, or leave no legal reply.
std::optional<Round> read_round(const v1::Request& message, const Rules& rules,
                                const Scoreboard& scoreboard, Seat asked);

/// Nothing unless the match is still on, and the loser is in it.
std::optional<Seat> read_loser(const v1::RoundEnd& message, const Scoreboard& scoreboard);
/// The verdict on the scoreboard's next round. Nothing unless it says how that round went.
std::optional<Verdict> read_verdict(const v1::RoundEnd& message, const Rules& rules,
                                    const Scoreboard& scoreboard);

}  // namespace ghost::proto
