// Hints and reviews for a person's seat, as text that any screen can show.
#pragma once

#include <string>

#include "engine/player/match_view.hpp"

namespace ghost::bot {

/// The safe answers to the question in `view`, by that seat's own words.
std::string hint_text(const MatchView& view, const SearchLimits& limits);

/// For a round that the seat lost: its last answer that threw a safe round away, and a safe one.
/// Empty if it made no such answer, but forfeited or had no turn.
std::string review_text(const MatchView& view, const Verdict& verdict, const SearchLimits& limits);

}  // namespace ghost::bot
