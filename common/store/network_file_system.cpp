#include "common/store/network_file_system.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

#include "engine/text/strings.hpp"
#include "engine/text/text_file.hpp"

namespace ghost {

std::optional<std::string> network_file_system_of(const std::string& path) {
  constexpr std::array<std::pair<std::uint32_t, const char*>, 13> by_magic_number{
      {{0x6969, "NFS"},
       {0x517b, "SMB"},
       {0xff534d42, "SMB"},
       {0xfe534d42, "SMB"},
       {0x0bd00bd0, "Lustre"},
       {0x47504653, "GPFS"},
       {0x19830326, "BeeGFS"},
       {0x00c36400, "Ceph"},
       {0x5346414f, "AFS"},
       {0x6b414653, "AFS"},
       {0x01161970, "GFS2"},
       {0x7461636f, "OCFS2"},
       {0xaad7aaea, "PanFS"}}};
  constexpr std::uint32_t fuse = 0x65735546;
  struct statfs system{};
  struct stat file{};
  if (statfs(path.c_str(), &system) != 0 || stat(path.c_str(), &file) != 0) return std::nullopt;
  const auto type = static_cast<std::uint32_t>(system.f_type);
  for (const auto& [magic_number, name] : by_magic_number) {
    if (type == magic_number) return name;
  }
  if (type != fuse) return std::nullopt;
  return network_mount_in(read_file("/proc/self/mountinfo"),
                          fmt::format("{}:{}", major(file.st_dev), minor(file.st_dev)));
}

std::optional<std::string> network_mount_in(std::string_view mounts, std::string_view device) {
  for (const std::string_view line : split(mounts, "\n")) {
    const std::vector<std::string_view> fields = split(line, " ");
    if (fields.size() < 3 || fields[2] != device) continue;
    for (std::string name : {"sshfs", "glusterfs", "ceph-fuse", "rclone", "s3fs", "gcsfuse",
                             "gvfsd-fuse", "juicefs"}) {
      if (std::ranges::count(fields, "fuse." + name) > 0) return name;
    }
  }
  return std::nullopt;
}

}  // namespace ghost
