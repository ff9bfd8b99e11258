#include "engine/solver/trie_solver.hpp"

namespace ghost {
namespace {

void collect_words(const MatchTrie& words, Cursor at, Sequence& start, std::size_t most,
                   std::vector<std::string>& found) {
  if (found.size() < most && words.is_word(at)) found.emplace_back(start.view());
  for (const char letter : words.letters(at)) {
    if (found.size() == most) return;
    start.push_back(letter);
    collect_words(words, words.step(at, letter), start, most, found);
    start.pop_back();
  }
}

}  // namespace

std::optional<Sequence> TrieSolver::word_for(const Sequence& sequence) const {
  Cursor at = words_->find(sequence.view());
  if (!words_->starts_word(at)) return std::nullopt;
  Sequence word = sequence;
  while (!words_->is_word(at)) {
    word.push_back(words_->letters(at).front());
    at = words_->step(at, word.view().back());
  }
  return word;
}

std::vector<std::string> TrieSolver::words_for(const Sequence& sequence, std::size_t most) const {
  std::vector<std::string> found;
  Sequence start = sequence;
  collect_words(*words_, words_->find(sequence.view()), start, most, found);
  return found;
}

std::vector<Continuation> TrieSolver::continuations(const Sequence& sequence) const {
  std::vector<Continuation> moves;
  const Cursor at = words_->find(sequence.view());
  for (const char letter : words_->letters(at)) {
    const Move move = Move::add(letter);
    const Cursor next = words_->step(at, letter);
    moves.push_back(
        {move.applied_to(sequence), move, words_->is_word(next), words_->word_count(next)});
  }
  return moves;
}

Outcome TrieSolver::outcome(const Sequence& sequence, int turn,
                            const SearchLimits& /*limits*/) const {
  return outcome_among(words_->doomed(words_->find(sequence.view())), turn);
}

std::vector<Outcome> TrieSolver::outcomes(const std::vector<Continuation>& moves,
                                          const SearchLimits& limits) const {
  std::vector<Outcome> found;
  found.reserve(moves.size());
  for (const Continuation& move : moves) {
    found.push_back(outcome(move.sequence, (move.sequence.size() - 1) % words_->players(), limits));
  }
  return found;
}

std::optional<Turns> TrieSolver::doomed(const Sequence& sequence,
                                        const SearchLimits& /*limits*/) const {
  return words_->doomed(words_->find(sequence.view()));
}

std::optional<Continuation> TrieSolver::deciding_move(const Sequence& sequence, int turn,
                                                      const SearchLimits& limits) const {
  const bool is_mover = turn == sequence.size() % words_->players();
  const Outcome wanted = is_mover ? Outcome::safe : Outcome::doomed;
  for (const Continuation& move : continuations(sequence)) {
    if (outcome(move.sequence, turn, limits) == wanted) return move;
  }
  return std::nullopt;
}

}  // namespace ghost
