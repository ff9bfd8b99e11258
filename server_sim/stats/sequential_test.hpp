// Decides between two bots as soon as their matches allow.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "common/plan/plan.hpp"
#include "server_sim/stats/elo.hpp"

namespace ghost::sim {

enum class Decision : std::uint8_t {
  undecided,
  h0,         // the first bot is not `elo1` ahead
  h1,         // it is more than `elo0` ahead
  repeating,  // more matches would tell nothing new
  forfeits,   // too many samples had a forfeit to say which bot plays better
};

/// A test that forfeits stopped is "undecided".
std::string_view to_string(Decision decision);

/// What a sequential test reads, and what it decides between.
struct TestDesign {
  /// Two bots that meet: a sample is a deal, and a match scores 1 if the first wins it.
  static TestDesign for_duel(SprtBounds bounds);
  /// Two bots that play the same deals apart. A match scores 1 if the first wins it, or if the
  /// second does not. An Elo point is the share of wins that it adds among equal opponents.
  static TestDesign for_pairs(SprtBounds bounds, int seats, std::uint64_t sample_size);

  SprtBounds bounds;
  std::uint64_t sample_size;  // in matches
  double mean0;               // the mean scores that the bounds stand for
  double mean1;
};

/// Reads samples in the order of their matches' numbers, not of their arrival: short matches finish
/// first, which would bias the test. The first decision is final. A sample with a forfeit is not
/// scored, because it says nothing about play.
class SequentialTest {
 public:
  /// log(0.95 / 0.05), for errors of 5% each way.
  static constexpr double threshold = 2.9444389791664403;
  /// The test ends after this many samples in a row that contain no new match.
  static constexpr int patience = 100;
  /// It ends once this many samples had a forfeit, if they are more than a tenth of all.
  static constexpr std::uint64_t forfeit_patience = 20;

  /// Whether each of the two bots forfeited a round.
  using Forfeited = std::array<bool, 2>;

  explicit SequentialTest(TestDesign design) : design_{design} {}

  /// `score` is from 0 to 1. Equal matches have equal fingerprints.
  void add(std::uint64_t number, std::uint64_t fingerprint, double score, Forfeited forfeited = {});
  /// `other` has none of this one's matches.
  void merge(SequentialTest other);
  /// The findings so far without the matches, so none may be added to it.
  SequentialTest snapshot() const;

  const SprtBounds& bounds() const { return design_.bounds; }
  Decision decision() const { return decision_; }
  double llr() const { return llr_; }
  std::uint64_t matches_read() const { return samples_read() * design_.sample_size; }
  std::uint64_t samples_read() const { return next_ / design_.sample_size; }
  std::uint64_t forfeited_pairs() const { return forfeited_pairs_; }
  std::uint64_t pairs_forfeited_by(std::size_t bot) const { return pairs_forfeited_by_[bot]; }

 private:
  struct Match {
    std::uint64_t fingerprint;
    double score;
    Forfeited forfeited;
  };

  void read_waiting();
  void read_sample();
  void score_sample();
  bool is_one_sided(double expected, int direction) const;

  TestDesign design_;
  std::map<std::uint64_t, Match> waiting_;
  std::uint64_t next_ = 0;  // the first match that is not in `sample_` or before it
  std::unordered_set<std::uint64_t> seen_;
  std::vector<Match> sample_;  // that is being read
  Scores scores_;
  std::uint64_t scored_matches_ = 0;
  std::uint64_t forfeited_pairs_ = 0;
  std::array<std::uint64_t, 2> pairs_forfeited_by_{};
  int stale_samples_ = 0;
  double distinct_share_ = 1;
  double llr_ = 0;
  Decision decision_ = Decision::undecided;
};

}  // namespace ghost::sim
