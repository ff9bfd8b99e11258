// A command that starts someone else's program, and the files that belong to that program.
#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace ghost::process {

struct ShellCommand {
  std::string text;
  std::string folder;  // where it runs; empty for our own
  /// All that it sees in a sandbox besides the system. Files are read-only, and folders writable.
  std::vector<std::string> own_paths;
  /// A compiler's folder outside the system, which it may read, and whose `bin` is in its PATH.
  std::string toolchain;

  /// A command that the user typed owns the files and folders that it names, also after a `cd`.
  static ShellCommand typed(std::string_view text);
  /// Gives up each folder that holds one of `others`. It keeps the files that it names in there.
  void disown_folders_holding(std::span<const std::string> others);
};

/// Whether `inner` is `folder` or below it, once links are followed.
bool is_within(const std::filesystem::path& inner, const std::filesystem::path& folder);
/// Whether it is in one of the folders that every sandbox shows.
bool is_in_system(const std::filesystem::path& inner);
inline constexpr std::array system_folders{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"};

/// `text` as one word for the shell.
std::string shell_quote(std::string_view text);

}  // namespace ghost::process
