// Example play that shows each move's outcome, and ends in a familiar word where it can.
#pragma once

#include <string_view>
#include <vector>

#include "engine/solver/solver.hpp"

namespace ghost {

/// Play from a move to the end of the round. The outcome for the player who made the move is the
/// same at every step, so that player finishes the word if and only if it is doomed.
struct Line {
  /// The move's own is the first. Empty if the outcome is unknown, or the search was cut short.
  std::vector<Sequence> sequences;
  Sequence word;
};

/// Finds a line for each of a position's moves. To be quick, it looks only at a bounded number of
/// positions, and only at the moves whose outcomes are already known.
class LineFinder {
 public:
  /// `outcomes` are those of `moves`. The solver and the limits must outlive this.
  LineFinder(const Solver& solver, const std::vector<Continuation>& moves,
             const std::vector<Outcome>& outcomes, const SearchLimits& limits);

  /// Gives a line to `word` to each move that can have it and has none yet, so offer the most
  /// familiar words first. Returns whether any move could still take a word.
  bool offer(std::string_view word);

  /// A move that took no word gets the line through the sequences that lead to the most words.
  std::vector<Line> finish() &&;

 private:
  struct Position {
    explicit Position(const Continuation& made_by);

    Continuation move;
    LetterSet letters;
    bool is_expanded = false;
    std::vector<Position> next;  // those that keep the outcome
  };

  struct Tree {
    Position root;
    Outcome outcome;
    int positions_left;
    Line line;
  };

  void expand(Tree& tree, Position& at) const;
  bool reach(Tree& tree, Position& at, std::string_view word, LetterSet letters) const;
  void follow_most_words(Tree& tree) const;

  const Solver* solver_;
  const SearchLimits* limits_;
  int turn_ = 0;
  std::vector<Tree> trees_;     // by move
  std::vector<Tree*> waiting_;  // for a word
};

}  // namespace ghost
