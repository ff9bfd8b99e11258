#include "common/process/cores.hpp"

#include <algorithm>
#include <fstream>

#include <sched.h>

#include "engine/text/strings.hpp"

namespace ghost::process {
namespace {

/// Version 2 of control groups has both numbers in one file, and version 1 has a file for each.
std::size_t cores_by_quota_in(const std::filesystem::path& folder) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream{folder / "cpu.max"} >> quota >> period)) {
    std::ifstream{folder / "cpu.cfs_quota_us"} >> quota;
    std::ifstream{folder / "cpu.cfs_period_us"} >> period;
  }
  return quota > 0 && period > 0 ? std::max<std::size_t>(1, quota / period) : SIZE_MAX;
}

}  // namespace

std::size_t cores_by_quota(std::string_view groups, const std::filesystem::path& root) {
  std::size_t cores = SIZE_MAX;
  // Each line is NUMBER:CONTROLLERS:PATH, with no controllers in version 2.
  for (std::string_view line : split(groups, "\n")) {
    line.remove_prefix(line.find(':') + 1);
    const std::string_view controllers = line.substr(0, line.find(':'));
    if (!controllers.empty() && std::ranges::count(split(controllers, ","), "cpu") == 0) continue;
    std::filesystem::path folder = root / controllers;
    cores = std::min(cores, cores_by_quota_in(folder));
    for (const std::string_view name : split(line.substr(line.find(':') + 1), "/")) {
      cores = std::min(cores, cores_by_quota_in(folder /= name));
    }
  }
  return cores;
}

std::size_t usable_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  std::string groups;
  std::getline(std::ifstream{"/proc/self/cgroup"}, groups, '\0');
  return std::min<std::size_t>(std::max(1, CPU_COUNT(&cores)),
                               cores_by_quota(groups, "/sys/fs/cgroup"));
}

}  // namespace ghost::process
