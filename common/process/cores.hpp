// How many processors this process may use.
#pragma once

#include <algorithm>

#include <sched.h>

namespace ghost::process {

inline std::size_t usable_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return std::max(1, CPU_COUNT(&cores));
}

}  // namespace ghost::process
