#include "common/text/spelling.hpp"

#include "common/text/unicode.hpp"

namespace ghost {

Alphabet parse_alphabet(std::string_view text) {
  return Alphabet{lower_case(text)};
}

std::optional<Sequence> spell(const Alphabet& alphabet, std::string_view text) {
  if (auto letters = alphabet.encode(text)) return letters;
  return alphabet.encode(lower_case(text));
}

Sequence spell_checked(const Alphabet& alphabet, std::string_view text) {
  const std::optional<Sequence> letters = spell(alphabet, text);
  return letters ? *letters : alphabet.encode_checked(text);
}

}  // namespace ghost
