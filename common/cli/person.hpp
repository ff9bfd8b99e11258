// What both programs know of a person's seat, at the terminal or in a browser.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace ghost::cli {

inline constexpr std::string_view human_strategy = "human";
inline constexpr std::string_view browser_strategy = "browser";
inline constexpr std::chrono::minutes default_person_time{2};

/// How much of what its word list shows a seat tells its person. Each includes those before it.
enum class Coaching : std::uint8_t { off, reviews, hints };

/// Throws InputError.
Coaching parse_coaching(std::string_view name);
std::string_view to_string(Coaching coaching);

}  // namespace ghost::cli
