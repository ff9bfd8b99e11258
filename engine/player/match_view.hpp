// All that one seat knows about its match.
#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string_view>

#include "engine/random.hpp"
#include "engine/rules/round.hpp"
#include "engine/rules/shared_house_words.hpp"
#include "engine/solver/solver.hpp"
#include "engine/words/match_trie.hpp"

namespace ghost {

/// What a seat is told as a match starts. The rules and the dictionary outlive the match.
struct MatchSetup {
  const Rules& rules;
  /// The bot's words. They are the referee's only if `rules.disclosure` is open.
  const Dictionary& dictionary;
  const SharedHouseWords& house_words;
  std::span<const std::string_view> names;  // by seat
  Seat seat;
  std::uint64_t seed;
  Scoreboard scoreboard{rules};
};

class MatchView {
 public:
  explicit MatchView(const MatchSetup& setup);

  const Rules& rules() const { return *rules_; }
  Seat seat() const { return seat_; }
  const Scoreboard& scoreboard() const { return scoreboard_; }
  /// Valid only while a player is being asked, or is being told a verdict.
  const Round& round() const { return *round_; }
  /// Solved for the seats that are still in, with its cursor at the round's sequence.
  const MatchTrie& words() const { return words_; }
  MatchTrie& words() { return words_; }
  /// Plays with a strategy's own dictionary in place of the bot's. Call it before the first round.
  void use_dictionary(std::shared_ptr<const Dictionary> dictionary,
                      const SharedHouseWords& house_words);
  /// The exact solution of the game on `words`. Keep it for a whole move, not for one question.
  Solver solver() const { return {rules_->variant, words_}; }
  /// For the question being asked.
  std::chrono::microseconds time_left() const { return time_left_; }
  /// For a search on which the reply depends. It is stopped only if the reply would be late.
  const SearchLimits& limits() const { return *limits_; }
  /// `limits` must outlive the view.
  void set_limits(const SearchLimits& limits) { limits_ = &limits; }

  /// The random numbers for this turn. They depend on no earlier draw, so a bot that restarts
  /// during a match plays the same moves.
  Random random() const {
    return Random{mix(seed_, round_->number * (max_word_length + 1) + round_->sequence.size())};
  }

  void set_round(const Round& round, std::chrono::microseconds time_left = {});
  void apply(const Verdict& verdict);

 private:
  static inline const SearchLimits default_limits;

  const Rules* rules_;
  const SearchLimits* limits_ = &default_limits;
  std::uint64_t seed_;
  std::chrono::microseconds time_left_{};
  std::shared_ptr<const Dictionary> own_dictionary_;  // a move may outlast its tournament
  MatchTrie words_;
  Scoreboard scoreboard_;
  const Round* round_ = nullptr;
  Seat seat_;
};

}  // namespace ghost
