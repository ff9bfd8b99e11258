// A word as both contest formats write it.
#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

#include "engine/text/strings.hpp"
#include "engine/text/text_file.hpp"
#include "engine/words/letters.hpp"

namespace ghost {

/// `text`, from the line last read, in lower case. Throws InputError unless it is in a-z.
inline std::string contest_word(const TextFile& file, std::string_view text,
                                std::string_view expected) {
  std::string word = to_lower(text);
  if (is_a_to_z(word)) return word;
  throw file.error(fmt::format("expected {}, of at most {} letters a-z, but found {}", expected,
                               max_word_length, quote(text)));
}

}  // namespace ghost
