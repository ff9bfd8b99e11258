#include "engine/analysis/lines.hpp"

#include <utility>

namespace ghost {
namespace {

constexpr int positions_per_line = 1000;

}  // namespace

LineFinder::Position::Position(const Continuation& made_by)
    : move{made_by}, letters{letters_in(made_by.sequence.view())} {}

LineFinder::LineFinder(const Solver& solver, const std::vector<Continuation>& moves,
                       const std::vector<Outcome>& outcomes, const SearchLimits& limits)
    : solver_{&solver}, limits_{&limits} {
  trees_.reserve(moves.size());
  for (std::size_t move = 0; move < moves.size(); ++move) {
    turn_ = (moves[move].sequence.size() - 1) % solver.players();
    trees_.push_back({Position{moves[move]}, outcomes[move], positions_per_line, {}});
    if (outcomes[move] != Outcome::unknown) waiting_.push_back(&trees_.back());
  }
}

bool LineFinder::offer(std::string_view word) {
  const auto may_take = [&](const Tree* tree) {
    return solver_->variant().allows_prefix() || word.starts_with(tree->root.move.sequence[0]);
  };
  if (std::ranges::none_of(waiting_, may_take) || !solver_->words().alphabet().spells(word)) {
    return !waiting_.empty();
  }
  const LetterSet letters = letters_in(word);
  const bool ends_on_turn = (std::ssize(word) - 1) % solver_->players() == turn_;
  std::erase_if(waiting_, [&](Tree* tree) {
    if (ends_on_turn != (tree->outcome == Outcome::doomed)) return false;
    if (!reach(*tree, tree->root, word, letters)) return tree->positions_left <= 0;
    std::ranges::reverse(tree->line.sequences);
    tree->line.word = Sequence{word};
    return true;
  });
  return !waiting_.empty();
}

std::vector<Line> LineFinder::finish() && {
  std::vector<Line> lines;
  for (Tree& tree : trees_) {
    if (tree.outcome != Outcome::unknown && tree.line.sequences.empty()) follow_most_words(tree);
    lines.push_back(std::move(tree.line));
  }
  return lines;
}

void LineFinder::expand(Tree& tree, Position& at) const {
  if (std::exchange(at.is_expanded, true)) return;
  const Sequence& sequence = at.move.sequence;
  std::vector<Continuation> moves = solver_->continuations(sequence);
  tree.positions_left -= static_cast<int>(moves.size());

  // The side that gets its way must keep the outcome. The other side cannot change it.
  if ((solver_->mover(sequence) == turn_) == (tree.outcome == Outcome::safe)) {
    const SearchLimits no_search{.max_steps = 0};
    std::erase_if(moves, [&](const Continuation& move) {
      return solver_->outcome(move.sequence, turn_, no_search) != tree.outcome;
    });
    if (moves.empty()) {
      if (const auto move = solver_->deciding_move(sequence, turn_, *limits_)) moves = {*move};
    }
  }
  // Nobody finishes a word while there is another way.
  if (!std::ranges::all_of(moves, &Continuation::is_word)) {
    std::erase_if(moves, [](const Continuation& move) { return move.is_word; });
  }
  at.next = std::vector<Position>(moves.begin(), moves.end());
}

/// Leaves the way to the word in the tree's line, backward.
bool LineFinder::reach(Tree& tree, Position& at, std::string_view word, LetterSet letters) const {
  const Sequence& sequence = at.move.sequence;
  if (!(at.letters - letters).empty() || !solver_->variant().can_become(sequence, word)) {
    return false;
  }
  const auto is_in_play = [&] { return solver_->words().is_word(solver_->words().find(word)); };
  if (at.move.is_word) {
    if (sequence != solver_->variant().written(Sequence{word}) || !is_in_play()) return false;
  } else {
    if (!at.is_expanded && (tree.positions_left <= 0 || !is_in_play())) return false;
    expand(tree, at);
    const auto reaches = [&](Position& next) { return reach(tree, next, word, letters); };
    if (!std::ranges::any_of(at.next, reaches)) return false;
  }
  tree.line.sequences.push_back(sequence);
  return true;
}

void LineFinder::follow_most_words(Tree& tree) const {
  std::vector sequences{tree.root.move.sequence};
  for (Position* at = &tree.root; !at->move.is_word;) {
    expand(tree, *at);
    if (at->next.empty()) return;
    at = &*std::ranges::max_element(at->next, {}, [](const auto& next) { return next.move.words; });
    sequences.push_back(at->move.sequence);
  }
  tree.line = {sequences, solver_->word_for(sequences.back()).value_or(Sequence{})};
}

}  // namespace ghost
