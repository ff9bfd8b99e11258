#include "bot/session/dictionary_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "common/net/crypto.hpp"
#include "common/text/output_file.hpp"
#include "common/text/spelling.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::bot {
namespace {

namespace fs = std::filesystem;

/// The extension names the format, so that files of a later format can share the folder.
constexpr std::string_view cache_extension = ".words-v1";

/// Each folder that is missing gets mode 0700, as the XDG Base Directory Specification asks.
void create_private_folder(const fs::path& folder) {
  fs::path part;
  for (const fs::path& name : folder) {
    part /= name;
    if (fs::create_directory(part)) fs::permissions(part, fs::perms::owner_all);
  }
}

/// Empty unless it is absolute, as that specification demands.
fs::path folder_in_environment(const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return value != nullptr && *value == '/' ? value : "";
}

std::optional<WordList> read_loose_list(std::string_view text, const Alphabet& alphabet) {
  // Repeats take memory until the list is sorted.
  constexpr std::ptrdiff_t max_lines = 16'000'000;
  if (std::ranges::count(text, '\n') > max_lines) {
    throw InputError{"it has more than " + with_commas(max_lines) + " lines"};
  }
  // Among words in lower case, an entry with capitals is a name, which no play can spell.
  const std::string_view sample = whole_characters(text, std::size_t{4} << 20);
  const bool is_all_capitals = upper_case(sample) == sample;
  WordList::Builder builder{text.size(), alphabet};
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const auto word = is_all_capitals ? spell(alphabet, trim(line)) : alphabet.encode(trim(line));
    if (word && !word->empty()) builder.add(word->view());
  }
  WordList words = std::move(builder).finish();
  return words.empty() ? std::nullopt : std::optional{std::move(words)};
}

}  // namespace

std::optional<WordList> verify_dictionary(std::string_view text, std::string_view sha256,
                                          const Alphabet& alphabet) {
  if (net::sha256(text) != sha256) return std::nullopt;
  if (auto words = WordList::from_text(text, alphabet)) return words;
  return read_loose_list(text, alphabet);
}

fs::path DictionaryCache::default_folder() {
  if (const auto cache = folder_in_environment("XDG_CACHE_HOME"); !cache.empty()) {
    return cache / "ghost";
  }
  const fs::path home = folder_in_environment("HOME");
  return home.empty() ? home : home / ".cache/ghost";
}

std::optional<WordList> DictionaryCache::load(std::string_view sha256,
                                              const Alphabet& alphabet) const {
  if (folder_.empty()) return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(file_for(sha256), fs::file_time_type::clock::now(), ignored);
  try {
    return verify_dictionary(read_file(file_for(sha256)), sha256, alphabet);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void DictionaryCache::store(std::string_view sha256, std::string_view text) const {
  if (folder_.empty()) return;
  create_private_folder(folder_);
  replace_file(file_for(sha256), text);

  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder_}) {
    if (entry.path().extension() == cache_extension)
      files.emplace_back(entry.last_write_time(), entry);
  }
  std::ranges::sort(files, std::greater{});
  for (; files.size() > max_files; files.pop_back()) fs::remove(files.back().second);
}

fs::path DictionaryCache::file_for(std::string_view sha256) const {
  return folder_ / net::to_hex(sha256).append(cache_extension);
}

}  // namespace ghost::bot
