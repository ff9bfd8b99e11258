#include "common/net/code_version.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

#include "common/net/crypto.hpp"
#include "engine/text/strings.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::net {
namespace {

using std::filesystem::path;

bool is_code(const path& file) {
  constexpr std::string_view extensions =
      ".c .cc .class .cpp .cs .cxx .exe .go .h .hpp .hs .jar .java .js .kt .lua .mjs .php .pl .pm "
      ".py .r .rb .rs .sh .ts .zip ";
  std::error_code unreadable;
  if (!is_regular_file(file, unreadable) || file_size(file, unreadable) > max_input_bytes)
    return false;
  const std::string extension = to_lower(file.extension().string());
  if (!extension.empty() && extensions.find(extension + ' ') != std::string_view::npos) return true;
  std::string start(4, ' ');
  std::ifstream{file}.read(start.data(), std::ssize(start));
  return start.starts_with("#!") || start == "\177ELF" ||
         std::set<path>{"run", "bot.ini", "Makefile", "Cargo.toml"}.contains(file.filename());
}

void add_with_modules(const path& file, std::set<path>& code) {
  if (!is_code(file) || !code.insert(canonical(file)).second || !file.has_extension()) return;
  const std::string text = read_file(file);
  const std::vector<std::string_view> words = source_words(text);
  std::error_code unreadable;
  for (const path& other :
       std::filesystem::directory_iterator{canonical(file).parent_path(), unreadable}) {
    if (other.extension() != file.extension()) continue;
    if (std::ranges::count(words, other.stem().string()) > 0) add_with_modules(other, code);
  }
}

void add_folder(const path& folder, std::set<path>& code) {
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator{folder, unreadable}) {
    if (entry.is_symlink() || entry.path().filename().string().starts_with('.')) continue;
    if (entry.is_directory()) add_folder(entry, code);
    if (is_code(entry)) code.insert(canonical(entry.path()));
  }
}

}  // namespace

std::string code_version(std::span<const std::string> paths) {
  std::set<path> code;
  for (const path named : paths) (is_directory(named) ? add_folder : add_with_modules)(named, code);
  return version_of_files(code);
}

std::string version_of_files(const std::set<path>& code) {
  std::multiset<std::string> hashes;
  for (const path& file : code) hashes.insert(sha256(read_file(file)));
  std::string all;
  for (const std::string& hash : hashes) all += hash;
  return code.empty() ? "" : to_hex(sha256(all)).substr(0, 8);
}

std::vector<std::string_view> source_words(std::string_view text) {
  return split(text, " \t\r\n\"'(),;./");
}

}  // namespace ghost::net
