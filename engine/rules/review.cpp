#include "engine/rules/review.hpp"

namespace ghost {
namespace {

bool throws_round_away(const Solver& solver, const Round& round, const Reply& reply,
                       const SearchLimits& limits) {
  if (const auto* word = std::get_if<Sequence>(&reply)) {
    return !solver.variant().leads_to(round.sequence.view(), word->view()) ||
           !solver.words().is_word(solver.words().find(word->view()));
  }
  const auto* move = std::get_if<Move>(&reply);
  if (move == nullptr) return false;
  if (!solver.leads_to_word(round.sequence)) return !move->is_challenge();
  return marks_of(solver, round, *move, limits).blunder;
}

}  // namespace

SafeAnswers safe_answers(const Solver& solver, const Round& round, const SearchLimits& limits) {
  const std::optional<Sequence> word = solver.word_for(round.sequence);
  SafeAnswers safe;
  if (round.is_challenged()) {
    if (word) safe.answers.emplace_back(*word);
  } else if (!word || solver.is_word(round.sequence)) {
    if (round.can_challenge()) safe.answers.emplace_back(Move::challenge());
  } else {
    const std::vector<Continuation> moves = solver.continuations(round.sequence);
    for (auto move = moves.begin(); const Outcome outcome : solver.outcomes(moves, limits)) {
      if (outcome == Outcome::safe) safe.answers.emplace_back(move->move);
      if (outcome == Outcome::unknown) safe.is_complete = false;
      ++move;
    }
  }
  return safe;
}

Marks marks_of(const Solver& solver, const Round& round, Move move, const SearchLimits& limits) {
  if (!solver.leads_to_word(round.sequence)) return {};
  const Sequence next = move.is_challenge() ? round.sequence : move.applied_to(round.sequence);
  const bool bluff = !solver.leads_to_word(next);
  // At a word, a challenge would have won the round.
  if (solver.is_word(round.sequence)) return {.bluff = bluff, .blunder = !move.is_challenge()};

  const int turn = solver.mover(round.sequence);
  const Outcome after =
      bluff || move.is_challenge() ? Outcome::doomed : solver.outcome(next, turn, limits);
  if (after == Outcome::safe) return {};
  const Outcome before = solver.outcome(round.sequence, turn, limits);
  const bool may_be_blunder = before != Outcome::doomed;
  const bool is_proved = before == Outcome::safe && after == Outcome::doomed;
  return {.bluff = bluff, .blunder = is_proved, .unjudged = may_be_blunder && !is_proved};
}

std::vector<Reply> missed_answers(const Solver& solver, const Round& round, const Reply& reply,
                                  const SearchLimits& limits) {
  if (!throws_round_away(solver, round, reply, limits)) return {};
  return safe_answers(solver, round, limits).answers;
}

std::optional<LosingAnswer> losing_answer(const Solver& solver, const Verdict& verdict,
                                          const SearchLimits& limits) {
  std::vector<LosingAnswer> answers;
  verdict.round.replay([&](const Round& round, Move move) {
    if (round.to_move() == verdict.loser) answers.push_back({round, move});
  });
  if (verdict.reason == Reason::no_word) answers.push_back({verdict.round, verdict.word});
  for (; !answers.empty(); answers.pop_back()) {
    LosingAnswer& answer = answers.back();
    answer.missed = missed_answers(solver, answer.round, answer.reply, limits);
    if (!answer.missed.empty()) return answer;
    const Move* const move = std::get_if<Move>(&answer.reply);
    const Marks marks = move != nullptr ? marks_of(solver, answer.round, *move, limits) : Marks{};
    answer.is_proved = marks.blunder;
    if (marks.blunder || marks.unjudged) return answer;
  }
  return std::nullopt;
}

}  // namespace ghost
