// Finds out whether a file is on another machine's disk.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ghost {

/// The name of the file system, as in "NFS", if it is such a one.
std::optional<std::string> network_file_system_of(const std::string& path);

/// The same for a file system in user space, from the text of /proc/self/mountinfo and a device
/// such as "0:52".
std::optional<std::string> network_mount_in(std::string_view mounts, std::string_view device);

}  // namespace ghost
