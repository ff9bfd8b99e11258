// The lines that a line bot reads. docs/writing-a-bot.md describes them.
#pragma once

#include <string>

#include "engine/player/match_view.hpp"

namespace ghost::bot {

std::string start_line(const Rules& rules, std::chrono::nanoseconds move_time);
/// The first move of a match that is never played.
std::string practice_line(const Rules& rules, std::chrono::nanoseconds move_time);

/// Writes the lines about one match.
class MatchLines {
 public:
  MatchLines(std::uint64_t match_id, const MatchSetup& setup, const MatchView& view);

  /// `move` or `word`. It lacks `time_ms` and the line's end, which are added as it is sent.
  std::string question(const Round& round, const Scoreboard& scoreboard) const;
  /// `view` has already taken in the verdict.
  std::string verdict(const Verdict& verdict, const MatchView& view);

  std::size_t bytes() const { return names_.capacity() + word_keys_.capacity(); }

 private:
  std::string or_dash(const Sequence& letters) const;

  std::uint64_t match_id_;
  Seat seat_;
  int players_;
  Alphabet alphabet_;
  std::uint64_t seed_;
  std::string names_;
  /// How this match's words differ from those in the bot's file.
  std::string word_keys_;
};

}  // namespace ghost::bot
