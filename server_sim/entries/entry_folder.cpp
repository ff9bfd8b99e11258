#include "server_sim/entries/entry_folder.hpp"

#include <atomic>
#include <set>
#include <thread>

#include <boost/algorithm/string/replace.hpp>

#include "common/cli/options.hpp"
#include "common/net/code_version.hpp"
#include "common/process/cores.hpp"
#include "common/text/unicode.hpp"
#include "proto/limits.hpp"
#include "server_sim/entries/building.hpp"
#include "server_sim/entries/languages.hpp"
#include "server_sim/entries/unpacking.hpp"
#include "server_sim/entries/work_folder.hpp"

namespace ghost::sim {
namespace {

namespace fs = std::filesystem;

Recipe read_bot_settings(const fs::path& file, BotSpec& bot) {
  Recipe recipe;
  if (!fs::is_regular_file(fs::symlink_status(file))) return recipe;
  std::string path;
  cli::Options options;
  options.text("config", "FILE", path, "");
  options.text("command", "CMD", recipe.start, "");
  options.text("build", "CMD", recipe.build, "");
  options.add({"name", "NAME", "", "", [&](auto text) { bot.name = checked_name(text); }});
  options.choice("protocol", bot.is_line_bot, {{"lines", true}, {"protobuf", false}}, "");
  options.parse({"--config", file});
  return recipe;
}

fs::path intended_name(const fs::path& entry) {
  return is_source_saved_as_text(entry) ? entry.stem() : entry.filename();
}

Recipe recipe_of(BotSpec& bot, const fs::path& folder) {
  const fs::path entry = bot.entry_path;
  if (!fs::is_directory(entry) && !is_zip(entry))
    return recipe_for_file(folder, intended_name(entry));
  Recipe recipe = read_bot_settings(folder / "bot.ini", bot);
  if (!recipe.start.empty()) return recipe;
  if (recipe.build.empty()) return recipe_for_folder(folder, bot.name);
  if (fs::is_regular_file(fs::symlink_status(folder / "run")))
    recipe.start = recipe_for_file(folder, "run").start;
  return recipe;
}

void prepare(BotSpec& bot, const WorkFolder& work, const std::stop_token& stop) {
  const fs::path entry = bot.entry_path;
  if (bot.confinement.uses_sandbox && fs::is_symlink(entry)) {
    throw InputError{"it is a symbolic link, which could lead to any file; put a copy there"};
  }
  if (!fs::is_directory(entry) && !fs::is_regular_file(entry))
    throw InputError{"it is neither a file nor a folder"};
  const auto [folder, is_changed] =
      unpack_entry(entry, work.path() / "entry", intended_name(entry));
  bot.version = entry_version(bot);
  Recipe recipe = recipe_of(bot, folder);
  checked_name(bot.name);
  bot.command = {recipe.start, folder, {"."}};
  if (!recipe.build.empty()) {
    // The copies are older than whatever the build makes, also where time stamps are coarse.
    const auto start = fs::file_time_type::clock::now() - std::chrono::seconds{2};
    for (const auto& item : fs::recursive_directory_iterator{folder}) {
      if (!item.is_symlink()) fs::last_write_time(item, start - std::chrono::seconds{2});
    }
    build_entry({recipe.build, folder, {"."}}, bot.confinement, stop);
    if (recipe.start.empty()) bot.command.text = command_after_build(folder, bot.name, start);
  } else if (!bot.confinement.uses_sandbox && !is_changed) {
    bot.command.folder = fs::is_directory(entry) ? entry : entry.parent_path();
  }
}

void prepare_or_note_problem(BotSpec& bot, const std::stop_token& stop) {
  std::shared_ptr<const WorkFolder> work;
  try {
    work = std::make_shared<WorkFolder>();
    prepare(bot, *work, stop);
    bot.files = work;
  } catch (const std::runtime_error& error) {
    bot.problem = fmt::format("cannot be started: {}", error.what());
    if (work) boost::replace_all(bot.problem, (work->path() / "entry/").string(), "");
    if (!proto::is_valid_name(bot.name)) bot.name = bot.entry;
  }
}

}  // namespace

std::vector<BotSpec> list_entries(const std::string& folder) {
  constexpr std::size_t longest_shown = 40;
  std::error_code error;
  const fs::directory_iterator entries{fs::absolute(folder, error), error};
  if (error) throw InputError{folder, "cannot be read as a folder: " + error.message()};
  std::vector<BotSpec> bots;
  for (const fs::path& path : std::set<fs::path>{begin(entries), end(entries)}) {
    if (is_clutter(intended_name(path))) continue;
    BotSpec& bot = bots.emplace_back(
        BotSpec{.is_line_bot = true,
                .name = fs::is_directory(path) ? path.filename() : intended_name(path).stem(),
                .entry = printable(path.filename().string()),
                .entry_path = path});
    if (!proto::is_valid_name(bot.entry)) bot.entry = quote(bot.entry.substr(0, longest_shown));
  }
  if (bots.empty()) throw InputError{folder, "has no bot in it"};
  return bots;
}

std::vector<std::string> list_skipped_files(const std::string& folder) {
  std::set<std::string> skipped;
  for (const fs::path& path : fs::directory_iterator{folder}) {
    const std::string name = path.filename();
    if (is_clutter(intended_name(path)) && !name.starts_with('.')) skipped.insert(quote(name));
  }
  return {skipped.begin(), skipped.end()};
}

process::Confinement confinement_for_entries(process::Confinement given, bool uses_sandbox) {
  given.uses_sandbox = uses_sandbox;
  if (uses_sandbox && given.memory_limit == 0) given.memory_limit = std::size_t{1} << 30;
  if (uses_sandbox && given.disk_limit == 0) given.disk_limit = 2 * max_entry_bytes;
  return given;
}

std::string entry_version(const BotSpec& entry) {
  return fs::is_directory(entry.entry_path) ? net::code_version({&entry.entry_path, 1})
                                            : net::version_of_files({entry.entry_path});
}

void prepare_entries(std::span<BotSpec> bots, const std::stop_token& stop) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t bot = next++; bot < bots.size(); bot = next++) {
      if (!bots[bot].entry.empty()) prepare_or_note_problem(bots[bot], stop);
    }
  };
  std::vector<std::jthread> others(process::usable_cores() - 1);
  for (std::jthread& thread : others) thread = std::jthread{work};
  work();
}

}  // namespace ghost::sim
