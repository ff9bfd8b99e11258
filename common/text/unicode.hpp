// Unicode normalisation, from utf8proc.
#pragma once

#include <string>
#include <string_view>

namespace ghost {

/// Texts that a reader cannot tell apart have the same form: NFKC, without invisible characters,
/// and with single spaces between words. It is empty if `text` is blank, or is not UTF-8.
std::string visible_form(std::string_view text);

/// In NFC. Text that is not UTF-8 stays as it is.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

}  // namespace ghost
