#include "common/process/shell_command.hpp"

#include <algorithm>

#include "engine/text/strings.hpp"

namespace ghost::process {

using std::filesystem::path;

ShellCommand ShellCommand::typed(std::string_view text) {
  ShellCommand command{std::string{text}};
  std::vector<path> folders{""};
  const auto own = [&](const path& named) {
    std::error_code no_such_path;
    const bool is_subfolder =
        is_directory(named, no_such_path) && !is_within(std::filesystem::current_path(), named);
    if ((!is_subfolder && !is_regular_file(named, no_such_path)) || is_in_system(named)) return;
    if (std::ranges::count(command.own_paths, named.string()) > 0) return;
    command.own_paths.push_back(named);
    if (is_subfolder) folders.push_back(named);
  };
  // The text between quotes may be one path with spaces in it.
  for (const char* separators : {"\"'", " \t\"';&|()", "\"'"}) {
    for (const std::string_view word : split(text, separators)) {
      for (const path& folder : std::vector{folders}) own((folder / word).lexically_normal());
    }
  }
  return command;
}

void ShellCommand::disown_folders_holding(std::span<const std::string> others) {
  std::erase_if(own_paths, [&](const std::string& own) {
    const path whole = path{folder} / own;
    return is_directory(whole) && std::ranges::any_of(others, [&](const std::string& other) {
             return !other.empty() && is_within(other, whole);
           });
  });
}

bool is_within(const path& inner, const path& folder) {
  std::error_code unreadable;
  const path way = relative(absolute(inner), absolute(folder), unreadable);
  return !way.empty() && *way.begin() != "..";
}

bool is_in_system(const path& inner) {
  return std::ranges::any_of(system_folders,
                             [&](const char* folder) { return is_within(inner, folder); });
}

std::string shell_quote(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? R"('\'')" : std::string{c};
  return quoted + '\'';
}

}  // namespace ghost::process
