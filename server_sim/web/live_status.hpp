// A snapshot of a running tournament, for the live page and the metrics.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/plan/schedule.hpp"
#include "engine/rules/round.hpp"
#include "server_sim/lobby/link_counts.hpp"
#include "server_sim/results/standings.hpp"

namespace ghost::sim {

struct BotStatus {
  std::string name;
  bool connected = false;
};

struct MatchSnapshot {
  Fixture fixture;
  Scoreboard scoreboard;
  Round round;
  Seat asked{};
  std::optional<Verdict> last_verdict;
  SeatSet away;
};

struct LiveStatus {
  static constexpr std::size_t max_running = 6;

  std::vector<BotStatus> bots;       // all that have entered
  std::size_t awaited = 0;           // how many more must enter before the start
  std::vector<std::string> missing;  // before the start, those who are invited and not there
  /// On a ladder, an unfinished match with a lower number was cut short by a stop.
  std::uint64_t first_match = 0;
  std::uint64_t running_count = 0;
  /// Up to `max_running` matches, preferably the same as last time, so viewers can follow them.
  std::vector<MatchSnapshot> running;
  std::optional<LinkCounts> links;
  /// A ladder keeps its own ratings up to date, and only its connected entrants have metrics.
  std::shared_ptr<const RatedTally> rated;
  std::vector<BotId> seated;
};

}  // namespace ghost::sim
