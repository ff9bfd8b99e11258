// Hints and reviews for a person's seat, as text that any screen can show.
#pragma once

#include <set>
#include <string>

#include "engine/player/match_view.hpp"

namespace ghost::cli {

/// Serves one seat of one match. It knows only that seat's words, and does no I/O.
class Coach {
 public:
  /// The safe answers to the question in `view`. The round then counts as one with a hint.
  std::string hint(const MatchView& view, const SearchLimits& limits);

  /// The numbers of the rounds with a hint, from 0.
  const std::set<int>& hinted_rounds() const { return hinted_rounds_; }

  /// For a round that the seat lost: its last answer that threw a safe round away, and a safe one.
  /// Empty if it made no such answer, but forfeited or had no turn.
  static std::string review(const MatchView& view, const Verdict& verdict,
                            const SearchLimits& limits);

 private:
  std::set<int> hinted_rounds_;
};

}  // namespace ghost::cli
