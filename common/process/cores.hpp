// How many processors this process may use, and how a thread gives way to others on them.
#pragma once

#include <algorithm>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

namespace ghost::process {

inline std::size_t usable_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return std::max(1, CPU_COUNT(&cores));
}

/// For a worker, so that it does not delay the thread that handles moves.
inline void lower_thread_priority() {
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, gettid(), niceness);
}

}  // namespace ghost::process
