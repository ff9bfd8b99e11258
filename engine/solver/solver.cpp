#include "engine/solver/solver.hpp"

#include <numeric>

#include "engine/solver/search.hpp"

namespace ghost {
namespace {

Continuation continuation_of(const Sequence& sequence, const Branch& branch) {
  return {branch.move.applied_to(sequence), branch.move, branch.finished > 0,
          static_cast<std::uint32_t>(branch.words)};
}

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

const SolvedVariant& Solver::shared() const {
  return SolvedVariant::of(words_->dictionary(), variant_);
}

const std::shared_ptr<const ChangedWords>& Solver::changes() const {
  static const ChangedWords none{{}, 0};
  if (changes_ && revision_ == words_->revision()) return changes_;
  revision_ = words_->revision();
  // `none` has no owner, so threads do not contend for a count of its users.
  changes_ = revision_ == 0 ? std::shared_ptr<const ChangedWords>{std::shared_ptr<void>{}, &none}
                            : shared().changes_of(*words_);
  return changes_;
}

bool Solver::is_word(const Sequence& sequence) const {
  return variant_.word_made(*words_, sequence).has_value();
}

std::optional<Sequence> Solver::word_for(const Sequence& sequence) const {
  if (variant_.only_appends()) {
    Cursor at = words_->find(sequence.view());
    if (!words_->starts_word(at)) return std::nullopt;
    Sequence word = sequence;
    while (!words_->is_word(at)) {
      word.push_back(words_->letters(at).front());
      at = words_->step(at, word.view().back());
    }
    return word;
  }
  if (const auto word = variant_.word_made(*words_, sequence)) return word;
  const std::vector<std::string> first = words_for(sequence, 1);
  return first.empty() ? std::nullopt : std::optional{Sequence{first.front()}};
}

std::vector<std::string> Solver::words_for(const Sequence& sequence, std::size_t most) const {
  std::vector<std::string> found;
  if (variant_.only_appends()) {
    Sequence start = sequence;
    collect_words(*words_, words_->find(sequence.view()), start, most, found);
    return found;
  }
  const WordIndex& index = shared().index();
  index.for_each_candidate(sequence, [&](WordId id) {
    if (variant_.leads_to(sequence.view(), index.words()[id].view()) &&
        !std::ranges::binary_search(changes()->all, index.words()[id].view(), std::less{},
                                    &WordChange::word)) {
      found.emplace_back(index.words()[id].view());
    }
    return found.size() < most;
  });
  const auto listed = std::ssize(found);
  const PackedWords& added = changes()->added;
  for (WordId id = 0; id < added.size(); ++id) {
    if (variant_.leads_to(sequence.view(), added[id].view())) found.emplace_back(added[id].view());
  }
  std::ranges::inplace_merge(found, found.begin() + listed);
  found.resize(std::min(found.size(), most));
  return found;
}

std::vector<Continuation> Solver::continuations(const Sequence& sequence) const {
  std::vector<Continuation> moves;
  if (variant_.only_appends()) {
    const Cursor at = words_->find(sequence.view());
    for (const char letter : words_->letters(at)) {
      const Move move = Move::add(letter);
      const Cursor next = words_->step(at, letter);
      moves.push_back(
          {move.applied_to(sequence), move, words_->is_word(next), words_->word_count(next)});
    }
    return moves;
  }
  const SearchLimits limits;
  GameSearch search{shared(), changes(), limits};
  for (const Branch& branch : search.branches(sequence)) {
    moves.push_back(continuation_of(sequence, branch));
  }
  std::ranges::sort(moves, {}, &Continuation::sequence);
  return moves;
}

Outcome Solver::outcome(const Sequence& sequence, int turn, const SearchLimits& limits) const {
  if (variant_.only_appends()) {
    return outcome_among(words_->doomed(words_->find(sequence.view())), turn);
  }
  if (is_word(sequence)) return outcome_among(Turns::only((sequence.size() - 1) % players()), turn);
  return GameSearch{shared(), changes(), limits}.outcome(sequence, {players(), turn});
}

std::vector<Outcome> Solver::outcomes(const std::vector<Continuation>& moves,
                                      const SearchLimits& limits) const {
  std::optional<GameSearch> search;
  if (!variant_.only_appends()) search.emplace(shared(), changes(), limits, moves.size());
  // The moves with the fewest words come first, so a search that is cut short has settled the most.
  std::vector<std::size_t> order(moves.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return moves[index].words; });
  std::vector<Outcome> found(moves.size());
  for (const std::size_t index : order) {
    const Continuation& move = moves[index];
    const int turn = (move.sequence.size() - 1) % players();
    found[index] = search && !move.is_word ? search->outcome(move.sequence, {players(), turn})
                                           : outcome(move.sequence, turn);
  }
  return found;
}

std::optional<Turns> Solver::doomed(const Sequence& sequence, const SearchLimits& limits) const {
  if (variant_.only_appends()) return words_->doomed(words_->find(sequence.view()));
  if (is_word(sequence)) return Turns::only((sequence.size() - 1) % players());
  GameSearch search{shared(), changes(), limits, static_cast<std::size_t>(players())};
  Turns turns;
  for (int turn = 0; turn < players(); ++turn) {
    const Outcome outcome = search.outcome(sequence, {players(), turn});
    if (outcome == Outcome::unknown) return std::nullopt;
    if (outcome == Outcome::doomed) turns.insert(turn);
  }
  return turns;
}

std::optional<Continuation> Solver::deciding_move(const Sequence& sequence, int turn,
                                                  const SearchLimits& limits) const {
  if (is_word(sequence)) return std::nullopt;
  if (variant_.only_appends()) {
    const Outcome wanted = turn == mover(sequence) ? Outcome::safe : Outcome::doomed;
    for (const Continuation& move : continuations(sequence)) {
      if (outcome(move.sequence, turn) == wanted) return move;
    }
    return std::nullopt;
  }
  const auto branch =
      GameSearch{shared(), changes(), limits}.deciding_branch(sequence, {players(), turn});
  return branch ? std::optional{continuation_of(sequence, *branch)} : std::nullopt;
}

bool Solver::prepare(int players, const SearchLimits& limits) const {
  words_->dictionary().prepare(players);
  if (variant_.only_appends()) return true;
  shared().index().prepare();
  shared().build_graph();
  const std::vector<Continuation> first_moves = continuations({});
  GameSearch search{shared(), changes(), limits, first_moves.size() * (players - 1)};
  for (int left = 2; left <= players; ++left) {
    for (const Continuation& move : first_moves) {
      if (!move.is_word && search.outcome(move.sequence, {left, 0}) == Outcome::unknown)
        return false;
    }
  }
  return true;
}

const FragmentGraph* Solver::graph() const {
  return variant_.only_appends() ? nullptr : shared().build_graph();
}

GameSearch Solver::walk() const {
  static const SearchLimits limits;
  return {shared(), changes(), limits};
}

}  // namespace ghost
