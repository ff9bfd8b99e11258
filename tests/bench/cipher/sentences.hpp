// English sentences to make cryptograms of.
#pragma once

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "engine/cipher/cryptogram.hpp"
#include "engine/text/strings.hpp"
#include "engine/text/text_file.hpp"
#include "engine/words/word_list.hpp"

namespace ghost::bench {

/// Debian's `fortunes`, as one text.
inline std::string read_fortunes() {
  const std::filesystem::path folder = "/usr/share/games/fortunes";
  if (!exists(folder)) {
    throw InputError{folder.string(), "is missing; install the package fortunes"};
  }
  std::set<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator{folder}) {
    if (entry.is_regular_file() && !entry.path().has_extension()) paths.insert(entry.path());
  }
  std::string text;
  for (const std::string& path : paths) text += read_file(path) + "%\n";
  return text;
}

/// The words of each distinct sentence of 60 to 80 characters that has only words of `dictionary`.
inline std::vector<std::string> sentences_in(std::string_view text, const WordList& dictionary) {
  std::set<std::string> sentences;
  for (const std::string_view piece : split(text, ".!?%")) {
    std::size_t length = 0;  // with single spaces, and the closing mark
    for (const std::string_view word : split(piece, " \t\n")) length += word.size() + 1;
    if (length < 60 || length > 80 || !is_capital(piece.front())) continue;
    const bool is_prose = std::ranges::all_of(piece, [](char c) {
      return cipher::is_letter(to_lower(c)) || is_space(c) || c == ',' || c == ';' || c == ':';
    });
    const auto is_listed = [&](std::string_view word) { return dictionary.find(word).has_value(); };
    const std::string words = cipher::words_of(piece);
    if (is_prose && std::ranges::all_of(split(words, " "), is_listed)) sentences.insert(words);
  }
  return {sentences.begin(), sentences.end()};
}

}  // namespace ghost::bench
