// Decides between two bots as soon as their matches allow.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_set>

#include "common/plan/plan.hpp"
#include "server_sim/stats/elo.hpp"

namespace ghost::sim {

enum class Decision : std::uint8_t {
  undecided,
  h0,         // the first bot is not `elo1` ahead
  h1,         // it is more than `elo0` ahead
  repeating,  // more matches would tell nothing new
  forfeits,   // too many pairs had a forfeit to say which bot plays better
};

/// A test that forfeits stopped is "undecided".
std::string_view to_string(Decision decision);

/// Reads pairs of matches in the order of their numbers, not of their arrival: short matches finish
/// first, which would bias the sample. The first decision is final. A pair with a forfeit is not
/// scored, because it says nothing about play.
class SequentialTest {
 public:
  /// log(0.95 / 0.05), for errors of 5% each way.
  static constexpr double threshold = 2.9444389791664403;
  /// The test ends after this many pairs in a row that contain no new match.
  static constexpr int patience = 100;
  /// It ends once this many pairs had a forfeit, if they are more than a tenth of all.
  static constexpr std::uint64_t forfeit_patience = 20;

  /// Whether each of the two bots forfeited a round.
  using Forfeited = std::array<bool, 2>;

  explicit SequentialTest(SprtBounds bounds) : bounds_{bounds} {}

  /// `half_points` are the first bot's: 0, 1 or 2. Equal matches have equal fingerprints.
  void add(std::uint64_t number, std::uint64_t fingerprint, int half_points,
           Forfeited forfeited = {});
  /// `other` has none of this one's matches.
  void merge(SequentialTest other);
  /// The findings so far without the matches, so none may be added to it.
  SequentialTest snapshot() const;

  const SprtBounds& bounds() const { return bounds_; }
  Decision decision() const { return decision_; }
  double llr() const { return llr_; }
  std::uint64_t matches_read() const { return next_; }
  std::uint64_t forfeited_pairs() const { return forfeited_pairs_; }
  std::uint64_t pairs_forfeited_by(std::size_t bot) const { return pairs_forfeited_by_[bot]; }

 private:
  struct Match {
    std::uint64_t fingerprint;
    int half_points;
    Forfeited forfeited;
  };

  void read_waiting();
  void read_pair(Match first, Match second);
  void score_pair(Match first, Match second);
  bool is_one_sided(double null_elo, int direction) const;

  SprtBounds bounds_;
  std::map<std::uint64_t, Match> waiting_;
  std::uint64_t next_ = 0;
  std::unordered_set<std::uint64_t> seen_;
  Scores pairs_{};
  std::uint64_t forfeited_pairs_ = 0;
  std::array<std::uint64_t, 2> pairs_forfeited_by_{};
  int stale_pairs_ = 0;
  double distinct_share_ = 1;
  double llr_ = 0;
  Decision decision_ = Decision::undecided;
};

}  // namespace ghost::sim
