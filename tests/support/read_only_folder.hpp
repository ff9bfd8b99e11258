// Makes the modes of files count, also in a test that root runs.
#pragma once

#include <array>
#include <filesystem>

#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace ghost::test {

/// While it lives, this thread cannot create files in the folder.
class ReadOnlyFolder {
 public:
  explicit ReadOnlyFolder(std::filesystem::path folder) : folder_{std::move(folder)} {
    std::filesystem::permissions(folder_, std::filesystem::perms{0500});
    syscall(SYS_capget, &header_, before_.data());
    auto lowered = before_;
    lowered[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
    syscall(SYS_capset, &header_, lowered.data());
  }
  ReadOnlyFolder(const ReadOnlyFolder&) = delete;
  ReadOnlyFolder& operator=(const ReadOnlyFolder&) = delete;
  ~ReadOnlyFolder() {
    syscall(SYS_capset, &header_, before_.data());
    std::error_code ignored;
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all, ignored);
  }

 private:
  std::filesystem::path folder_;
  __user_cap_header_struct header_{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> before_{};
};

}  // namespace ghost::test
