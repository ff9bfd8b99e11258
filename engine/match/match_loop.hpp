// The one loop that plays a match: it asks each seat in turn, gives the reply to the referee, and
// reports each verdict. It has no clock and never waits, so every kind of match can use it.
#pragma once

#include <optional>
#include <vector>

#include "engine/match/participant.hpp"
#include "engine/rules/referee.hpp"

namespace ghost {

/// Answers for one or more seats of a match.
class Agent {
 public:
  virtual ~Agent() = default;

  /// Returns nothing if the reply will come later, through `MatchLoop::take`.
  virtual std::optional<Reply> ask(const Referee& referee) = 0;
  /// The referee's scoreboard already counts the verdict, and says whether the match is over.
  virtual void on_verdict(const Referee& referee, const Verdict& verdict) = 0;
};

/// A strategy in this process, which replies at once.
class LocalAgent : public Agent {
 public:
  LocalAgent(Strategy& strategy, const MatchSetup& setup, std::chrono::microseconds move_time = {})
      : participant_{strategy, setup}, move_time_{move_time} {}

  std::optional<Reply> ask(const Referee& referee) override {
    return participant_.reply_to(referee.round(), move_time_);
  }
  void on_verdict(const Referee& /*referee*/, const Verdict& verdict) override {
    participant_.on_verdict(verdict);
  }
  bool player_failed() const { return participant_.player_failed(); }

 private:
  Participant participant_;
  std::chrono::microseconds move_time_;
};

class MatchLoop {
 public:
  explicit MatchLoop(const Game& game) : referee_{game}, by_seat_(game.rules().players) {}

  const Referee& referee() const { return referee_; }

  /// Sets up a new match with empty seats. The caller replies for any seat that stays empty.
  void reset(OpeningSeed opening_seed);
  /// As in Referee.
  void restart_round(const Round& round) { referee_.restart_round(round); }
  /// `agent` must stay where it is until the match is over.
  void seat(Seat seat, Agent& agent);
  void fill_empty_seats(Agent& agent);

  /// Plays until the match is over, or a reply has to be waited for.
  void advance();
  /// Plays the reply that was waited for, and advances. Returns whether it was legal.
  bool take(const Reply& reply);
  /// Stops waiting: the asked seat forfeits the round, and the match advances.
  void time_out(Reason reason = Reason::late) { take(reason); }

 private:
  bool apply(const Reply& reply);

  Referee referee_;
  std::vector<Agent*> by_seat_;
  std::vector<Agent*> agents_;  // each one once
};

}  // namespace ghost
