#include "common/text/unicode.hpp"

#include <cstdlib>
#include <memory>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include "engine/text/strings.hpp"

namespace ghost {

namespace {

constexpr utf8proc_int32_t not_utf8 = Character::not_utf8;

/// Calls `visit(its bytes, its code point)` for each character, and for each byte that is
/// `not_utf8`.
void for_each_character(std::string_view text, const auto& visit) {
  while (!text.empty()) {
    const auto [code, bytes] = take_character(text);
    visit(bytes, code);
  }
}

bool has_character(std::string_view text, const auto& is_wanted) {
  bool found = false;
  for_each_character(text, [&](std::string_view /*bytes*/, utf8proc_int32_t character) {
    found = found || is_wanted(character);
  });
  return found;
}

bool is_unprintable(utf8proc_int32_t character) {
  return character == not_utf8 || utf8proc_category(character) == UTF8PROC_CATEGORY_CC;
}

/// A modifier letter may decompose to a mark, and an ignorable character may be dropped.
bool extends_run_of_marks(utf8proc_int32_t character) {
  const utf8proc_property_t& kind = *utf8proc_get_property(character);
  return kind.combining_class != 0 || kind.category == UTF8PROC_CATEGORY_MN ||
         kind.category == UTF8PROC_CATEGORY_LM || kind.ignorable != 0;
}

/// Ordering a run of combining marks takes quadratic time. Unicode's stream-safe format (UAX #15)
/// allows 30 in a row, which is more than any language needs.
bool is_stream_safe(std::string_view text) {
  constexpr std::size_t most_marks = 30;
  if (text.size() <= 2 * most_marks) return true;  // a mark takes at least two bytes
  std::size_t marks = 0;
  while (!text.empty() && marks <= most_marks) {
    marks = extends_run_of_marks(take_character(text).code) ? marks + 1 : 0;
  }
  return marks <= most_marks;
}

using CharacterMap = utf8proc_int32_t (*)(utf8proc_int32_t);

/// Nothing if `text` is not stream-safe UTF-8.
std::optional<std::string> normalise(std::string_view text, int options, CharacterMap map) {
  if (!is_stream_safe(text)) return std::nullopt;
  const auto call_map = [](utf8proc_int32_t character, void* data) {
    return (*static_cast<CharacterMap*>(data))(character);
  };
  utf8proc_uint8_t* mapped = nullptr;
  const auto size =
      utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                          &mapped, static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | options),
                          call_map, static_cast<void*>(&map));
  const std::unique_ptr<void, decltype(&std::free)> owner{mapped, &std::free};
  if (size < 0) return std::nullopt;
  return std::string(reinterpret_cast<const char*>(mapped), size);
}

}  // namespace

Character take_character(std::string_view& text) {
  utf8proc_int32_t code = not_utf8;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     std::ssize(text), &code);
  const Character character{code, text.substr(0, size > 0 ? size : 1)};
  text.remove_prefix(character.text.size());
  return character;
}

bool is_utf8(std::string_view text) {
  return !has_character(text, [](utf8proc_int32_t character) { return character == not_utf8; });
}

bool is_safe_to_show(std::string_view text) {
  return !has_character(text, [](utf8proc_int32_t c) {
    return is_unprintable(c) || c == 0x200b || c == 0x200e || c == 0x200f ||
           (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) || c == 0xfeff;
  });
}

std::string printable(std::string_view text) {
  std::string shown;
  for_each_character(text, [&](std::string_view bytes, utf8proc_int32_t character) {
    if (!is_unprintable(character)) {
      shown += bytes;
      return;
    }
    for (const unsigned char byte : bytes) shown += fmt::format("\\x{:02x}", byte);
  });
  return shown;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](std::string_view /*bytes*/, utf8proc_int32_t character) {
    width += utf8proc_charwidth(character);
  });
  return width;
}

std::string_view whole_characters(std::string_view text, std::size_t max_bytes) {
  std::size_t size = 0;
  std::size_t kept = 0;
  for_each_character(text, [&](std::string_view bytes, utf8proc_int32_t /*character*/) {
    size += bytes.size();
    if (size <= max_bytes) kept = size;
  });
  return text.substr(0, kept);
}

std::string visible_form(std::string_view text) {
  const auto blank_to_space = [](utf8proc_int32_t character) {
    constexpr utf8proc_int32_t braille_blank = 0x2800;
    const bool is_blank =
        character == braille_blank || utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
    return is_blank ? ' ' : character;
  };
  const std::string form =
      normalise(text, UTF8PROC_COMPAT | UTF8PROC_IGNORE, blank_to_space).value_or("");
  return fmt::format("{}", fmt::join(split(form, " "), " "));
}

std::string lower_case(std::string_view text) {
  return normalise(text, UTF8PROC_STABLE, utf8proc_tolower).value_or(std::string{text});
}

std::string upper_case(std::string_view text) {
  return normalise(text, UTF8PROC_STABLE, utf8proc_toupper).value_or(std::string{text});
}

}  // namespace ghost
