#include "engine/solver/search_solver.hpp"

#include <numeric>

#include "engine/solver/search.hpp"

namespace ghost {
namespace {

Continuation continuation_of(const Sequence& sequence, const Branch& branch) {
  return {branch.move.applied_to(sequence), branch.move, branch.finished > 0,
          static_cast<std::uint32_t>(branch.words)};
}

}  // namespace

const SolvedVariant& SearchSolver::shared() const {
  return SolvedVariant::of(words_->dictionary(), variant_);
}

const std::shared_ptr<const ChangedWords>& SearchSolver::changes() const {
  static const ChangedWords none{{}, 0};
  if (changes_ && revision_ == words_->revision()) return changes_;
  revision_ = words_->revision();
  // `none` has no owner, so threads do not contend for a count of its users.
  changes_ = revision_ == 0 ? std::shared_ptr<const ChangedWords>{std::shared_ptr<void>{}, &none}
                            : shared().changes_of(*words_);
  return changes_;
}

std::optional<Sequence> SearchSolver::word_for(const Sequence& sequence) const {
  if (const auto word = variant_.word_made(*words_, sequence)) return word;
  const std::vector<std::string> first = words_for(sequence, 1);
  return first.empty() ? std::nullopt : std::optional{Sequence{first.front()}};
}

std::vector<std::string> SearchSolver::words_for(const Sequence& sequence, std::size_t most) const {
  std::vector<std::string> found;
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

std::vector<Continuation> SearchSolver::continuations(const Sequence& sequence) const {
  std::vector<Continuation> moves;
  const SearchLimits limits;
  GameSearch search{shared(), changes(), limits};
  for (const Branch& branch : search.branches(sequence)) {
    moves.push_back(continuation_of(sequence, branch));
  }
  std::ranges::sort(moves, {}, &Continuation::sequence);
  return moves;
}

Outcome SearchSolver::outcome(const Sequence& sequence, int turn,
                              const SearchLimits& limits) const {
  if (is_word(sequence)) return outcome_among(Turns::only(last_mover(sequence)), turn);
  return GameSearch{shared(), changes(), limits}.outcome(sequence, {players(), turn});
}

std::vector<Outcome> SearchSolver::outcomes(const std::vector<Continuation>& moves,
                                            const SearchLimits& limits) const {
  GameSearch search{shared(), changes(), limits, moves.size()};
  // The moves with the fewest words come first, so a search that is cut short has settled the most.
  std::vector<std::size_t> order(moves.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return moves[index].words; });
  std::vector<Outcome> found(moves.size());
  for (const std::size_t index : order) {
    const Continuation& move = moves[index];
    const int turn = last_mover(move.sequence);
    found[index] =
        move.is_word ? Outcome::doomed : search.outcome(move.sequence, {players(), turn});
  }
  return found;
}

std::optional<Turns> SearchSolver::doomed(const Sequence& sequence,
                                          const SearchLimits& limits) const {
  if (is_word(sequence)) return Turns::only(last_mover(sequence));
  GameSearch search{shared(), changes(), limits, static_cast<std::size_t>(players())};
  Turns turns;
  for (int turn = 0; turn < players(); ++turn) {
    const Outcome outcome = search.outcome(sequence, {players(), turn});
    if (outcome == Outcome::unknown) return std::nullopt;
    if (outcome == Outcome::doomed) turns.insert(turn);
  }
  return turns;
}

std::optional<Continuation> SearchSolver::deciding_move(const Sequence& sequence, int turn,
                                                        const SearchLimits& limits) const {
  const auto branch =
      GameSearch{shared(), changes(), limits}.deciding_branch(sequence, {players(), turn});
  return branch ? std::optional{continuation_of(sequence, *branch)} : std::nullopt;
}

bool SearchSolver::prepare(int players, const SearchLimits& limits) const {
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

const FragmentGraph* SearchSolver::graph() const {
  return shared().build_graph();
}

GameSearch SearchSolver::walk() const {
  static const SearchLimits limits;
  return {shared(), changes(), limits};
}

}  // namespace ghost
