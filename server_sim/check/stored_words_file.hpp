// A stored dictionary as a temporary file, for a bot that must read its own words.
#pragma once

#include <string>

#include "engine/words/word_list.hpp"

namespace ghost::sim {

/// Only this user can read the file, which goes away with the object.
class StoredWordsFile {
 public:
  /// Throws std::runtime_error.
  explicit StoredWordsFile(const WordList& words);
  StoredWordsFile(const StoredWordsFile&) = delete;
  StoredWordsFile& operator=(const StoredWordsFile&) = delete;
  ~StoredWordsFile();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace ghost::sim
