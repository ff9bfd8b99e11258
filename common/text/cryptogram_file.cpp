#include "common/text/cryptogram_file.hpp"

#include <fmt/format.h>

#include "common/text/unicode.hpp"
#include "engine/cipher/solver.hpp"
#include "engine/text/strings.hpp"

namespace ghost {
namespace {

constexpr std::size_t max_whole_text_length = 1'000'000;

void require_utf8(const TextFile& file, std::string_view line) {
  if (!is_utf8(line)) throw file.error("is not UTF-8; save the file as UTF-8 text");
}

}  // namespace

std::optional<std::string_view> read_cryptogram(TextFile& file) {
  const auto line = file.next_filled_line();
  if (line && line->size() > cipher::max_ciphertext_length) {
    throw file.error(fmt::format("a ciphertext may have at most {} bytes; split this line",
                                 with_commas(cipher::max_ciphertext_length)));
  }
  if (line) require_utf8(file, *line);
  return line;
}

std::string_view read_whole_cryptogram(TextFile& file) {
  const std::string_view text = file.rest();
  if (text.size() > max_whole_text_length) {
    throw InputError{file.name(), fmt::format("a whole text may have at most {} bytes; give a part",
                                              with_commas(max_whole_text_length))};
  }
  while (const auto line = file.next_raw_line()) require_utf8(file, *line);
  return text;
}

}  // namespace ghost
