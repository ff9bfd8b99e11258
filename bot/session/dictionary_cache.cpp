#include "bot/session/dictionary_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "common/net/crypto.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::bot {
namespace {

namespace fs = std::filesystem;

/// The extension names the format, so that files of a later format can share the folder.
constexpr std::string_view cache_extension = ".words-v1";

fs::path folder_in_environment(const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return value == nullptr ? "" : value;
}

}  // namespace

std::optional<WordList> verify_dictionary(std::string_view text, std::string_view sha256,
                                          const Alphabet& alphabet) {
  return net::sha256(text) == sha256 ? WordList::from_text(text, alphabet) : std::nullopt;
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

void DictionaryCache::store(std::string_view sha256, const WordList& words) const {
  if (folder_.empty()) return;
  fs::create_directories(folder_);
  replace_file(file_for(sha256), words.text());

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
