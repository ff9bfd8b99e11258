// Picks out a bot's matches by opponent, result, and the reason why it lost a round.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "common/store/records.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

enum class MatchResult : std::uint8_t { won, drawn, lost };

/// Against the best of `others`, among which `own` is ignored.
MatchResult result_for(const Finish& own, std::span<const Finish> others);

struct MatchFilter {
  BotId bot{};
  std::optional<BotId> opponent;
  std::optional<MatchResult> result;
  std::optional<Reason> reason;
  std::uint64_t before = UINT64_MAX;  // only matches with lower numbers

  /// From a query such as "opponent=3&result=lost&reason=late&before=120", in which each part is
  /// optional. Returns nothing if a part is wrong.
  static std::optional<MatchFilter> parse(BotId bot, std::string_view query);

  bool accepts(const Rules& rules, const MatchRecord& match) const;
};

}  // namespace ghost::sim
