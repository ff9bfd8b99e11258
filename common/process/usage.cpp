#include "common/process/usage.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace ghost::process {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t stat_block_bytes = 512;

void for_each_in(const std::string& folder, const auto& visit) {
  std::error_code gone;
  for (fs::directory_iterator entry{folder, gone}; entry != fs::directory_iterator{};
       entry.increment(gone)) {
    visit(entry->path());
  }
}

struct Pages {
  std::size_t own = 0;
  std::size_t shared = 0;
};

/// From lines such as "RssAnon: 120 kB" in a file of each process.
Pages add_up_pages(std::span<const pid_t> processes, std::string_view file, std::string_view own,
                   std::string_view swapped, std::string_view shared) {
  Pages pages;
  for (const pid_t process : processes) {
    std::ifstream lines{fmt::format("/proc/{}/{}", process, file)};
    for (std::string line; std::getline(lines, line);) {
      const auto bytes = [&] { return std::stoull(line.substr(line.find(':') + 1)) << 10; };
      if (line.starts_with(own) || line.starts_with(swapped)) pages.own += bytes();
      if (line.starts_with(shared)) pages.shared += bytes();
    }
  }
  return pages;
}

/// Adds up files that take memory or disk space, and that no walk of the program's folders finds.
class HiddenFiles {
 public:
  std::size_t in_memory = 0;
  std::size_t on_disk = 0;

  void add_file_system(const std::string& path) {
    struct stat file{};
    struct statfs system{};
    if (stat(path.c_str(), &file) != 0 || statfs(path.c_str(), &system) != 0) return;
    if (system.f_type != TMPFS_MAGIC || !devices_.insert(file.st_dev).second) return;
    in_memory += (system.f_blocks - system.f_bfree) * system.f_bsize;
  }

  void add_open_file(const fs::path& descriptor) {
    struct stat file{};
    struct statfs system{};
    if (stat(descriptor.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return;
    if (devices_.contains(file.st_dev) || !files_.emplace(file.st_dev, file.st_ino).second) return;
    if (statfs(descriptor.c_str(), &system) == 0 && system.f_type == TMPFS_MAGIC) {
      in_memory += file.st_blocks * stat_block_bytes;
    } else if (file.st_nlink == 0) {
      on_disk += file.st_blocks * stat_block_bytes;
    }
  }

 private:
  std::set<dev_t> devices_;
  std::set<std::pair<dev_t, ino_t>> files_;
};

bool is_in_sandbox(pid_t process) {
  std::error_code gone;
  return fs::exists(fmt::format("/proc/{}/root/ghost", process), gone);
}

}  // namespace

std::vector<pid_t> descendants() {
  std::vector<pid_t> found{getpid()};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for_each_in(fmt::format("/proc/{}/task", found[next]), [&](const fs::path& thread) {
      std::ifstream children{thread / "children"};
      for (pid_t child = 0; children >> child;) found.push_back(child);
    });
  }
  found.erase(found.begin());
  return found;
}

Usage measure_usage(std::size_t memory_limit, bool has_own_tmp) {
  const std::vector<pid_t> processes = descendants();
  HiddenFiles files;
  const auto inside = std::ranges::find_if(processes, is_in_sandbox);
  if (has_own_tmp && inside != processes.end()) {
    for (const char* folder : {"tmp", "dev/shm"}) {
      files.add_file_system(fmt::format("/proc/{}/root/{}", *inside, folder));
    }
  }
  Usage usage;
  for (const pid_t process : processes) {
    for_each_in(fmt::format("/proc/{}/task", process), [&](const fs::path&) { ++usage.tasks; });
    for_each_in(fmt::format("/proc/{}/fd", process),
                [&](const fs::path& descriptor) { files.add_open_file(descriptor); });
  }
  usage.deleted_files = files.on_disk;
  // Shared pages may be those of the files.
  const auto total = [&](Pages pages) {
    return pages.own + std::max(pages.shared, files.in_memory);
  };
  usage.memory = total(add_up_pages(processes, "status", "RssAnon:", "VmSwap:", "RssShmem:"));
  if (memory_limit == 0 || usage.memory <= memory_limit) return usage;
  const Pages shares =
      add_up_pages(processes, "smaps_rollup", "Pss_Anon:", "SwapPss:", "Pss_Shmem:");
  if (shares.own > 0) usage.memory = total(shares);  // Linux before 5.3 does not say
  return usage;
}

std::size_t disk_usage(std::span<const std::string> folders) {
  constexpr std::size_t least_for_a_file = 4096;
  std::size_t bytes = 0;
  for (const std::string& folder : folders) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry{folder, error};
         entry != fs::recursive_directory_iterator{}; entry.increment(error)) {
      struct stat file{};
      lstat(entry->path().c_str(), &file);
      bytes += std::max(file.st_blocks * stat_block_bytes, least_for_a_file);
    }
    if (error && error != std::errc::no_such_file_or_directory) return SIZE_MAX / 2;
  }
  return bytes;
}

}  // namespace ghost::process
