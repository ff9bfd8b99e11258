// Runs one Player: keeps its view up to date, and replies even when the player fails.
#pragma once

#include <memory>

#include "engine/player/strategy.hpp"

namespace ghost {

class Participant {
 public:
  Participant(Strategy& strategy, const MatchSetup& setup);

  const MatchView& view() const { return view_; }
  void set_limits(const SearchLimits& limits) { view_.set_limits(limits); }

  /// Always legal: if the player throws or breaks a rule, `minimax` plays the rest of the match.
  Reply reply_to(const Round& round, std::chrono::microseconds time_left = {});
  void on_verdict(const Verdict& verdict, Delivery delivery = Delivery::first);

  bool player_failed() const { return player_failed_; }

 private:
  Reply ask_player();
  void replace_player();

  MatchView view_;
  std::unique_ptr<Player> player_;
  bool player_failed_ = false;
};

}  // namespace ghost
