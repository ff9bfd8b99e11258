#include "engine/word_files/word_form.hpp"

#include "engine/text/strings.hpp"

namespace ghost {

Spelling spell_plainly(const Alphabet& alphabet, std::string_view entry) {
  const std::string lower = to_lower(entry);
  if (const auto letters = alphabet.encode(lower)) {
    const auto capitals = std::ranges::count_if(entry, is_capital);
    return {form_of_word(capitals, capitals < letters->size()), *letters};
  }
  if (std::ranges::any_of(entry, [](unsigned char byte) { return byte >= 0x80; })) {
    return {WordForm::other_letters};
  }
  if (!std::ranges::all_of(lower, [](char c) { return c >= 'a' && c <= 'z'; })) {
    return {WordForm::punctuated};
  }
  return {entry.size() > max_word_length ? WordForm::too_long : WordForm::other_letters};
}

}  // namespace ghost
