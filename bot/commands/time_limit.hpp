// A time limit in the form that the cipher solver polls.
#pragma once

#include <chrono>
#include <functional>

namespace ghost::bot {

/// The function returns true a little early, so that the search ends within `limit`.
inline std::function<bool()> stop_within(std::chrono::nanoseconds limit) {
  using Clock = std::chrono::steady_clock;
  return [deadline = Clock::now() + limit - limit / 50] { return Clock::now() >= deadline; };
}

}  // namespace ghost::bot
