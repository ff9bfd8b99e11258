// What both programs know of `--bot browser`: a person at the live page.
#pragma once

#include <cstdint>
#include <string_view>

namespace ghost::cli {

inline constexpr std::string_view browser_strategy = "browser";

/// How much of what its word list shows a seat tells its person. Each includes those before it.
enum class Coaching : std::uint8_t { off, reviews, hints };

/// Throws InputError.
Coaching parse_coaching(std::string_view name);
std::string_view to_string(Coaching coaching);

}  // namespace ghost::cli
