#include "engine/cipher/cryptogram.hpp"

#include <set>

#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

/// What `words_of` makes of the characters between two letters.
char joint_for(std::string_view gap) {
  if (gap == "'" || gap == "’") return '\'';
  const std::string_view mark = trim(gap);
  const bool is_hyphen = mark == "-" || mark == "\u2010" || mark == "\u00ad";
  const bool ends_line = gap.find_first_of("\r\n") != std::string_view::npos;
  return is_hyphen && gap.starts_with(mark) && ends_line ? line_break : ' ';
}

}  // namespace

std::string words_of(std::string_view text) {
  const std::string lower = to_lower(text);
  std::string words;
  std::size_t gap_start = 0;
  for (std::size_t index = 0; index < lower.size(); ++index) {
    if (!is_letter(lower[index])) continue;
    const std::string_view gap = text.substr(gap_start, index - gap_start);
    if (!gap.empty() && !words.empty()) words += joint_for(gap);
    words += lower[index];
    gap_start = index + 1;
  }
  return words;
}

std::string joined(std::string_view words) {
  std::string text{words};
  std::erase(text, line_break);
  return text;
}

bool lacks_word_breaks(std::string_view words) {
  const auto groups = split(words, " ");
  if (groups.empty()) return false;
  if (words.size() / groups.size() >= (groups.size() == 1 ? 10 : 15)) return true;
  // Groups of five are the custom, so fewer of them are enough. The last group may be short.
  const std::size_t size = groups.front().size();
  return groups.size() >= (size == 5 ? 4 : 10) && groups.back().size() <= size &&
         std::all_of(groups.begin(), groups.end() - 1,
                     [size](std::string_view group) { return group.size() == size; });
}

bool surely_lacks_word_breaks(std::string_view words) {
  return words.size() > 30 && lacks_word_breaks(words);
}

int most_unlisted(std::string_view words) {
  if (words.empty() || surely_lacks_word_breaks(words)) return 0;
  const auto all = split(words, " ");
  return static_cast<int>(std::set(all.begin(), all.end()).size()) - 1;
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
