#include "engine/words/word_file.hpp"

#include <fmt/core.h>

#include "engine/words/letters.hpp"

namespace ghost {

WordFile read_word_file(TextFile file, Names /*names*/) {
  std::vector<std::string_view> words;
  std::size_t skipped = 0;
  while (const auto line = file.next_filled_line()) {
    if (is_spellable(*line)) {
      words.push_back(*line);
    } else {
      ++skipped;
    }
  }
  if (words.empty()) throw InputError{file.name(), "has no usable word"};
  WordList list{std::move(words)};
  auto summary = fmt::format("{}: read {} words, skipped {}", file.name(), list.size(), skipped);
  return {std::move(list), std::move(summary)};
}

}  // namespace ghost
