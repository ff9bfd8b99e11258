// Small operations on ASCII text.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ghost {

constexpr bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr bool is_capital(char c) {
  return c >= 'A' && c <= 'Z';
}

constexpr char to_lower(char c) {
  return is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr char to_upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

/// Often found in text copied from a web page. It counts as a space.
inline constexpr std::string_view no_break_space = "\xc2\xa0";

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_space(text.front()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
std::string with_plain_spaces(std::string_view text);

/// The trimmed pieces between any of `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Untrusted text for a message: in quotes, printable, and truncated if long.
std::string quote(std::string_view text);

/// As in "63,072".
std::string with_commas(std::uint64_t number);

/// The number that is the whole of `text`.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return number;
}

}  // namespace ghost
