// What a tournament is doing at one point, for those who watch it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/rules/referee.hpp"
#include "server_sim/plan/schedule.hpp"

namespace ghost::sim {

struct BotStatus {
  std::string name;
  bool connected = false;
};

struct MatchSnapshot {
  /// The referee is not finished.
  static MatchSnapshot of(const Fixture& fixture, const Referee& referee) {
    return {fixture, referee.scoreboard(), referee.round(), referee.asked()};
  }

  Fixture fixture;
  Scoreboard scoreboard;
  Round round;
  Seat asked{};
};

/// {"stale_replies", "Replies that came late or twice.", 3} is ghost_stale_replies_total.
struct Counter {
  std::string name;
  std::string help;
  std::uint64_t value = 0;
};

struct LiveStatus {
  static constexpr std::size_t max_running = 6;

  std::vector<BotStatus> bots;  // all that have entered
  std::size_t awaited = 0;      // how many more must enter before the start
  std::uint64_t running_count = 0;
  /// Up to `max_running` of them: best the same ones as last time, so that they can be followed.
  std::vector<MatchSnapshot> running;
  std::vector<Counter> counters;
};

}  // namespace ghost::sim
