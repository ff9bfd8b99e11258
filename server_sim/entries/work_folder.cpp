#include "server_sim/entries/work_folder.hpp"

#include <cstdlib>
#include <mutex>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace ghost::sim {
namespace {

constexpr std::string_view work_folder_prefix = "ghost-entry-";

int open_folder(const std::filesystem::path& path) {
  return open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/// A bot may have taken away our right to enter its subfolders.
void remove_work(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  for (fs::recursive_directory_iterator entry{folder, ignored}; entry != end(entry);
       entry.increment(ignored)) {
    if (fs::is_directory(entry->symlink_status(ignored)))
      fs::permissions(*entry, fs::perms::owner_all, ignored);
  }
  fs::remove_all(folder, ignored);
}

/// A folder is locked before anything is put in it, so one that is filled and free was left behind.
void remove_abandoned_work() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  for (const fs::path& folder : fs::directory_iterator{fs::temp_directory_path(), ignored}) {
    if (!folder.filename().string().starts_with(work_folder_prefix) ||
        fs::is_empty(folder, ignored))
      continue;
    const int opened = open_folder(folder);
    if (opened < 0) continue;
    const process::Descriptor lock{opened};
    if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) remove_work(folder);
  }
}

}  // namespace

WorkFolder::WorkFolder() {
  static std::once_flag has_cleaned_up;
  std::call_once(has_cleaned_up, remove_abandoned_work);
  std::string pattern = std::filesystem::temp_directory_path() / work_folder_prefix;
  if (mkdtemp(pattern.append("XXXXXX").data()) == nullptr) {
    throw std::system_error{errno, std::generic_category(), "cannot make a folder in TMPDIR"};
  }
  path_ = pattern;
  lock_ = process::Descriptor{open_folder(path_)};
  flock(lock_.get(), LOCK_EX);
}

WorkFolder::~WorkFolder() {
  remove_work(path_);
}

}  // namespace ghost::sim
