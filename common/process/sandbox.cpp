#include "common/process/sandbox.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/format.h>
#include <unistd.h>

#include "common/process/descriptor.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost::process {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

constexpr std::array system_folders{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"};
/// /etc holds secrets too, so of its entries only those that start like this are shown.
constexpr std::array etc_prefixes{"alternatives", "ld.so", "localtime",     "passwd",
                                  "group",        "hosts", "nsswitch.conf", "java",
                                  "mono",         "perl",  "php",           "python"};
constexpr std::size_t default_temporary_bytes = std::size_t{256} << 20;

bool is_within(const fs::path& path, const fs::path& folder) {
  return !fs::relative(path, folder).string().starts_with("..");
}

void append(Arguments& arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
}

Arguments system_mounts(std::size_t temporary_bytes) {
  Arguments mounts;
  for (const char* folder : system_folders) append(mounts, {"--ro-bind-try", folder, folder});
  for (const fs::path& entry : fs::directory_iterator{"/etc"}) {
    const auto starts = [&](const char* prefix) {
      return entry.filename().string().starts_with(prefix);
    };
    if (std::ranges::any_of(etc_prefixes, starts)) append(mounts, {"--ro-bind-try", entry, entry});
  }
  const std::string size = std::to_string(temporary_bytes);
  append(mounts, {"--proc", "/proc", "--dev", "/dev", "--size", size, "--tmpfs", "/dev/shm"});
  append(mounts, {"--remount-ro", "/dev", "--size", size, "--tmpfs", "/tmp"});
  return mounts;
}

Arguments bubblewrap(const ShellCommand& command, std::size_t memory_limit, bool is_line_bot) {
  Arguments arguments{"bwrap",         "--unshare-all", "--die-with-parent",
                      "--new-session", "--cap-drop",    "ALL",
                      "--setenv",      "PATH",          "/usr/local/bin:/usr/bin:/bin"};
  append(arguments, system_mounts(memory_limit > 0 ? memory_limit : default_temporary_bytes));
  const fs::path folder = fs::weakly_canonical(fs::current_path() / command.folder);
  append(arguments, {"--dir", folder, "--chdir", folder});
  for (const std::string& own : command.own_paths) {
    const fs::path path = (folder / own).lexically_normal();
    append(arguments, {fs::is_directory(path) ? "--bind" : "--ro-bind", path, path});
  }
  if (is_line_bot) {
    append(arguments,
           {"--ro-bind-data", std::to_string(ProcessSpec::extra_number), "/ghost/words"});
  } else {
    arguments.emplace_back("--share-net");
  }
  append(arguments, {"--remount-ro", "/"});
  return arguments;
}

}  // namespace

ShellCommand ShellCommand::typed(std::string_view text) {
  ShellCommand command{std::string{text}};
  // The text between quotes may be one path with spaces in it.
  for (const char* separators : {" \t\"';&|()", "\"'"}) {
    for (const fs::path path : split(text, separators)) {
      std::error_code no_such_path;
      const bool is_subfolder =
          fs::is_directory(path, no_such_path) && !is_within(fs::current_path(), path);
      const auto has_path = [&](const char* folder) {
        return is_within(fs::absolute(path), folder);
      };
      if ((is_subfolder || fs::is_regular_file(path, no_such_path)) &&
          std::ranges::none_of(system_folders, has_path)) {
        command.own_paths.push_back(path);
      }
    }
  }
  return command;
}

ProcessSpec confine(const ShellCommand& command, const Confinement& confinement, int words) {
  ProcessSpec spec{
      .folder = command.folder, .is_supervised = true, .memory_limit = confinement.memory_limit};
  const bool is_line_bot = words >= 0;
  std::string words_path = fmt::format("/proc/{}/fd/{}", getpid(), words);
  if (confinement.uses_sandbox) {
    spec.command = bubblewrap(command, confinement.memory_limit, is_line_bot);
    spec.inherits_environment = false;
    spec.environment = {"HOME=/tmp", "LANG=C.UTF-8"};
    spec.extra = words;
    words_path = "/ghost/words";
  }
  append(spec.command, {"/bin/sh", "-c", command.text});
  if (is_line_bot) {
    // Its standard output is a terminal, but must get no colours.
    append(spec.environment,
           {"GHOST_WORDS=" + words_path, "GHOST_TOKEN", "TERM=dumb", "NO_COLOR=1"});
  }
  return spec;
}

void require_sandbox(std::span<const std::string> private_paths) {
  for (const std::string& path : private_paths) {
    for (const char* folder : system_folders) {
      if (path.empty() || !is_within(fs::absolute(path), folder)) continue;
      throw InputError{"--sandbox", fmt::format("every bot can read {}, so move {} out of it",
                                                folder, quote(path))};
    }
  }
  const Descriptor words = make_sealed_file("");
  ProcessSpec trial = confine({"true"}, {.uses_sandbox = true}, words.get());
  trial.errors = STDERR_FILENO;
  if (ChildProcess{trial}.wait_until(std::chrono::steady_clock::now() + std::chrono::minutes{1}) ==
      0)
    return;
  throw InputError{
      "--sandbox",
      "no sandbox can be made here; it needs bubblewrap 0.7 or later, and user namespaces"};
}

std::string shell_quote(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? R"('\'')" : std::string{c};
  return quoted + '\'';
}

}  // namespace ghost::process
