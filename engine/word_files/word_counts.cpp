#include "engine/word_files/word_counts.hpp"

#include <algorithm>

#include "engine/text/strings.hpp"

namespace ghost {
namespace {

constexpr std::string_view digits = "0123456789";

/// Whether `c` can only separate groups of digits. Bytes outside ASCII are no-break spaces.
bool only_ever_groups(char c) {
  return c == ' ' || c == '\'' || static_cast<unsigned char>(c) >= 0x80;
}

bool has_decimal(std::string_view count, char mark) {
  const std::size_t last = count.rfind(mark);
  if (last == std::string_view::npos) return false;
  const std::string_view after = count.substr(last + 1);
  const std::size_t group = std::min(after.find_first_not_of(digits), after.size());
  return group != 3 || count.starts_with('0') ||
         count.find_first_of("eE") != std::string_view::npos;
}

}  // namespace

bool is_count(std::string_view text) {
  return !text.empty() && digits.find(text.front()) != std::string_view::npos &&
         std::ranges::all_of(text, [](char c) {
           return only_ever_groups(c) ||
                  std::string_view{"0123456789.,eE+-"}.find(c) != std::string_view::npos;
         });
}

std::vector<double> read_counts(std::span<const std::string_view> column) {
  const auto is_decimal = [column](char mark) {
    return std::ranges::any_of(column, [mark](auto count) { return has_decimal(count, mark); });
  };
  const bool point_is_decimal = is_decimal('.');
  const bool comma_is_decimal = is_decimal(',');

  std::vector<double> counts;
  counts.reserve(column.size());
  for (const std::string_view count : column) {
    std::string plain{count};
    std::erase_if(plain, [&](char c) {
      return only_ever_groups(c) || (c == '.' && !point_is_decimal) ||
             (c == ',' && !comma_is_decimal);
    });
    std::ranges::replace(plain, ',', '.');
    counts.push_back(parse_number<double>(plain).value_or(0));
  }
  return counts;
}

}  // namespace ghost
