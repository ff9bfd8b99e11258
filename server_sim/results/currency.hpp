// Which of a ladder's entrants still play.
#pragma once

#include <chrono>
#include <span>
#include <vector>

#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// A bot is away if the ladder has played on for this long without it.
inline constexpr std::chrono::days long_absence{7};

enum class Currency : std::uint8_t { current, away, old_version };

/// In the order of the entrants. Of the versions with one name, the one that played last is
/// current.
std::vector<Currency> currency_of(const Tally& tally);

/// `ranking`, but with old versions after all the others.
std::vector<BotId> current_first(std::span<const BotId> ranking,
                                 std::span<const Currency> currency);

/// As in "away". Empty for a current one.
std::string_view remark_for(Currency currency);

}  // namespace ghost::sim
