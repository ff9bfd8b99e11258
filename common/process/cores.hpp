// How many processors this process may use, and how a thread gives way to others on them.
#pragma once

#include <filesystem>
#include <string_view>

#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace ghost::process {

/// The whole processors that the CPU quotas of a control group and its parents allow, at least one.
/// `groups` is the text of /proc/self/cgroup, and `root` is where they are mounted.
std::size_t cores_by_quota(std::string_view groups, const std::filesystem::path& root);

std::size_t usable_cores();

/// For a worker, so that it does not delay the thread that handles moves.
inline void lower_thread_priority() {
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, static_cast<id_t>(syscall(SYS_gettid)), niceness);
}

}  // namespace ghost::process
