// Counts of what has happened to the server's connections.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ghost::sim {

struct LinkCounts {
  std::uint64_t logins = 0;
  std::uint64_t disconnects = 0;
  std::uint64_t broken_frames = 0;
  std::uint64_t over_limit = 0;
  std::uint64_t refused = 0;
  std::uint64_t stale_replies = 0;
};

/// How a count appears in JSON and in the metrics.
struct LinkCounter {
  std::string_view name;
  std::uint64_t LinkCounts::* count;
  std::string_view help;
};

inline constexpr std::array<LinkCounter, 6> link_counters{
    {{"logins", &LinkCounts::logins, "Logins, first and repeated."},
     {"disconnects", &LinkCounts::disconnects, "Links that were lost."},
     {"broken_frames", &LinkCounts::broken_frames, "Links closed for a broken frame."},
     {"over_limit", &LinkCounts::over_limit, "Links closed for flooding, silence or not reading."},
     {"refused", &LinkCounts::refused, "Logins that were refused."},
     {"stale_replies", &LinkCounts::stale_replies, "Replies that came late or twice."}}};

}  // namespace ghost::sim
