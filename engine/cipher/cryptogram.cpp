#include "engine/cipher/cryptogram.hpp"

#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cipher {

std::string words_of(std::string_view text) {
  const std::string lower = to_lower(text);
  std::string words;
  std::size_t gap_start = 0;
  for (std::size_t index = 0; index < lower.size(); ++index) {
    if (!is_letter(lower[index])) continue;
    const std::string_view gap = text.substr(gap_start, index - gap_start);
    if (!gap.empty() && !words.empty()) words += gap == "'" || gap == "’" ? '\'' : ' ';
    words += lower[index];
    gap_start = index + 1;
  }
  return words;
}

bool has_accents(std::string_view text) {
  // In UTF-8, these bytes start the letters from U+00C0 to U+027F, and the combining accents.
  return std::ranges::any_of(
      text, [](unsigned char byte) { return (byte >= 0xc3 && byte <= 0xc9) || byte == 0xcc; });
}

void apply_clue(PartialKey& key, std::string_view clue) {
  const std::string lower = to_lower(clue);
  const auto sides = split(lower, "=");
  if (sides.size() != 2 || sides[0].size() != sides[1].size() || !is_word(sides[0]) ||
      !is_word(sides[1])) {
    throw InputError{"the clue " + quote(clue) +
                     " should be cipher letters, '=' and as many plain letters, as in xqz=the"};
  }
  for (std::size_t index = 0; index < sides[0].size(); ++index) {
    if (key.fix(sides[0][index], sides[1][index])) continue;
    throw InputError{"the clue " + quote(clue) + " contradicts itself or an earlier one" +
                     (key.kind() == KeyKind::pairs ? ", as x=e also means e=x in a pair key" : "")};
  }
}

}  // namespace ghost::cipher
