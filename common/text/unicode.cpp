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

using CharacterMap = utf8proc_int32_t (*)(utf8proc_int32_t);

/// Nothing if `text` is not UTF-8.
std::optional<std::string> normalise(std::string_view text, int options, CharacterMap map) {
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
