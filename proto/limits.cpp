#include "proto/limits.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"

namespace ghost::proto {

bool is_safe_name(std::string_view name) {
  return !name.empty() && name.size() <= max_name_bytes && trim(name) == name &&
         is_safe_to_show(name);
}

bool is_valid_name(std::string_view name) {
  return is_safe_name(name) && !visible_form(name).empty();
}

bool is_valid_token(std::string_view token) {
  return token.size() <= 256 &&
         std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; });
}

}  // namespace ghost::proto
