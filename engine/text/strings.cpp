#include "engine/text/strings.hpp"

#include <algorithm>

#include <fmt/format.h>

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

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    plain += c;
    if (!plain.ends_with(no_break_space)) continue;
    plain.resize(plain.size() - no_break_space.size());
    plain += ' ';
  }
  return plain;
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

std::string quote(std::string_view text) {
  constexpr std::size_t most_characters = 70;
  const std::string start =
      fmt::format("{:.{}}", text.substr(0, 4 * most_characters), most_characters);
  // fmt escapes what is not printable, and adds double quotes.
  const std::string escaped = fmt::format("{:?}", start);
  return fmt::format("'{}{}'", escaped.substr(1, escaped.size() - 2),
                     start.size() < text.size() ? "..." : "");
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (auto position = std::ssize(digits) - 3; position > 0; position -= 3) {
    digits.insert(position, 1, ',');
  }
  return digits;
}

}  // namespace ghost
