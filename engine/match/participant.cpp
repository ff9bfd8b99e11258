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

Move Participant::move(const Round& round, std::chrono::microseconds time_left) {
  view_.set_round(round, time_left);
  try {
    const Move chosen = player_->move(view_);
    return round.allows(chosen) ? chosen : replace_player().move(view_);
  } catch (const std::exception&) {
    return replace_player().move(view_);
  }
}

Sequence Participant::name_word(const Round& round, std::chrono::microseconds time_left) {
  view_.set_round(round, time_left);
  try {
    return player_->name_word(view_);
  } catch (const std::exception&) {
    return replace_player().name_word(view_);
  }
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

Player& Participant::replace_player() {
  player_failed_ = true;
  player_ = std::make_unique<BaselinePlayer>(minimax_letters);
  return *player_;
}

}  // namespace ghost
