#include "server_sim/launch/bot_folder.hpp"

#include <filesystem>
#include <map>
#include <set>

#include <unistd.h>

#include "common/cli/options.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/text_file.hpp"
#include "proto/limits.hpp"

namespace ghost::sim {
namespace {

namespace fs = std::filesystem;

/// Notes, results, and what editors, archivers and interpreters leave in a folder.
bool is_clutter(const fs::path& path) {
  const std::set<std::string> names{"__pycache__", "__macosx",    "node_modules",
                                    "thumbs.db",   "desktop.ini", "readme"};
  const std::set<std::string> extensions{".md",   ".txt", ".log",    ".html",  ".csv",
                                         ".json", ".db",  ".db-wal", ".db-shm"};
  const std::string name = to_lower(path.filename().string());
  return name.starts_with('.') || name.ends_with('~') || names.contains(name) ||
         extensions.contains(fs::path{name}.extension());
}

/// For the folder that the file is in.
std::string command_for(const fs::path& file) {
  const std::map<std::string, std::string> interpreters{
      {".py", "python3"}, {".js", "node"}, {".sh", "bash"}};
  std::string path = process::shell_quote("./" + file.filename().string());
  const auto known = interpreters.find(to_lower(file.extension().string()));
  if (known != interpreters.end()) return known->second + ' ' + path;
  if (access(file.c_str(), X_OK) == 0) return path;
  // Archives and uploads lose the run bit.
  TextFile script = TextFile::open(file);
  const std::string_view first_line = script.next_line().value_or("");
  if (first_line.starts_with("#!")) return fmt::format("{} {}", first_line.substr(2), path);
  if (file.filename() == "run") return "sh " + path;
  throw InputError{"it is not executable, and not a .py, .js or .sh file"};
}

void read_subfolder(const fs::path& folder, BotSpec& bot) {
  bot.command = {.folder = folder, .own_paths = {"."}};
  if (const fs::path settings = folder / "bot.ini"; fs::is_regular_file(settings)) {
    std::string path;
    cli::Options options;
    options.text("config", "FILE", path, "");
    options.text("command", "CMD", bot.command.text, "");
    options.add({"name", "NAME", "", "", [&](auto text) { bot.name = checked_name(text); }});
    options.choice("protocol", bot.is_line_bot, {{"lines", true}, {"protobuf", false}}, "");
    options.parse({"--config", settings});
  }
  if (!bot.command.text.empty()) return;
  if (!fs::is_regular_file(folder / "run"))
    throw InputError{"it has no file 'run', and no 'bot.ini' with a command"};
  bot.command.text = command_for(folder / "run");
}

BotSpec read_entry(const fs::path& path) {
  constexpr std::size_t longest_shown = 40;
  BotSpec bot{.is_line_bot = true, .entry = printable(path.filename().string())};
  if (!proto::is_valid_name(bot.entry)) bot.entry = quote(bot.entry.substr(0, longest_shown));
  try {
    const bool is_folder = fs::is_directory(path);
    bot.name = is_folder ? path.filename() : path.stem();
    if (is_folder) {
      read_subfolder(path, bot);
    } else if (fs::is_regular_file(path)) {
      bot.command = {command_for(path), path.parent_path(), {path.filename()}};
    } else {
      throw InputError{"it is neither a file nor a folder"};
    }
    checked_name(bot.name);
  } catch (const std::runtime_error& error) {
    bot.problem = fmt::format("cannot be started: {}", error.what());
    if (!proto::is_valid_name(bot.name)) bot.name = bot.entry;
  }
  return bot;
}

}  // namespace

std::vector<BotSpec> read_bot_folder(const std::string& folder) {
  std::error_code error;
  const fs::directory_iterator entries{fs::absolute(folder, error), error};
  if (error) throw InputError{folder, "cannot be read as a folder: " + error.message()};
  std::vector<BotSpec> bots;
  for (const fs::path& path : std::set<fs::path>{begin(entries), end(entries)}) {
    if (!is_clutter(path)) bots.push_back(read_entry(path));
  }
  if (bots.empty()) throw InputError{folder, "has no bot in it"};
  return bots;
}

}  // namespace ghost::sim
