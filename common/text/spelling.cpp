#include "common/text/spelling.hpp"

#include <span>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include "common/text/unicode.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost {
namespace {

bool is_letter_or_mark(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME;
}

/// The marks of other blocks, such as the vowels of Hindi, are letters in their own right.
bool is_accent(utf8proc_int32_t code) {
  const bool is_hebrew_point = code >= 0x591 && code <= 0x5c7 && is_letter_or_mark(code);
  return (code >= 0x300 && code <= 0x36f) || is_hebrew_point;
}

/// Unicode does not decompose these. The last five are the final forms of Hebrew.
constexpr std::array<std::pair<utf8proc_int32_t, std::string_view>, 14> joined_letters{
    {{U'æ', "ae"},
     {U'œ', "oe"},
     {U'ĳ', "ij"},
     {U'ø', "o"},
     {U'ł', "l"},
     {U'đ', "d"},
     {U'ħ', "h"},
     {U'ŧ', "t"},
     {U'ı', "i"},
     {0x5da, "\u05db"},
     {0x5dd, "\u05de"},
     {0x5df, "\u05e0"},
     {0x5e3, "\u05e4"},
     {0x5e5, "\u05e6"}}};

void append_base_letters(std::string& text, utf8proc_int32_t letter) {
  // Case folding is what turns ß into ss, and ligatures into their letters.
  constexpr auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
  std::array<utf8proc_int32_t, 8> parts{};
  const auto count = utf8proc_decompose_char(letter, parts.data(), parts.size(), options, nullptr);
  for (const utf8proc_int32_t part :
       std::span{parts}.first(std::clamp<std::ptrdiff_t>(count, 0, parts.size()))) {
    const auto* const joined =
        std::ranges::find(joined_letters, part, [](const auto& row) { return row.first; });
    if (joined != joined_letters.end()) {
      text += joined->second;
    } else if (!is_accent(part)) {
      std::array<utf8proc_uint8_t, 4> bytes{};
      text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(part, bytes.data()));
    }
  }
}

/// Unicode's own mapping does not know the language, or a letter's place in its word.
std::string in_lower_case(const Alphabet& alphabet, std::string_view text) {
  std::string written{text};
  if (alphabet.has_dotless_i()) {
    boost::replace_all(written, "I\u0307", "i");
    boost::replace_all(written, "I\u0302", "i");
    boost::replace_all(written, "I", "ı");
  }
  constexpr std::string_view sigma = "Σ";
  if (written.size() > sigma.size() && written.ends_with(sigma) && alphabet.encode("ς")) {
    boost::replace_last(written, sigma, "ς");
  }
  return lower_case(written);
}

std::string fold(const Alphabet& alphabet, std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    const Character character = take_character(text);
    const bool is_lone_accent = folded.empty() && is_accent(character.code);
    if (alphabet.encode(character.text) || !is_letter_or_mark(character.code) || is_lone_accent) {
      folded += character.text;
    } else {
      append_base_letters(folded, character.code);
    }
  }
  return folded;
}

WordForm case_of(std::string_view word) {
  int capitals = 0;
  bool has_lower_case = false;
  while (!word.empty()) {
    const utf8proc_int32_t code = take_character(word).code;
    if (utf8proc_tolower(code) != code) ++capitals;
    // Words in capitals often keep their ß.
    has_lower_case |= code != U'ß' && utf8proc_category(code) == UTF8PROC_CATEGORY_LL;
  }
  return form_of_word(capitals, has_lower_case);
}

WordForm why_no_word(const Alphabet& alphabet, std::string_view entry) {
  const std::string folded = fold(alphabet, in_lower_case(alphabet, entry));
  WordForm reason = WordForm::too_long;
  for (std::string_view rest = folded; !rest.empty();) {
    const Character character = take_character(rest);
    if (character.code == Character::not_utf8) return WordForm::not_utf8;
    if (alphabet.encode(character.text)) continue;
    reason = std::max(
        reason, is_letter_or_mark(character.code) ? WordForm::other_letters : WordForm::punctuated);
  }
  return reason;
}

}  // namespace

Alphabet parse_alphabet(std::string_view text) {
  std::string name = lower_case(trim(text));
  if (name == Alphabet{}.name()) return {};
  for (std::string_view rest = name; !rest.empty();) {
    const Character character = take_character(rest);
    if (is_letter_or_mark(character.code)) continue;
    if (utf8proc_category(character.code) == UTF8PROC_CATEGORY_ND) continue;
    throw InputError{fmt::format(
        "{} is not a letter or a digit; give one of the codes {}, or all the letters one after "
        "another",
        quote(character.text), fmt::join(Alphabet::codes(), " "))};
  }
  return Alphabet{name};
}

std::optional<Sequence> spell(const Alphabet& alphabet, std::string_view text) {
  if (auto letters = alphabet.encode(text)) return letters;
  const std::string lower = in_lower_case(alphabet, text);
  if (auto letters = alphabet.encode(lower)) return letters;
  return alphabet.folds() ? alphabet.encode(fold(alphabet, lower)) : std::nullopt;
}

Sequence spell_checked(const Alphabet& alphabet, std::string_view text) {
  const std::optional<Sequence> letters = spell(alphabet, text);
  return letters ? *letters : alphabet.encode_checked(text);
}

Spelling spell_entry(const Alphabet& alphabet, std::string_view entry) {
  const Spelling plain = spell_plainly(alphabet, entry);
  if (plain.is_word() && !alphabet.has_dotless_i()) return plain;
  if (plain.form == WordForm::other_letters && !is_utf8(entry)) return {WordForm::not_utf8};
  if (!alphabet.folds()) return plain;
  const std::optional<Sequence> letters = spell(alphabet, entry);
  return letters ? Spelling{case_of(entry), *letters} : Spelling{why_no_word(alphabet, entry)};
}

}  // namespace ghost
