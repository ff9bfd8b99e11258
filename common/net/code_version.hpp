// The version that a bot's code gives it.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ghost::net {

/// Eight hexadecimal digits that change with the code among `paths`: files, the files in folders,
/// and the modules beside a script that it names. Data files do not count, as a bot that learns
/// changes those. Empty if there is no code. The connector gives the same result.
std::string code_version(std::span<const std::string> paths);
/// The same for just these files.
std::string version_of_files(const std::set<std::filesystem::path>& code);

/// The words of a source text, among which are the names of the modules that it imports.
std::vector<std::string_view> source_words(std::string_view text);

}  // namespace ghost::net
