// SIGINT, SIGTERM and SIGHUP as a request to stop, for work that runs outside an event loop.
#pragma once

#include <atomic>
#include <csignal>

namespace ghost::process {

inline std::atomic<bool> stopping = false;

inline bool is_stopping() {
  return stopping.load(std::memory_order_relaxed);
}

/// As under `nohup`.
inline bool ignores_hangups() {
  struct sigaction action{};
  sigaction(SIGHUP, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

inline void stop_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (signal != SIGHUP || !ignores_hangups()) std::signal(signal, [](int) { stopping = true; });
  }
}

/// While they are held, a SIGHUP waits for this thread and those that it starts.
inline void hold_hangups(bool holds) {
  sigset_t hangup{};
  sigemptyset(&hangup);
  sigaddset(&hangup, SIGHUP);
  pthread_sigmask(holds ? SIG_BLOCK : SIG_UNBLOCK, &hangup, nullptr);
}

}  // namespace ghost::process
