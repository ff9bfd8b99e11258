#include "common/text/cryptogram_file.hpp"

#include <fmt/format.h>

#include "common/text/unicode.hpp"
#include "engine/cipher/solver.hpp"
#include "engine/text/strings.hpp"

namespace ghost {

std::optional<std::string_view> read_cryptogram(TextFile& file) {
  const auto line = file.next_filled_line();
  if (line && line->size() > cipher::max_ciphertext_length) {
    throw file.error(fmt::format("a ciphertext may have at most {} bytes; split this line",
                                 with_commas(cipher::max_ciphertext_length)));
  }
  if (line && !is_utf8(*line)) throw file.error("is not UTF-8; save the file as UTF-8 text");
  return line;
}

}  // namespace ghost
