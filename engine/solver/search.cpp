#include "engine/solver/search.hpp"

namespace ghost {
namespace {

constexpr Outcome opposite(Outcome outcome) {
  if (outcome == Outcome::unknown) return outcome;
  return outcome == Outcome::safe ? Outcome::doomed : Outcome::safe;
}

}  // namespace

const std::vector<Branch>& GameSearch::branches(const Sequence& sequence,
                                                std::optional<Positions> losing) {
  frame(0).position.set(sequence);
  return walk_to(0, losing);
}

const std::vector<Branch>& GameSearch::branches_after(std::size_t depth, const Branch& branch,
                                                      std::optional<Positions> losing) {
  frame(depth + 1).position.set(frames_[depth].position, branch.move);
  return walk_to(depth + 1, losing);
}

Outcome GameSearch::outcome(const Sequence& sequence, DoomQuestion question) {
  ask(sequence, question);
  const Outcome outcome = solve(0);
  return question_.turn == question.turn ? outcome : opposite(outcome);
}

std::optional<Branch> GameSearch::deciding_branch(const Sequence& sequence, DoomQuestion question) {
  ask(sequence, question);
  if (try_branches(0) != wanted_by_mover(sequence.size())) return std::nullopt;
  return frame(0).position.branches()[frame(0).tried];
}

GameSearch::Frame& GameSearch::frame(std::size_t depth) {
  if (depth == frames_.size()) frames_.push_back({{*shared_, *changed_}});
  return frames_[depth];
}

void GameSearch::ask(const Sequence& sequence, DoomQuestion question) {
  // Of two players exactly one is doomed, so one search answers for both.
  question_ = question.players == 2 ? DoomQuestion{2, 0} : question;
  ++asked_;
  graph_ = shared_->graph();
  table_ = graph_ != nullptr ? graph_->solution(question.players) : nullptr;
  if (table_ == nullptr) graph_ = nullptr;
  frame(0).position.set(sequence);
}

std::vector<Branch>& GameSearch::expand(std::size_t depth) {
  SearchPosition& position = frames_[depth].position;
  steps_ += position.expand(question_.losing(), graph_);
  return position.branches();
}

const std::vector<Branch>& GameSearch::walk_to(std::size_t depth, std::optional<Positions> losing) {
  SearchPosition& position = frames_[depth].position;
  // If the caller needs no `losing` counts, those for two players are taken, as they are cached.
  steps_ += losing ? position.expand(*losing, nullptr)
                   : position.expand(DoomQuestion{}.losing(), shared_->graph());
  return position.branches();
}

Outcome GameSearch::wanted_by_mover(int length) const {
  return length % question_.players == question_.turn ? Outcome::safe : Outcome::doomed;
}

Outcome GameSearch::solve(std::size_t depth) {
  SearchPosition& position = frames_[depth].position;
  if (table_ != nullptr && !position.is_changed()) {
    return outcome_among(table_->doomed(graph_->find(position.sequence().view())), question_.turn);
  }
  const std::string& key = position.key(question_);
  if (const auto known = shared_->outcomes().find(key)) return *known;
  const Outcome outcome = try_branches(depth);
  if (outcome != Outcome::unknown) shared_->outcomes().insert(key, outcome);
  return outcome;
}

/// Leaves `tried` at the branch that gives the mover what it wants, if one does.
Outcome GameSearch::try_branches(std::size_t depth) {
  if (must_stop(depth)) return Outcome::unknown;
  auto& [position, tried] = frames_[depth];
  std::vector<Branch>& branches = expand(depth);
  const int length = position.sequence().size();
  const Outcome wanted = wanted_by_mover(length);
  for (tried = 0; tried < branches.size(); ++tried) {
    if (evident_outcome(branches[tried], length) == wanted) return wanted;
  }
  std::erase_if(branches, [&](const Branch& branch) {
    return evident_outcome(branch, length) != Outcome::unknown;
  });

  // The fewer words end badly for the mover, the likelier and shorter is a proof.
  std::ranges::sort(branches, {}, [&](const Branch& branch) {
    return wanted == Outcome::safe ? branch.losing : branch.possible - branch.losing;
  });
  for (tried = 0; tried < branches.size(); ++tried) {
    frame(depth + 1).position.set(position, branches[tried].move);
    const Outcome outcome = solve(depth + 1);
    if (outcome != opposite(wanted)) return outcome;
  }
  return opposite(wanted);
}

/// The outcome after a move that completes a word, or that leaves only words that end alike.
Outcome GameSearch::evident_outcome(const MoveCounts& counts, int length) const {
  if (counts.finished > 0) return opposite(wanted_by_mover(length));
  if (graph_ != nullptr) return Outcome::unknown;
  if (counts.losing == 0) return Outcome::safe;
  return counts.losing == counts.possible ? Outcome::doomed : Outcome::unknown;
}

bool GameSearch::must_stop(std::size_t depth) {
  constexpr std::uint64_t steps_per_poll = 50'000;
  stopped_ = stopped_ || steps_ >= limits_->max_steps;
  if (stopped_ || steps_ < next_poll_) return stopped_;
  next_poll_ = steps_ + steps_per_poll;
  if (limits_->on_progress) {
    double done = 0;
    while (depth-- > 0) {
      auto& [position, tried] = frames_[depth];
      done = (static_cast<double>(tried) + done) / static_cast<double>(position.branches().size());
    }
    limits_->on_progress((static_cast<double>(asked_ - 1) + done) /
                         static_cast<double>(questions_));
  }
  stopped_ = limits_->should_stop && limits_->should_stop();
  return stopped_;
}

}  // namespace ghost
