#include "bot/person/coach.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/person/seat_text.hpp"
#include "common/text/notation.hpp"
#include "engine/rules/review.hpp"

namespace ghost::bot {
namespace {

std::string as_phrase(const Reply& answer, const Round& round, const Rules& rules) {
  if (answer == Reply{Move::challenge()}) return "a challenge";
  return answer == Reply{Sequence{}} ? "giving up" : as_typed(answer, round, rules);
}

/// With a private dictionary, the referee may judge otherwise.
std::string_view proviso(const Rules& rules) {
  return rules.disclosure == Disclosure::open ? "" : " (by your own word list)";
}

/// For a mover with no safe move: the moves that leave the others the most room for a mistake.
std::string moves_that_play_on(const Solver& solver, const Round& round, const Rules& rules) {
  constexpr std::size_t most_shown = 8;
  std::vector<Continuation> moves = solver.continuations(round.sequence);
  std::erase_if(moves, [](const Continuation& move) { return move.is_word; });
  if (moves.empty()) return " Only a bluff avoids finishing a word.";
  std::ranges::sort(moves, std::greater{}, &Continuation::words);
  moves.resize(std::min(moves.size(), most_shown));
  std::string text = " These lead to the most words:";
  for (const Continuation& move : moves) text += ' ' + as_typed(move.move, round, rules);
  return text + '.';
}

}  // namespace

std::string hint_text(const MatchView& view, const SearchLimits& limits) {
  const Round& round = view.round();
  const Rules& rules = view.rules();
  const Solver solver = view.solver();
  const SafeAnswers safe = safe_answers(solver, round, limits);
  std::vector<std::string> answers;
  answers.reserve(safe.answers.size());
  for (const Reply& answer : safe.answers) answers.push_back(as_typed(answer, round, rules));

  if (round.is_challenged()) {
    return answers.empty()
               ? fmt::format("No word fits{}.", proviso(rules))
               : fmt::format("A word that fits{}: {}.", proviso(rules), answers.front());
  }
  if (safe.answers == std::vector<Reply>{Move::challenge()}) {
    return fmt::format("Challenge with {}{}: {} {}.", challenge_code, proviso(rules),
                       in_capitals(round.sequence, rules.alphabet),
                       solver.is_word(round.sequence)
                           ? "is a word"
                           : fmt::format("{} no word", rules.variant.verb));
  }
  if (!answers.empty()) {
    return fmt::format("Safe moves{}: {}.{}", proviso(rules), fmt::join(answers, " "),
                       safe.is_complete ? "" : " There may be more: the search ran out of time.");
  }
  return fmt::format("{}{}.{}",
                     safe.is_complete ? "No move is safe" : "The search found no safe move in time",
                     proviso(rules), moves_that_play_on(solver, round, rules));
}

std::string review_text(const MatchView& view, const Verdict& verdict, const SearchLimits& limits) {
  const Rules& rules = view.rules();
  if (const auto losing = losing_answer(view.solver(), verdict, limits)) {
    const auto& [round, reply, missed, is_proved] = *losing;
    return fmt::format(
        "At {}, {} {} the round; {}.",
        round.sequence.empty() ? "the start" : in_capitals(round.sequence, rules.alphabet),
        as_phrase(reply, round, rules), is_proved ? "lost" : "may have lost",
        missed.empty() ? "the search found no safe move in time"
                       : fmt::format("{} was safe{}", as_phrase(missed.front(), round, rules),
                                     proviso(rules)));
  }
  if (is_forfeit(verdict.reason)) return "";
  return rules.disclosure == Disclosure::open
             ? "No one move lost the round: you had no safe move at any turn."
             : "Your own word list shows no safe move that you missed.";
}

}  // namespace ghost::bot
