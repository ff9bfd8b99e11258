// Judges one match, trusting nothing that a seat says.
#pragma once

#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/rules/round.hpp"

namespace ghost {

class Referee {
 public:
  /// `game` must outlive the referee.
  explicit Referee(const Game& game)
      : game_{&game}, words_{game.words()}, scoreboard_{game.rules()} {}
  Referee(const Game& game, OpeningSeed opening_seed) : Referee{game} { start(opening_seed); }

  /// Begins a match, reusing the memory of the last. One seed always gives the same openings.
  void start(OpeningSeed opening_seed) { start(opening_seed, Scoreboard{rules()}); }
  /// The same from a score that is not finished.
  void start(OpeningSeed opening_seed, const Scoreboard& scoreboard);

  /// For a replay of another referee's match: the round starts as this one, which has no move yet.
  void restart_round(const Round& round) {
    round_ = round;
    asked_ = round.opener;
  }

  const Rules& rules() const { return game_->rules(); }
  bool finished() const { return scoreboard_.finished(); }
  const Scoreboard& scoreboard() const { return scoreboard_; }
  const Round& round() const { return round_; }
  const std::vector<Verdict>& verdicts() const { return verdicts_; }

  /// Until the match is finished, it waits for this seat's answer to this question.
  Seat asked() const { return asked_; }
  Question question() const { return round_.question(); }

  /// Takes the asked seat's reply. If it ends the round, each returns the verdict, which is valid
  /// until the next reply. A reply to the wrong question is illegal.
  const Verdict* take(const Reply& reply);
  const Verdict* play(Move move);
  const Verdict* name_word(std::string_view word);
  const Verdict* forfeit(Reason reason) { return end_round(asked_, reason, {}); }

 private:
  void start_round();
  const Verdict* challenge();
  const Verdict* end_round_if_word();
  const Verdict* end_round(Seat loser, Reason reason, std::string_view word);

  const Game* game_;
  OpeningSeed opening_seed_;
  MatchTrie words_;
  Scoreboard scoreboard_;
  Round round_;
  Seat asked_{};
  std::vector<Verdict> verdicts_;
};

}  // namespace ghost
