#include "server_sim/stats/sequential_test.hpp"

#include <cmath>

namespace ghost::sim {

std::string_view to_string(Decision decision) {
  constexpr std::array<std::string_view, 5> names{"undecided", "h0", "h1", "repeating",
                                                  "undecided"};
  return names[static_cast<int>(decision)];
}

void SequentialTest::add(std::uint64_t number, std::uint64_t fingerprint, int half_points,
                         Forfeited forfeited) {
  waiting_[number] = {fingerprint, half_points, forfeited};
  read_waiting();
}

void SequentialTest::merge(SequentialTest other) {
  // Only the one that was given the first pair has read anything.
  if (other.next_ > next_) std::swap(*this, other);
  waiting_.merge(other.waiting_);
  read_waiting();
}

SequentialTest SequentialTest::snapshot() const {
  SequentialTest copy{bounds_};
  copy.next_ = next_;
  copy.forfeited_pairs_ = forfeited_pairs_;
  copy.pairs_forfeited_by_ = pairs_forfeited_by_;
  copy.llr_ = llr_;
  copy.decision_ = decision_;
  return copy;
}

void SequentialTest::read_waiting() {
  while (decision_ == Decision::undecided && waiting_.contains(next_) &&
         waiting_.contains(next_ + 1)) {
    const Match first = waiting_.extract(next_++).mapped();
    read_pair(first, waiting_.extract(next_++).mapped());
  }
  if (decision_ != Decision::undecided) waiting_.clear();
}

void SequentialTest::read_pair(Match first, Match second) {
  bool has_forfeit = false;
  for (std::size_t bot = 0; bot < 2; ++bot) {
    if (!first.forfeited[bot] && !second.forfeited[bot]) continue;
    ++pairs_forfeited_by_[bot];
    has_forfeit = true;
  }
  if (has_forfeit) {
    ++forfeited_pairs_;
  } else {
    score_pair(first, second);
  }
  // A bot may fail just when it is losing, so the pairs that are left are no fair sample.
  const bool are_too_many = 10 * forfeited_pairs_ > next_ / 2;
  if (are_too_many && (decision_ != Decision::undecided || forfeited_pairs_ >= forfeit_patience)) {
    decision_ = Decision::forfeits;
  }
}

void SequentialTest::score_pair(Match first, Match second) {
  const std::size_t seen_before = seen_.size();
  seen_.insert({first.fingerprint, second.fingerprint});
  stale_pairs_ = seen_.size() == seen_before ? stale_pairs_ + 1 : 0;
  ++pairs_[first.half_points + second.half_points];

  // Repeats show how likely each score is, but add no weight to the evidence.
  distinct_share_ = static_cast<double>(seen_.size()) / (2 * sample_count(pairs_));
  llr_ = distinct_share_ * log_likelihood_ratio(pairs_, bounds_.elo0, bounds_.elo1);
  if (llr_ >= threshold || is_one_sided(bounds_.elo0, +1)) {
    decision_ = Decision::h1;
  } else if (llr_ <= -threshold || is_one_sided(bounds_.elo1, -1)) {
    decision_ = Decision::h0;
  } else if (stale_pairs_ == patience) {
    decision_ = Decision::repeating;
  }
}

/// With close bounds the ratio grows slowly even at 100-0. So a second test bets a stake, pair
/// after pair, that the score lies beyond `null_elo`. If it does not, the stake grows 1000-fold in
/// at most one test of 1000, however long the test runs (Ville's inequality).
bool SequentialTest::is_one_sided(double null_elo, int direction) const {
  const double expected = expected_score(null_elo);
  double log_stake = 0;
  for (int quarters = 0; quarters <= 4; ++quarters) {
    log_stake += pairs_[quarters] * std::log1p(direction * (quarters / 4.0 - expected));
  }
  return distinct_share_ * log_stake >= std::log(1000);
}

}  // namespace ghost::sim
