#include "server_sim/entries/languages.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "common/net/code_version.hpp"
#include "common/process/shell_command.hpp"
#include "engine/text/strings.hpp"
#include "engine/text/text_file.hpp"
#include "server_sim/entries/unpacking.hpp"

namespace ghost::sim {
namespace {

namespace fs = std::filesystem;

/// In the commands, {main} is the main file, and {sources} is that with its modules.
struct Language {
  std::string_view extensions;  // each followed by a space
  std::string_view main_mark;   // that a main file has in it
  std::string_view build;
  std::string_view start;
};

constexpr std::array entry_languages{
    Language{".py ", "__main__", "", "python3 {main}"},
    Language{".js .mjs ", "require.main", "", "node {main}"},
    Language{".sh ", "", "", "bash {main}"},
    Language{".pl ", "", "", "perl {main}"},
    Language{".c ", "main(", "cc -O2 -o .bot {sources} -lm", "./.bot"},
    Language{".cpp .cc .cxx ", "main(", "c++ -std=c++20 -O2 -o .bot {sources}", "./.bot"},
    Language{".rs ", "main(", "rustc --edition 2021 -O --crate-name bot -o .bot {main}", "./.bot"},
    Language{".java ", "main(", "javac -encoding UTF-8 -d .classes {sources}",
             "java -cp .classes {class}"}};

const Language* language_of(const fs::path& file) {
  const std::string extension = to_lower(file.extension().string()) + ' ';
  const auto* const found = std::ranges::find_if(entry_languages, [&](const Language& language) {
    return extension != " " && language.extensions.find(extension) != std::string_view::npos;
  });
  return found == entry_languages.end() ? nullptr : found;
}

/// Relative to `folder`, and in order. Links are left out, as they may lead to the host's files.
std::vector<fs::path> files_in(const fs::path& folder) {
  std::set<fs::path> files;
  for (fs::recursive_directory_iterator item{folder}; item != end(item); ++item) {
    if (is_clutter(*item)) {
      item.disable_recursion_pending();
    } else if (fs::is_regular_file(item->symlink_status())) {
      files.insert(item->path().lexically_relative(folder));
    }
  }
  return {files.begin(), files.end()};
}

std::string as_argument(const fs::path& file) {
  return process::shell_quote("./" + file.string());
}

bool has_main_mark(const fs::path& file) {
  const Language* const language = language_of(file);
  if (language == nullptr || language->main_mark.empty()) return false;
  std::string text = read_file(file);
  std::erase(text, ' ');
  return text.find(language->main_mark) != std::string::npos;
}

/// The files whose name another of them has, as one that imports them does.
std::set<fs::path> modules_among(const fs::path& folder, std::span<const fs::path> files) {
  std::set<fs::path> modules;
  for (const fs::path& importer : files) {
    const std::string text = read_file(folder / importer);
    const std::vector<std::string_view> words = net::source_words(text);
    for (const fs::path& file : files) {
      if (file != importer && std::ranges::count(words, file.stem().string()) > 0)
        modules.insert(file);
    }
  }
  return modules;
}

/// Keeps only the files that pass the test, unless none does.
void prefer(std::vector<fs::path>& files, const auto& test) {
  if (std::ranges::any_of(files, test))
    std::erase_if(files, [&](const fs::path& file) { return !test(file); });
}

fs::path choose_main(const fs::path& folder, std::vector<fs::path> files,
                     std::string_view bot_name) {
  prefer(files, [](const fs::path& file) {
    return to_lower(file.string()).find("test") == std::string::npos;
  });
  prefer(files, [](const fs::path& file) { return !file.has_parent_path(); });
  for (const std::string& stem : {std::string{"main"}, to_lower(bot_name), std::string{"bot"}}) {
    prefer(files, [&](const fs::path& file) { return to_lower(file.stem().string()) == stem; });
  }
  prefer(files, [&](const fs::path& file) { return has_main_mark(folder / file); });
  constexpr std::size_t most_compared = 20;
  if (files.size() > 1 && files.size() <= most_compared) {
    const std::set<fs::path> modules = modules_among(folder, files);
    prefer(files, [&](const fs::path& file) { return !modules.contains(file); });
  }
  if (files.size() == 1) return files.front();
  if (files.empty()) {
    throw InputError{
        "it has no program in a known language, no file 'run', and no 'bot.ini' with a command"};
  }
  throw InputError{
      fmt::format("its main file could be {} or {}; call it main, or give a command in 'bot.ini'",
                  quote(files[0].string()), quote(files[1].string()))};
}

struct JavaClass {
  std::string name;
  std::string package;  // with a dot at its end
};

/// The public class, or else the last one that starts before `main`.
JavaClass main_class_in(const fs::path& file) {
  const std::string text = read_file(file);
  JavaClass found{file.stem()};
  for (const std::string_view line : split(text, "\n")) {
    const std::vector<std::string_view> words = split(line, " \t{;<(");
    if (words.size() < 2 || line.starts_with("//") || line.starts_with('*')) continue;
    if (words[0] == "package") found.package = std::string{words[1]} + '.';
    const auto keyword = std::find(words.begin(), words.end() - 1, "class");
    if (keyword != words.end() - 1 && std::find(words.begin(), keyword, "static") == keyword) {
      found.name = keyword[1];
      if (std::find(words.begin(), keyword, "public") != keyword) break;
    }
    if (std::ranges::count(words, "main") > 0) break;
  }
  return found;
}

Recipe recipe_in_language(const fs::path& folder, fs::path main, const Language& language) {
  JavaClass java;
  if (language.start.find("{class}") != std::string_view::npos) {
    // A file is often handed in under its author's name, but Java wants that of its class.
    java = main_class_in(folder / main);
    const fs::path wanted = main.parent_path() / fs::path{java.name + ".java"}.filename();
    if (!fs::exists(folder / wanted))
      fs::rename(folder / std::exchange(main, wanted), folder / wanted);
  }
  std::string sources = as_argument(main);
  for (const fs::path& file : files_in(folder)) {
    if (file == main || language_of(file) != &language || has_main_mark(folder / file)) continue;
    sources += ' ' + as_argument(file);
  }
  const auto fill = [&](std::string_view pattern) {
    return fmt::format(fmt::runtime(pattern), fmt::arg("main", as_argument(main)),
                       fmt::arg("sources", sources),
                       fmt::arg("class", process::shell_quote(java.package + java.name)));
  };
  return {fill(language.build), fill(language.start)};
}

Recipe recipe_for_sources(const fs::path& folder, std::string_view bot_name) {
  std::vector<fs::path> files = files_in(folder);
  std::erase_if(files, [](const fs::path& file) { return language_of(file) == nullptr; });
  return recipe_for_file(folder, choose_main(folder, files, bot_name));
}

bool has_file(const fs::path& folder, const char* name) {
  return fs::is_regular_file(fs::symlink_status(folder / name));
}

}  // namespace

bool is_source_saved_as_text(const fs::path& file) {
  return to_lower(file.extension().string()) == ".txt" && language_of(file.stem()) != nullptr;
}

Recipe recipe_for_file(const fs::path& folder, const fs::path& file) {
  if (const Language* language = language_of(file))
    return recipe_in_language(folder, file, *language);
  if (access((folder / file).c_str(), X_OK) == 0) return {"", as_argument(file)};
  // Uploads lose the run bit.
  const std::string text = read_file(folder / file);
  const std::string_view first_line = trim(std::string_view{text}.substr(0, text.find('\n')));
  if (first_line.starts_with("#!"))
    return {"", fmt::format("{} {}", first_line.substr(2), as_argument(file))};
  if (file == "run") return {"", "sh " + as_argument(file)};
  std::string known;
  for (const Language& language : entry_languages) known += language.extensions;
  throw InputError{fmt::format("it is not executable, and does not end in {}or .zip", known)};
}

Recipe recipe_for_folder(const fs::path& folder, std::string_view bot_name) {
  if (has_file(folder, "run")) return recipe_for_file(folder, "run");
  if (has_file(folder, "Cargo.toml"))
    return {"cargo install --offline --quiet --path . --root built --target-dir .target"};
  if (has_file(folder, "Makefile") || has_file(folder, "makefile")) return {"make --always-make"};
  return recipe_for_sources(folder, bot_name);
}

std::string command_after_build(const fs::path& folder, std::string_view bot_name,
                                fs::file_time_type start) {
  std::vector<fs::path> made = files_in(folder);
  std::erase_if(made, [&](const fs::path& file) {
    return fs::last_write_time(folder / file) < start || access((folder / file).c_str(), X_OK) != 0;
  });
  if (!made.empty()) return as_argument(choose_main(folder, made, bot_name));
  const Recipe recipe = recipe_for_sources(folder, bot_name);
  return recipe.build.empty() ? recipe.start
                              : fmt::format("{} && exec {}", recipe.build, recipe.start);
}

}  // namespace ghost::sim
