// Results as CSV that a spreadsheet opens safely.
#pragma once

#include <string>

#include "server_sim/results/move_review.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// A line of headings, then a line for each bot, best first, and for each that was absent.
std::string standings_csv(const Tally& tally, const MoveReview& review);

inline constexpr std::string_view matches_csv_headings =
    "match,deal,seat,bot,place,lives,rounds_lost,forfeits\n";
/// A line for each seat.
std::string match_csv(const TournamentPlan& plan, const MatchRecord& match);

inline constexpr std::string_view rounds_csv_headings =
    "match,round,opener,opening,sequence,loser,reason,word\n";
/// A line for each round.
std::string rounds_csv(const TournamentPlan& plan, const MatchRecord& match);

inline constexpr std::string_view jobs_csv_headings =
    "bot,job,outcome,verdict,microseconds,ciphertext,readings\n";
std::string job_csv(const TournamentPlan& plan, const CipherRecord& job);

}  // namespace ghost::sim
