#include "common/process/sandbox.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <unistd.h>

#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost::process {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

constexpr const char* sandbox_path = "/usr/local/bin:/usr/bin:/bin";
/// /etc holds secrets too, so of its entries only those that start like this are shown.
constexpr std::array etc_prefixes{"alternatives", "ld.so",         "localtime", "passwd", "group",
                                  "hosts",        "nsswitch.conf", "java",      "mono",   "perl",
                                  "php",          "python",        "R",         "fpc"};
constexpr std::size_t default_temporary_bytes = std::size_t{256} << 20;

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

Arguments bubblewrap(const ShellCommand& command, std::size_t memory_limit, bool has_words) {
  Arguments arguments{"bwrap", "--unshare-all", "--die-with-parent", "--new-session"};
  append(arguments, {"--cap-drop", "ALL", "--dir", "/ghost", "--setenv", "PATH"});
  arguments.push_back((command.toolchain.empty() ? "" : command.toolchain + "/bin:") +
                      sandbox_path);
  append(arguments, system_mounts(memory_limit > 0 ? memory_limit : default_temporary_bytes));
  if (!command.toolchain.empty())
    append(arguments, {"--ro-bind", command.toolchain, command.toolchain});
  const fs::path folder = fs::weakly_canonical(fs::current_path() / command.folder);
  append(arguments, {"--dir", folder, "--chdir", folder});
  for (const std::string& own : command.own_paths) {
    const fs::path path = (folder / own).lexically_normal();
    append(arguments, {fs::is_directory(path) ? "--bind" : "--ro-bind", path, path});
  }
  if (has_words) {
    append(arguments,
           {"--ro-bind-data", std::to_string(ProcessSpec::extra_number), "/ghost/words"});
  }
  append(arguments, {"--remount-ro", "/"});
  return arguments;
}

/// These runtimes size their heaps from the machine's memory, and collect garbage too late.
Arguments heap_sizes(std::size_t memory_limit) {
  const std::size_t heap = std::max<std::size_t>((memory_limit >> 20) * 3 / 5, 16);
  return {fmt::format("JAVA_TOOL_OPTIONS=-Xmx{}m", heap),
          fmt::format("NODE_OPTIONS=--max-old-space-size={}", heap),
          fmt::format("GOMEMLIMIT={}MiB", heap)};
}

std::string sandbox_remedy() {
  std::ifstream restriction{"/proc/sys/kernel/apparmor_restrict_unprivileged_userns"};
  if (restriction.get() != '1') {
    return "it needs bubblewrap 0.7 or later ('sudo apt install bubblewrap'), and user namespaces";
  }
  return "it needs bubblewrap 0.7 or later, and AppArmor must allow that to make user namespaces: "
         "see docs/contests.md for a profile, or run 'sudo sysctl "
         "kernel.apparmor_restrict_unprivileged_userns=0'";
}

std::optional<fs::path> find_program(std::string_view name, std::string_view search_path) {
  for (const fs::path folder : split(search_path, ":")) {
    std::error_code missing;
    if (fs::is_regular_file(folder / name, missing)) return folder / name;
  }
  return std::nullopt;
}

/// What `word` names outside the sandbox, if the sandbox lacks that.
std::optional<fs::path> hidden_meaning(const ShellCommand& command, std::string_view word) {
  const fs::path folder = fs::current_path() / command.folder;
  if (std::error_code missing; fs::is_regular_file(folder / word, missing)) {
    const auto has_it = [&](const std::string& own) {
      return is_within(folder / word, folder / own);
    };
    const bool is_shown =
        is_in_system(folder / word) || std::ranges::any_of(command.own_paths, has_it);
    return is_shown ? std::nullopt : std::optional{fs::path{word}};
  }
  if (const auto shown = find_program(word, sandbox_path); shown && is_in_system(*shown))
    return std::nullopt;
  const char* const own_path =
      std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return find_program(word, own_path != nullptr ? own_path : "");
}

}  // namespace

ProcessSpec confine(const ShellCommand& command, const Confinement& confinement,
                    Provisions provisions) {
  ProcessSpec spec{.environment = {"GHOST_INVITATION"}, .folder = command.folder};
  Supervision& supervision = spec.supervision.emplace(Supervision{confinement.memory_limit});
  const bool is_line_bot = provisions.words >= 0;
  std::string words_path = fmt::format("/proc/{}/fd/{}", getpid(), provisions.words);
  if (confinement.uses_sandbox) {
    spec.command = bubblewrap(command, confinement.memory_limit, is_line_bot);
    spec.inherits_environment = false;
    spec.environment = {"HOME=/tmp", "LANG=C.UTF-8"};
    spec.extra = provisions.words;
    words_path = "/ghost/words";
    supervision = {
        confinement.memory_limit, confinement.disk_limit, {}, true, provisions.server_port};
    std::ranges::copy_if(
        command.own_paths, std::back_inserter(supervision.folders),
        [&](const std::string& own) { return fs::is_directory(fs::path{command.folder} / own); });
  }
  if (confinement.memory_limit > 0) append(spec.environment, heap_sizes(confinement.memory_limit));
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
    if (path.empty() || !is_in_system(path)) continue;
    throw InputError{path, "is in a folder of the system, which every bot can read; move it"};
  }
  ProcessSpec trial = confine({"true"}, {.uses_sandbox = true});
  trial.errors = STDERR_FILENO;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
  if (ChildProcess{trial}.wait_until(deadline) == 0) return;
  throw InputError{fmt::format(
      "no sandbox can be made here: {}. If you trust the bots with all your files, leave out "
      "--sandbox, or with --bots give --no-sandbox",
      sandbox_remedy())};
}

std::string explain_hidden(const ShellCommand& command, std::string_view output) {
  const auto says = [text = to_lower(output)](const char* phrase) {
    return text.find(phrase) != std::string::npos;
  };
  const bool lacks_library = std::ranges::any_of(
      std::array{"no module named", "cannot find module", "can't locate"}, says);
  if (!lacks_library && !says("not found") && !says("no such file")) return "";
  for (const std::string_view line : split(output, "\n")) {
    const std::string lower = to_lower(line);
    if (lower.find("not found") == std::string::npos &&
        lower.find("no such file") == std::string::npos)
      continue;
    for (const std::string_view word : split(line, " \t'\"`:,()[]")) {
      if (const auto hidden = hidden_meaning(command, word)) {
        return fmt::format("The sandbox hides '{}'. A bot sees only /usr and its own files.",
                           hidden->string());
      }
    }
  }
  return "It ran in the sandbox, where a bot sees only /usr and its own files.";
}

}  // namespace ghost::process
