#include "server_sim/check/stored_words_file.hpp"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <unistd.h>

namespace ghost::sim {

StoredWordsFile::StoredWordsFile(const WordList& words)
    : path_{std::filesystem::temp_directory_path() / "ghost-words-XXXXXX"} {
  const int descriptor = mkstemp(path_.data());
  if (descriptor < 0) throw std::system_error{errno, std::generic_category(), path_};
  close(descriptor);
  std::ofstream file{path_, std::ios::binary};
  if (file << words.text() << std::flush) return;
  unlink(path_.c_str());
  throw std::runtime_error{path_ + ": the match's words cannot be written here"};
}

StoredWordsFile::~StoredWordsFile() {
  unlink(path_.c_str());
}

}  // namespace ghost::sim
