// The points of the protocol on which a bot is checked, and the function that checks them all.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server_sim/check/checker.hpp"

namespace ghost::sim {

/// `advice` marks behaviour that the protocol allows, but that makes a bot lose rounds.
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
