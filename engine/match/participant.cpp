#include "engine/match/participant.hpp"

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost {

Participant::Participant(Strategy& strategy, const MatchSetup& setup) : view_{setup} {
  try {
    player_ = strategy.join(setup, view_);
  } catch (const std::exception&) {
    replace_player();
  }
}

Reply Participant::reply_to(const Round& round, std::chrono::microseconds time_left) {
  view_.set_round(round, time_left);
  try {
    return ask_player();
  } catch (const std::exception&) {
    replace_player();
    return ask_player();
  }
}

inline Reply Participant::ask_player() {
  if (view_.round().is_challenged()) return player_->name_word(view_);
  const Move move = player_->move(view_);
  if (!view_.round().allows(move, view_.rules()))
    throw std::logic_error{"a strategy chose an illegal move"};
  return move;
}

void Participant::on_verdict(const Verdict& verdict, Delivery delivery) {
  view_.set_round(verdict.round);
  try {
    player_->on_verdict(view_, verdict, delivery);
  } catch (const std::exception&) {
    replace_player();
  }
  view_.apply(verdict);
}

void Participant::replace_player() {
  player_failed_ = true;
  player_ = std::make_unique<BaselinePlayer>(Baseline::minimax);
}

}  // namespace ghost
