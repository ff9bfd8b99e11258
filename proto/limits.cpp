#include "proto/limits.hpp"

#include <algorithm>

#include <boost/locale/utf.hpp>

#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"

namespace ghost::proto {
namespace {

/// Control characters, and the invisible ones that break or reorder the text around them.
bool is_control_character(boost::locale::utf::code_point c) {
  return c < 0x20 || (c >= 0x7f && c <= 0x9f) || c == 0x200b || c == 0x200e || c == 0x200f ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) || c == 0xfeff;
}

}  // namespace

bool is_safe_name(std::string_view name) {
  namespace utf = boost::locale::utf;
  if (name.empty() || name.size() > max_name_bytes || trim(name) != name) return false;
  for (const auto* rest = name.begin(); rest != name.end();) {
    const utf::code_point c = utf::utf_traits<char>::decode(rest, name.end());
    if (c == utf::illegal || c == utf::incomplete || is_control_character(c)) return false;
  }
  return true;
}

bool is_valid_name(std::string_view name) {
  return is_safe_name(name) && !visible_form(name).empty();
}

bool is_valid_token(std::string_view token) {
  return token.size() <= 256 &&
         std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; });
}

}  // namespace ghost::proto
