// Reads a column of counts in any country's number format.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace ghost {

/// Whether `text` is a number that is not negative, with any marks between its groups of digits.
bool is_count(std::string_view text);

/// "1.200" alone could be either number, so the whole column decides: a point or a comma groups
/// thousands if it always stands before exactly three digits. What is then no number counts as 0.
std::vector<double> read_counts(std::span<const std::string_view> column);

}  // namespace ghost
