// A disk cache of the dictionaries downloaded from servers, keyed by their hashes.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "engine/words/word_list.hpp"

namespace ghost::bot {

/// The list in `text`, if the text has that SHA-256. Its lines may be in any order. Those that are
/// no word of the alphabet are skipped, unless that leaves none.
std::optional<WordList> verify_dictionary(std::string_view text, std::string_view sha256,
                                          const Alphabet& alphabet);

/// Several bots may share one folder. Files are checked whenever they are read.
class DictionaryCache {
 public:
  static constexpr std::size_t max_files = 8;

  /// An empty path caches nothing.
  explicit DictionaryCache(std::filesystem::path folder) : folder_{std::move(folder)} {}

  /// Under $XDG_CACHE_HOME or ~/.cache.
  static std::filesystem::path default_folder();

  std::optional<WordList> load(std::string_view sha256, const Alphabet& alphabet) const;
  /// Also deletes the least recently used files over the limit. Throws std::system_error.
  void store(std::string_view sha256, std::string_view text) const;

 private:
  std::filesystem::path file_for(std::string_view sha256) const;

  std::filesystem::path folder_;
};

}  // namespace ghost::bot
