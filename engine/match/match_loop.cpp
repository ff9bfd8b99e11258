#include "engine/match/match_loop.hpp"

namespace ghost {

void MatchLoop::reset(OpeningSeed opening_seed) {
  referee_.start(opening_seed);
  std::ranges::fill(by_seat_, nullptr);
  agents_.clear();
}

void MatchLoop::seat(Seat seat, Agent& agent) {
  by_seat_[index(seat)] = &agent;
  agents_.push_back(&agent);
}

void MatchLoop::fill_empty_seats(Agent& agent) {
  std::ranges::replace(by_seat_, static_cast<Agent*>(nullptr), &agent);
  agents_.push_back(&agent);
}

void MatchLoop::advance() {
  while (!referee_.finished()) {
    Agent* const agent = by_seat_[index(referee_.asked())];
    if (agent == nullptr) return;
    const std::optional<Reply> reply = agent->ask(referee_);
    if (!reply) return;
    apply(*reply);
  }
}

bool MatchLoop::take(const Reply& reply) {
  const bool is_legal = apply(reply);
  advance();
  return is_legal;
}

inline bool MatchLoop::apply(const Reply& reply) {
  const Verdict* verdict = referee_.take(reply);
  if (verdict == nullptr) return true;
  for (Agent* agent : agents_) agent->on_verdict(referee_, *verdict);
  return verdict->reason != Reason::illegal;
}

}  // namespace ghost
