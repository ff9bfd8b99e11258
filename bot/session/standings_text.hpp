// A bot's rank and rating as a phrase, for its log and its results.
#pragma once

#include <cmath>
#include <string>

#include <fmt/format.h>

#include "proto/standings.hpp"

namespace ghost::bot {

/// As in "ranked 2 of 9, rated +35 (95% interval -10 to +80)".
inline std::string standings_text(const proto::Standings& standings) {
  const proto::Standing& own = standings.own;
  if (own.rank == 0) return "not ranked yet";
  return fmt::format("ranked {} of {}, {}rated {:+} (95% interval {:+} to {:+})", own.rank,
                     standings.field_size, own.provisional ? "provisionally " : "",
                     std::lround(own.elo), std::lround(own.low), std::lround(own.high));
}

}  // namespace ghost::bot
