#include "engine/solver/solver.hpp"

#include "engine/solver/search.hpp"

namespace ghost {

Solver::Solver(const Variant& variant, const MatchTrie& words)
    : variant_{variant}, words_{&words}, back_end_{TrieSolver{words}} {
  if (!variant.only_appends()) back_end_.emplace<SearchSolver>(variant, words);
}

bool Solver::is_word(const Sequence& sequence) const {
  return variant_.word_made(*words_, sequence).has_value();
}

std::optional<Sequence> Solver::word_for(const Sequence& sequence) const {
  return std::visit([&](const auto& solver) { return solver.word_for(sequence); }, back_end_);
}

std::vector<std::string> Solver::words_for(const Sequence& sequence, std::size_t most) const {
  return std::visit([&](const auto& solver) { return solver.words_for(sequence, most); },
                    back_end_);
}

std::vector<Continuation> Solver::continuations(const Sequence& sequence) const {
  return std::visit([&](const auto& solver) { return solver.continuations(sequence); }, back_end_);
}

Outcome Solver::outcome(const Sequence& sequence, int turn, const SearchLimits& limits) const {
  return std::visit([&](const auto& solver) { return solver.outcome(sequence, turn, limits); },
                    back_end_);
}

std::vector<Outcome> Solver::outcomes(const std::vector<Continuation>& moves,
                                      const SearchLimits& limits) const {
  return std::visit([&](const auto& solver) { return solver.outcomes(moves, limits); }, back_end_);
}

std::optional<Turns> Solver::doomed(const Sequence& sequence, const SearchLimits& limits) const {
  return std::visit([&](const auto& solver) { return solver.doomed(sequence, limits); }, back_end_);
}

std::optional<Continuation> Solver::deciding_move(const Sequence& sequence, int turn,
                                                  const SearchLimits& limits) const {
  if (is_word(sequence)) return std::nullopt;
  return std::visit(
      [&](const auto& solver) { return solver.deciding_move(sequence, turn, limits); }, back_end_);
}

bool Solver::prepare(int players, const SearchLimits& limits) const {
  words_->dictionary().prepare(players);
  const auto* search = std::get_if<SearchSolver>(&back_end_);
  return search == nullptr || search->prepare(players, limits);
}

const FragmentGraph* Solver::graph() const {
  const auto* search = std::get_if<SearchSolver>(&back_end_);
  return search != nullptr ? search->graph() : nullptr;
}

GameSearch Solver::walk() const {
  return std::get<SearchSolver>(back_end_).walk();
}

}  // namespace ghost
