// Passages of English prose, laid out in the ways that people paste them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/cipher/cryptogram.hpp"
#include "engine/cipher/lexicon.hpp"
#include "engine/random.hpp"
#include "engine/text/strings.hpp"

namespace ghost::bench {

/// Wraps at a random width. At random it also indents, leaves blank lines, ends lines with CRLF,
/// breaks words with hyphens, curls apostrophes and writes in capitals.
inline std::string lay_out(const std::vector<std::string_view>& tokens, Random& random) {
  const std::size_t width = 30 + random.below(50U);
  const std::string newline = random.chance(0.5) ? "\r\n" : "\n";
  const std::string line_end =
      newline + (random.chance(0.2) ? newline : "") + std::string(random.below(5U), ' ');
  const bool hyphenates = random.chance(0.5);
  const std::string apostrophe = random.chance(0.5) ? "’" : "'";

  std::string text;
  std::size_t column = 0;
  for (const std::string_view token : tokens) {
    const bool is_full = column + token.size() > width;
    const bool is_broken = is_full && hyphenates && token.size() >= 6 && cipher::is_word(token);
    if (!text.empty()) text += is_full && !is_broken ? line_end : " ";
    column = (is_full ? 0 : column) + token.size() + 1;
    for (std::size_t index = 0; index < token.size(); ++index) {
      if (is_broken && index == token.size() / 2) text += "-" + line_end;
      text += token[index] == '\'' ? apostrophe : std::string{token[index]};
    }
  }
  return (random.chance(0.2) ? to_upper(text) : text) + newline;
}

struct Passage {
  std::string text;
  double unlisted_percent = 0;  // of its words, counting repeats
};

/// `size` words from a random place in `tokens`, which are a text's pieces between spaces.
inline Passage random_passage(const std::vector<std::string_view>& tokens, std::size_t size,
                              const cipher::Lexicon& lexicon, Random& random) {
  std::vector<std::string_view> chosen;
  double words = 0;
  double unlisted = 0;
  for (std::size_t index = random.below(tokens.size()); chosen.size() < size; ++index) {
    const std::string_view token = tokens[index % tokens.size()];
    const std::string its_words = cipher::words_of(token);
    if (!its_words.empty()) chosen.push_back(token);
    for (const std::string_view word : split(its_words, " ")) {
      ++words;
      if (!lexicon.contains(word)) ++unlisted;
    }
  }
  return {lay_out(chosen, random), 100 * unlisted / words};
}

}  // namespace ghost::bench
