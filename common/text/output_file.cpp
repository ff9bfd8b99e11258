#include "common/text/output_file.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/process/descriptor.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost {
namespace {

namespace fs = std::filesystem;
using process::Descriptor;

bool is_descriptor_folder(const fs::path& folder) {
  std::error_code missing;
  return fs::equivalent(folder, "/proc/self/fd", missing);
}

/// Follows symbolic links, also to a file that does not exist yet. It stops at the name of a
/// descriptor, which is where /dev/stdout leads.
fs::path link_target(const std::string& path) {
  constexpr int max_links = 40;
  fs::path file = fs::absolute(path);
  std::error_code missing;
  for (int links = 0; fs::is_symlink(file, missing); ++links) {
    if (is_descriptor_folder(file.parent_path())) break;
    if (links == max_links) throw std::system_error{ELOOP, std::generic_category(), path};
    file = file.parent_path() / fs::read_symlink(file);
  }
  return file;
}

/// The descriptor that `file` names, or the standard stream that is redirected to it.
std::optional<int> open_stream_of(const fs::path& file) {
  if (is_descriptor_folder(file.parent_path())) return parse_number<int>(file.filename().string());
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    std::error_code not_a_file;
    if (fs::equivalent(file, fmt::format("/proc/self/fd/{}", stream), not_a_file)) return stream;
  }
  return std::nullopt;
}

void check_call(ssize_t result) {
  if (result < 0) throw std::system_error{errno, std::generic_category()};
}

void write_whole(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno == EINTR) continue;
    check_call(written);
    content.remove_prefix(written);
  }
}

void copy_permissions(const struct stat& old, int descriptor) {
  // Only root can give a file away. Another group must not get the old group's rights.
  const bool keeps_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                           fchown(descriptor, geteuid(), old.st_gid) == 0;
  // A file system without modes, such as FAT, refuses this.
  fchmod(descriptor, old.st_mode & (keeps_group ? 0777 : 0707));
}

/// A rename survives a power failure only once its folder is synced.
void sync_folder(const fs::path& folder) {
  const int opened = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (opened < 0) return;  // a folder can be writable but not readable
  const Descriptor descriptor{opened};
  if (fsync(descriptor.get()) != 0 && errno != EINVAL) check_call(-1);
}

void replace_by_rename(const fs::path& file, std::string_view content, Readers readers) {
  struct stat old{};
  const bool exists = stat(file.c_str(), &old) == 0;
  const std::string draft = fmt::format("{}.{:x}", file.string(), std::random_device{}());
  const Descriptor descriptor{open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                   exists || readers == Readers::owner ? 0600 : 0666)};
  try {
    if (exists) copy_permissions(old, descriptor.get());
    write_whole(descriptor.get(), content);
    check_call(fsync(descriptor.get()));
    fs::rename(draft, file);
  } catch (const std::system_error&) {
    unlink(draft.c_str());
    throw;
  }
  sync_folder(file.parent_path());
}

bool may_use(const fs::path& file, int rights) {
  return faccessat(AT_FDCWD, file.c_str(), rights, AT_EACCESS) == 0;
}

bool can_replace(const std::string& path) try {
  const fs::path file = link_target(path);
  if (const auto stream = open_stream_of(file)) {
    const int flags = fcntl(*stream, F_GETFL);
    return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY;
  }
  if (fs::is_other(file)) return may_use(file, W_OK);
  return !fs::is_directory(file) && fs::is_directory(file.parent_path()) &&
         may_use(file.parent_path(), W_OK | X_OK);
} catch (const std::system_error&) {
  return false;
}

}  // namespace

void replace_file(const std::string& path, std::string_view content, Readers readers) try {
  const fs::path file = link_target(path);
  if (const auto stream = open_stream_of(file)) {
    std::fflush(stdout);  // so that what was printed earlier comes first
    write_whole(*stream, content);
  } else if (fs::is_other(file)) {
    write_whole(Descriptor{open(file.c_str(), O_WRONLY | O_CLOEXEC)}.get(), content);
  } else {
    replace_by_rename(file, content, readers);
  }
} catch (const std::system_error& error) {
  throw std::system_error{error.code(), "cannot write " + path};
}

void require_writable(const std::string& path) {
  if (path.empty() || can_replace(path)) return;
  throw InputError{path, "cannot be written; name a file in a folder that exists and is yours"};
}

}  // namespace ghost
