// The points on which a bot is checked, and the walk through them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server_sim/check/checker.hpp"

namespace ghost::sim {

/// `advice` is for what the protocol allows, but costs a bot rounds.
enum class CheckResult { ok, advice, failed, skipped };

struct Finding {
  std::string_view key;
  std::string_view claim;
  CheckResult result{};
  std::string detail;
};

/// The bot has connected. `report` is called for each point, in order.
void check_bot(Checker& checker, const std::function<void(const Finding&)>& report);

}  // namespace ghost::sim
