// SIGINT and SIGTERM as a request to stop, for work that runs outside an event loop.
#pragma once

#include <atomic>
#include <csignal>

namespace ghost::process {

inline std::atomic<bool> stopping = false;

inline bool is_stopping() {
  return stopping.load(std::memory_order_relaxed);
}

inline void stop_on_signals() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { stopping = true; });
}

}  // namespace ghost::process
