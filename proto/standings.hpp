// What a Standings message says: where a bot stands in the field, and who leads it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "proto/fwd.hpp"

namespace ghost::proto {

inline constexpr std::size_t max_leaders = 10;

struct Standing {
  std::string name;
  std::string version;
  std::uint32_t rank = 0;  // from 1; 0 if it has none yet
  /// A rating and its 95% interval.
  double elo = 0;
  double low = 0;
  double high = 0;
  bool provisional = false;
  std::uint64_t matches = 0;
  std::uint64_t wins = 0;
  std::uint64_t rounds = 0;
  std::uint64_t rounds_lost = 0;
  std::uint64_t forfeits = 0;
};

struct Standings {
  Standing own;
  std::uint32_t field_size = 0;
  std::vector<Standing> leaders;  // best first
};

void write(const Standings& standings, v1::Standings& message);
/// Takes any message. The result has at most `max_leaders`, safe names and finite ratings.
Standings read_standings(const v1::Standings& message);

}  // namespace ghost::proto
