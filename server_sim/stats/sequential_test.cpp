#include "server_sim/stats/sequential_test.hpp"

#include <algorithm>
#include <cmath>

namespace ghost::sim {

std::string_view to_string(Decision decision) {
  constexpr std::array<std::string_view, 5> names{"undecided", "h0", "h1", "repeating",
                                                  "undecided"};
  return names[static_cast<int>(decision)];
}

TestDesign TestDesign::for_duel(SprtBounds bounds) {
  return {bounds, 2, expected_score(bounds.elo0), expected_score(bounds.elo1)};
}

TestDesign TestDesign::for_pairs(SprtBounds bounds, int seats, std::uint64_t sample_size) {
  const auto mean_at = [&](double elo) {
    const double share = 1 / (1 + (seats - 1) * std::exp(-elo / elo_per_strength));
    return (1 + share - 1.0 / seats) / 2;
  };
  return {bounds, sample_size, mean_at(bounds.elo0), mean_at(bounds.elo1)};
}

void SequentialTest::add(std::uint64_t number, std::uint64_t fingerprint, double score,
                         Forfeited forfeited) {
  waiting_[number] = {fingerprint, score, forfeited};
  read_waiting();
}

void SequentialTest::merge(SequentialTest other) {
  // Only the one that was given the first match has read anything.
  if (other.next_ > next_) std::swap(*this, other);
  waiting_.merge(other.waiting_);
  read_waiting();
}

SequentialTest SequentialTest::snapshot() const {
  SequentialTest copy{design_};
  copy.next_ = next_;
  copy.forfeited_pairs_ = forfeited_pairs_;
  copy.pairs_forfeited_by_ = pairs_forfeited_by_;
  copy.llr_ = llr_;
  copy.decision_ = decision_;
  return copy;
}

void SequentialTest::read_waiting() {
  while (decision_ == Decision::undecided && waiting_.contains(next_)) {
    sample_.push_back(waiting_.extract(next_++).mapped());
    if (sample_.size() < design_.sample_size) continue;
    read_sample();
    sample_.clear();
  }
  if (decision_ != Decision::undecided) waiting_.clear();
}

void SequentialTest::read_sample() {
  bool has_forfeit = false;
  for (std::size_t bot = 0; bot < 2; ++bot) {
    if (std::ranges::none_of(sample_, [&](const Match& match) { return match.forfeited[bot]; }))
      continue;
    ++pairs_forfeited_by_[bot];
    has_forfeit = true;
  }
  if (has_forfeit) {
    ++forfeited_pairs_;
  } else {
    score_sample();
  }
  // A bot may fail just when it is losing, so the samples that are left are no fair ones.
  const bool are_too_many = 10 * forfeited_pairs_ > samples_read();
  if (are_too_many && (decision_ != Decision::undecided || forfeited_pairs_ >= forfeit_patience)) {
    decision_ = Decision::forfeits;
  }
}

void SequentialTest::score_sample() {
  const std::size_t seen_before = seen_.size();
  double sum = 0;
  for (const Match& match : sample_) {
    seen_.insert(match.fingerprint);
    sum += match.score;
  }
  stale_samples_ = seen_.size() == seen_before ? stale_samples_ + 1 : 0;
  // Rounding keeps the different scores few.
  constexpr double steps = 1 << 12;
  ++scores_[std::round(steps * sum / static_cast<double>(sample_.size())) / steps];
  scored_matches_ += sample_.size();

  // Repeats show how likely each score is, but add no weight to the evidence.
  distinct_share_ = static_cast<double>(seen_.size()) / static_cast<double>(scored_matches_);
  llr_ = distinct_share_ * log_likelihood_ratio(scores_, design_.mean0, design_.mean1);
  if (llr_ >= threshold || is_one_sided(design_.mean0, +1)) {
    decision_ = Decision::h1;
  } else if (llr_ <= -threshold || is_one_sided(design_.mean1, -1)) {
    decision_ = Decision::h0;
  } else if (stale_samples_ == patience) {
    decision_ = Decision::repeating;
  }
}

/// With close bounds the ratio grows slowly even at 100-0. So a second test bets a stake, sample
/// after sample, that the score lies beyond `expected`. If it does not, the stake grows 1000-fold
/// in at most one test of 1000, however long the test runs (Ville's inequality).
bool SequentialTest::is_one_sided(double expected, int direction) const {
  double log_stake = 0;
  for (const auto& [score, count] : scores_) {
    log_stake += count * std::log1p(direction * (score - expected));
  }
  return distinct_share_ * log_stake >= std::log(1000);
}

}  // namespace ghost::sim
