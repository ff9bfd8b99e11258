// Text as it is written in a URL, with no space, comma or byte outside ASCII.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "engine/text/strings.hpp"

namespace ghost {

inline std::string percent_encoded(std::string_view text) {
  constexpr std::string_view unreserved = "-._~0123456789abcdefghijklmnopqrstuvwxyz";
  std::string encoded;
  for (const char byte : text) {
    encoded += unreserved.find(to_lower(byte)) != std::string_view::npos
                   ? std::string{byte}
                   : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return encoded;
}

/// A '%' that two hexadecimal digits do not follow stays as it is.
inline std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (; !text.empty(); text.remove_prefix(1)) {
    unsigned char byte = text.front();
    if (unsigned char coded = 0;
        byte == '%' && text.size() > 2 &&
        std::from_chars(&text[1], &text[2] + 1, coded, 16).ptr == &text[2] + 1) {
      byte = coded;
      text.remove_prefix(2);
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

}  // namespace ghost
