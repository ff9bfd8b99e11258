// Works out how to build and start the program in a folder.
#pragma once

#include <filesystem>
#include <string>

namespace ghost::sim {

/// Shell commands for the program's folder.
struct Recipe {
  std::string build;  // empty if it needs none
  std::string start;  // empty if only the build can tell
};

/// As in ann.py.txt, which Notepad makes of ann.py.
bool is_source_saved_as_text(const std::filesystem::path& file);

/// The rest throw InputError. This one is for a program that is one file, in `folder`.
Recipe recipe_for_file(const std::filesystem::path& folder, const std::filesystem::path& file);
/// By its file `run`, its Makefile or Cargo.toml, or its main file.
Recipe recipe_for_folder(const std::filesystem::path& folder, std::string_view bot_name);
/// Starts the program that a build has made since `start`, or else the folder's main script.
std::string command_after_build(const std::filesystem::path& folder, std::string_view bot_name,
                                std::filesystem::file_time_type start);

}  // namespace ghost::sim
