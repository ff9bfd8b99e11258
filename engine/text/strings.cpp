#include "engine/text/strings.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

namespace ghost {
namespace {

/// The bytes of the UTF-8 character that `text` starts with, or 0 if it starts with none.
std::size_t character_size(std::string_view text) {
  if (text.empty()) return 0;
  const std::size_t size = std::countl_one(static_cast<unsigned char>(text.front()));
  if (size == 0) return 1;
  const std::string_view bytes = text.substr(0, size);
  const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
  if (bytes.size() < size || !std::ranges::all_of(bytes.substr(1), continues)) return 0;
  // What these ranges leave out is an overlong form, a surrogate, or past the last character.
  const auto is_within = [bytes](const char* from, const char* to) {
    return bytes >= from && bytes < to;
  };
  const bool is_valid = is_within("\xc2", "\xe0") || is_within("\xe0\xa0", "\xed\xa0") ||
                        is_within("\xee", "\xf0") || is_within("\xf0\x90", "\xf4\x90");
  return is_valid ? size : 0;
}

}  // namespace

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

bool is_utf8(std::string_view text) {
  while (const std::size_t size = character_size(text)) text.remove_prefix(size);
  return text.empty();
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, character_size(text));
    const bool is_control = character < " " || (character >= "\x7f" && character < "\xc2\xa0");
    if (is_control) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else {
      shown += character;
    }
    text.remove_prefix(is_control ? 1 : character.size());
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
