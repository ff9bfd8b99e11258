// Judges a seat's answers by the exact solution: which are safe, and which throw a round away.
#pragma once

#include <vector>

#include "engine/rules/round.hpp"
#include "engine/solver/solver.hpp"

namespace ghost {

struct Marks {
  bool bluff = false;     // the first letter with which the sequence leads to no word
  bool blunder = false;   // the seat could not have been made to lose the round, and now it can
  bool unjudged = false;  // the search could not tell whether it is a blunder
};

struct SafeAnswers {
  std::vector<Reply> answers;  // of several words, only the first
  bool is_complete = true;     // false if the search could not judge some other move
};

/// In all of these, `solver` has the words in play and the number of seats that are still in.
/// The answers after which the asked seat cannot be made to lose the round.
SafeAnswers safe_answers(const Solver& solver, const Round& round, const SearchLimits& limits = {});

/// For a legal `move`. There are none once the sequence leads to no word.
Marks marks_of(const Solver& solver, const Round& round, Move move,
               const SearchLimits& limits = {});

/// If the legal `reply` is proved to throw away a safe round, the answers that would not have.
std::vector<Reply> missed_answers(const Solver& solver, const Round& round, const Reply& reply,
                                  const SearchLimits& limits = {});

struct LosingAnswer {
  Round round;  // before it
  Reply reply;
  std::vector<Reply> missed;  // empty if the search found none in time
  bool is_proved = true;      // false if it only may have lost the round
};

/// The loser's last answer that threw a safe round away. An earlier one was let off.
std::optional<LosingAnswer> losing_answer(const Solver& solver, const Verdict& verdict,
                                          const SearchLimits& limits = {});

}  // namespace ghost
