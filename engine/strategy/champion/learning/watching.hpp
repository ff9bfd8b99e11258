// Learns about each opponent from its moves in one finished round.
#pragma once

#include "engine/strategy/champion/planning/groundwork.hpp"
#include "engine/strategy/match_view.hpp"

namespace ghost::champion {

/// `view` is as the round ended.
void watch_opponents(Memory& memory, const Groundwork& groundwork, const MatchView& view,
                     Opponents opponents, const Verdict& verdict);

}  // namespace ghost::champion
