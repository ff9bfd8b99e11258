// Makes text from a bot or a file safe to store and to show.
#pragma once

#include <string>
#include <string_view>

namespace ghost {

/// Printable, and at most `max_bytes` long. Text that was cut ends in "...".
std::string shown_text(std::string_view text, std::size_t max_bytes);
/// The same, but it keeps line breaks.
std::string shown_lines(std::string_view text, std::size_t max_bytes);

}  // namespace ghost
