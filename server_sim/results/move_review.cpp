#include "server_sim/results/move_review.hpp"

#include <algorithm>

#include "engine/rules/review.hpp"
#include "server_sim/results/commentary.hpp"

namespace ghost::sim {

void MoveReview::add(const MatchRecord& match) {
  const std::vector<BotId>& seating = match.fixture.seating;
  if (std::ranges::all_of(seating, [&](BotId bot) { return bots_[index(bot)].turns >= max_turns; }))
    return;
  for_each_turn(*game_, match, [&](const Turn& turn, const MatchTrie& words) {
    Reviewed& bot = bots_[index(seating[index(turn.seat)])];
    if (bot.turns++ < max_turns) judge(turn, words, match.fixture.number, bot);
  });
}

void MoveReview::judge(const Turn& turn, const MatchTrie& words, std::uint64_t match,
                       Reviewed& bot) const {
  if (std::holds_alternative<Reason>(turn.reply)) return;
  const Rules& rules = game_->rules();
  const Round& round = turn.round;
  const std::vector<std::string> missed = missed_safe_moves(words, rules, round, turn.reply);
  if (!missed.empty()) {
    const Mistake made{request_text(round, rules), answer_text(turn.reply, round, rules),
                       safe_moves_text(missed, rules.alphabet), 0, match};
    ++bot.mistakes.try_emplace({made.request, made.played}, made).first->second.count;
  }
  if (round.is_challenged()) return;
  const Solver solver{rules.variant, words};
  const std::vector<Reply> safe = safe_answers(solver, round, review_limits).answers;
  if (safe.empty()) return;
  if (safe.front() != Reply{Move::challenge()} &&
      safe.size() == solver.continuations(round.sequence).size())
    return;
  ++bot.choices;
  if (missed.empty()) ++bot.safe_choices;
}

std::optional<double> MoveReview::safe_share(BotId bot) const {
  const Reviewed& own = bots_[index(bot)];
  if (own.choices == 0) return std::nullopt;
  return static_cast<double>(own.safe_choices) / static_cast<double>(own.choices);
}

std::vector<Mistake> MoveReview::mistakes(BotId bot) const {
  std::vector<Mistake> all;
  for (const auto& [key, mistake] : bots_[index(bot)].mistakes) all.push_back(mistake);
  std::ranges::stable_sort(all, std::greater{}, &Mistake::count);
  return all;
}

}  // namespace ghost::sim
