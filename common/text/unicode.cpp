#include "common/text/unicode.hpp"

#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include "engine/text/strings.hpp"

namespace ghost {

std::string visible_form(std::string_view text) {
  const auto blank_to_space = [](utf8proc_int32_t character, void* /*data*/) {
    constexpr utf8proc_int32_t braille_blank = 0x2800;
    const bool is_blank =
        character == braille_blank || utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
    return is_blank ? ' ' : character;
  };
  const auto options =
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
  utf8proc_uint8_t* mapped = nullptr;
  const auto size =
      utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                          &mapped, options, blank_to_space, nullptr);
  const std::unique_ptr<void, decltype(&std::free)> owner{mapped, &std::free};
  if (size < 0) return {};
  const std::string_view form{reinterpret_cast<const char*>(mapped),
                              static_cast<std::size_t>(size)};
  return fmt::format("{}", fmt::join(split(form, " "), " "));
}

}  // namespace ghost
