#include "proto/standings.hpp"

#include <algorithm>
#include <cmath>

#include "proto/ghost.pb.h"
#include "proto/limits.hpp"

namespace ghost::proto {
namespace {

void write_standing(const Standing& standing, v1::Standing& message) {
  message.set_name(standing.name);
  message.set_bot_version(standing.version);
  message.set_rank(standing.rank);
  message.set_elo(standing.elo);
  message.set_elo_low(standing.low);
  message.set_elo_high(standing.high);
  message.set_provisional(standing.provisional);
  message.set_matches(standing.matches);
  message.set_wins(standing.wins);
  message.set_rounds(standing.rounds);
  message.set_rounds_lost(standing.rounds_lost);
  message.set_forfeits(standing.forfeits);
}

Standing read_standing(const v1::Standing& message) {
  const auto safe = [](const std::string& name) { return is_safe_name(name) ? name : ""; };
  const auto finite = [](double elo) { return std::isnan(elo) ? 0 : std::clamp(elo, -1e5, 1e5); };
  return {.name = safe(message.name()),
          .version = safe(message.bot_version()),
          .rank = message.rank(),
          .elo = finite(message.elo()),
          .low = finite(message.elo_low()),
          .high = finite(message.elo_high()),
          .provisional = message.provisional(),
          .matches = message.matches(),
          .wins = message.wins(),
          .rounds = message.rounds(),
          .rounds_lost = message.rounds_lost(),
          .forfeits = message.forfeits()};
}

}  // namespace

void write(const Standings& standings, v1::Standings& message) {
  write_standing(standings.own, *message.mutable_own());
  message.set_field_size(standings.field_size);
  for (const Standing& leader : standings.leaders) write_standing(leader, *message.add_leaders());
}

Standings read_standings(const v1::Standings& message) {
  Standings standings{read_standing(message.own()), message.field_size()};
  for (const v1::Standing& leader : message.leaders()) {
    if (standings.leaders.size() == max_leaders) break;
    standings.leaders.push_back(read_standing(leader));
  }
  return standings;
}

}  // namespace ghost::proto
