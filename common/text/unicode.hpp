// All that the programs need to know of Unicode, from utf8proc.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ghost {

struct Character {
  static constexpr std::int32_t not_utf8 = -1;

  std::int32_t code;
  std::string_view text;
};

/// Takes the first character off `text`, or one byte if that is `not_utf8`.
Character take_character(std::string_view& text);

bool is_utf8(std::string_view text);

/// Whether `text` is UTF-8 without control characters, or the invisible ones that break or reorder
/// the text around them.
bool is_safe_to_show(std::string_view text);

/// `text` with every control character, and every byte that is not UTF-8, written as \xNN.
std::string printable(std::string_view text);

/// The columns that `text` takes on a terminal.
std::size_t display_width(std::string_view text);

/// The longest start of `text` within `max_bytes` that ends between two characters.
std::string_view whole_characters(std::string_view text, std::size_t max_bytes);

/// Texts that a reader cannot tell apart have the same form: NFKC, without invisible characters,
/// and with single spaces between words. It is empty if `text` is blank, is not UTF-8, or has over
/// 30 combining marks in a row.
std::string visible_form(std::string_view text);

/// In NFC. Text that is not UTF-8, or has over 30 combining marks in a row, stays as it is.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

}  // namespace ghost
