#include "engine/text/strings.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace ghost {

std::string to_lower(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string to_upper(std::string_view text) {
  std::string upper{text};
  for (char& c : upper) c = to_upper(c);
  return upper;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    const std::string_view piece = trim(text.substr(start, end - start));
    if (!piece.empty()) pieces.push_back(piece);
    start = end + 1;
  }
  return pieces;
}

std::string printable(std::string_view text) {
  std::string shown;
  unsigned char previous = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_character = previous > 0xc2 || (previous >= 0x80 && previous < 0xc0);
    const bool is_c1_control = byte >= 0x80 && byte < 0xa0 && !continues_character;
    const bool is_control = byte < ' ' || byte == 0x7f || is_c1_control;
    if (is_control) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += c;
    }
    previous = is_control ? 0 : byte;
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 70;
  return fmt::format("'{}{}'", printable(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (auto position = std::ssize(digits) - 3; position > 0; position -= 3) {
    digits.insert(position, 1, ',');
  }
  return digits;
}

}  // namespace ghost
