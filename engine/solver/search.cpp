#include "engine/solver/search.hpp"

namespace ghost {
namespace {

constexpr std::uint64_t steps_per_position = 50;
constexpr std::uint64_t steps_per_poll = 50'000;

constexpr Outcome opposite(Outcome outcome) {
  if (outcome == Outcome::unknown) return outcome;
  return outcome == Outcome::safe ? Outcome::doomed : Outcome::safe;
}

}  // namespace

GameSearch::GameSearch(const SolvedVariant& shared, const std::vector<WordChange>& changes,
                       const SearchLimits& limits, std::size_t questions)
    : shared_{&shared},
      changes_{&changes},
      limits_{&limits},
      graph_{shared.graph()},
      questions_{questions} {}

const std::vector<Branch>& GameSearch::branches(const Sequence& sequence) {
  start(sequence);
  expand(frame(0));
  return frame(0).branches;
}

const std::vector<Branch>& GameSearch::branches_after(std::size_t depth, const Branch& branch) {
  descend(depth, branch);
  expand(frame(depth + 1));
  return frame(depth + 1).branches;
}

Outcome GameSearch::outcome(const Sequence& sequence, int players, int turn) {
  // Of two players exactly one is doomed, so one search answers for both.
  if (players == 2 && turn == 1) return opposite(outcome(sequence, players, 0));
  ask(players, turn);
  start(sequence);
  return solve(0);
}

std::optional<Branch> GameSearch::deciding_branch(const Sequence& sequence, int players, int turn) {
  const bool is_mover = sequence.size() % players == turn;
  if (players == 2) turn = 0;
  ask(players, turn);
  start(sequence);
  const Outcome wanted =
      (players == 2 ? sequence.size() % 2 == 0 : is_mover) ? Outcome::safe : Outcome::doomed;
  if (try_branches(0) != wanted) return std::nullopt;
  return frame(0).branches[frame(0).tried];
}

GameSearch::Frame& GameSearch::frame(std::size_t depth) {
  if (depth == frames_.size()) {
    frames_.push_back({{},
                       {},
                       {},
                       false,
                       {},
                       {shared_->variant(), shared_->dictionary().alphabet().size()},
                       {},
                       0});
  }
  return frames_[depth];
}

void GameSearch::ask(int players, int turn) {
  players_ = players;
  turn_ = turn;
  losing_ = Positions::every(players, turn);
  ++asked_;
  graph_ = shared_->graph();
  table_ = graph_ != nullptr ? graph_->solution(players) : nullptr;
  if (table_ == nullptr) graph_ = nullptr;
}

void GameSearch::start(const Sequence& sequence) {
  Frame& first = frame(0);
  first.sequence = sequence;
  first.has_words = false;
  first.changes.clear();
  for (const WordChange& change : *changes_) {
    if (shared_->variant().can_become(sequence, change.word)) first.changes.push_back(&change);
  }
}

void GameSearch::descend(std::size_t depth, const Branch& branch) {
  const Frame& parent = frames_[depth];
  Frame& child = frame(depth + 1);
  child.sequence = branch.move.applied_to(parent.sequence);
  child.changes.clear();
  for (const WordChange* change : parent.changes) {
    if (shared_->variant().can_become(child.sequence, change->word))
      child.changes.push_back(change);
  }
  steps_ += parent.changes.size();
  child.has_words = parent.has_words;
  if (child.has_words) parent.finder.select(parent.sequence, branch, parent.words, child.words);
}

void GameSearch::expand(Frame& at) {
  if (graph_ != nullptr) {
    expand_from_graph(at);
  } else {
    expand_from_words(at);
  }
  at.finder.apply(at.sequence, at.changes, at.branches);
  // The graph does not know endings.
  if (graph_ != nullptr) {
    for (Branch& branch : at.branches) branch.endings = Positions::first(max_word_length);
  }
  steps_ += steps_per_position + at.changes.size();
}

void GameSearch::expand_from_graph(Frame& at) const {
  at.branches.clear();
  const auto add_children = [&](FragmentId id, bool reversed) {
    for (std::size_t edge = 0; edge < graph_->children(id).size(); ++edge) {
      const FragmentId child = graph_->children(id)[edge];
      const Move move = graph_->moves(id)[edge];
      at.branches.push_back({.endings = {},
                             .words = static_cast<std::int32_t>(graph_->word_count(child)),
                             .finished = graph_->is_word(child) ? 1 : 0,
                             .move = reversed ? move.after_reversing() : move});
    }
  };
  if (const FragmentId id = graph_->find(at.sequence.view()); id != no_node) {
    return add_children(id, false);
  }
  if (!shared_->variant().may_reverse) return;
  // A sequence that is no fragment has the children of its reversal.
  Sequence reversed = at.sequence;
  reversed.reverse();
  if (const FragmentId id = graph_->find(reversed.view()); id != no_node) add_children(id, true);
}

void GameSearch::expand_from_words(Frame& at) {
  const WordIndex& index = shared_->index();
  if (at.has_words) {
    steps_ += at.words.size();
    return at.finder.find(at.sequence, index, at.words, at.branches);
  }
  const std::string key{at.sequence.view()};
  if (const auto known = shared_->branches().find(key)) {
    at.branches = **known;
    return;
  }
  at.words.clear();
  index.for_each_candidate(at.sequence, [&](WordId id) {
    if (shared_->variant().can_become(at.sequence, index.written(id))) at.words.push_back(id);
    ++steps_;
    return true;
  });
  at.finder.find(at.sequence, index, at.words, at.branches);
  at.has_words = at.words.size() <= BranchFinder::max_noted_words;
  if (at.has_words) return;
  shared_->branches().insert(key, std::make_shared<const std::vector<Branch>>(at.branches),
                             at.branches.size() * sizeof(Branch));
  at.words = {};
}

Outcome GameSearch::solve(std::size_t depth) {
  Frame& at = frames_[depth];
  if (table_ != nullptr && at.changes.empty()) {
    const Turns doomed = table_->doomed(graph_->find(at.sequence.view()));
    return doomed.contains(turn_) ? Outcome::doomed : Outcome::safe;
  }

  // The separators are below all letters.
  at.key = at.sequence.view();
  at.key += {static_cast<char>(players_), static_cast<char>(turn_)};
  for (const WordChange* change : at.changes) (at.key += change->word) += ' ';
  if (const auto known = shared_->outcomes().find(at.key)) return *known;

  const Outcome outcome = try_branches(depth);
  if (outcome != Outcome::unknown) shared_->outcomes().insert(at.key, outcome);
  return outcome;
}

/// Leaves `tried` at the branch that decides, if one does.
Outcome GameSearch::try_branches(std::size_t depth) {
  if (must_stop(depth)) return Outcome::unknown;
  Frame& at = frames_[depth];
  expand(at);
  const int length = at.sequence.size();
  const Outcome wanted = length % players_ == turn_ ? Outcome::safe : Outcome::doomed;
  for (at.tried = 0; at.tried < at.branches.size(); ++at.tried) {
    if (evident_outcome(at.branches[at.tried], length) == wanted) return wanted;
  }
  std::erase_if(at.branches, [&](const Branch& branch) {
    return evident_outcome(branch, length) != Outcome::unknown;
  });

  // Few words make a short proof, and so do few that end on the wrong side.
  std::ranges::sort(at.branches, {}, [&](const Branch& branch) {
    const int against = length % 2 == 0 ? branch.odd_words : branch.words - branch.odd_words;
    return players_ == 2 ? against : branch.words;
  });
  for (at.tried = 0; at.tried < at.branches.size(); ++at.tried) {
    descend(depth, at.branches[at.tried]);
    const Outcome outcome = solve(depth + 1);
    if (outcome != opposite(wanted)) return outcome;
  }
  return opposite(wanted);
}

Outcome GameSearch::evident_outcome(const Branch& branch, int length) const {
  const Positions endings = branch.finished > 0 ? Positions::only(length) : branch.endings;
  if ((endings & losing_).empty()) return Outcome::safe;
  return (endings - losing_).empty() ? Outcome::doomed : Outcome::unknown;
}

bool GameSearch::must_stop(std::size_t depth) {
  stopped_ = stopped_ || steps_ >= limits_->max_steps;
  if (stopped_ || steps_ < next_poll_) return stopped_;
  next_poll_ = steps_ + steps_per_poll;
  if (limits_->on_progress) {
    double done = 0;
    while (depth-- > 0) {
      const Frame& at = frames_[depth];
      done = (static_cast<double>(at.tried) + done) / static_cast<double>(at.branches.size());
    }
    limits_->on_progress((static_cast<double>(asked_ - 1) + done) /
                         static_cast<double>(questions_));
  }
  stopped_ = limits_->should_stop && limits_->should_stop();
  return stopped_;
}

}  // namespace ghost
