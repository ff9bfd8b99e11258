// Adds up a tournament's records. The order in which they come makes no difference.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/store/records.hpp"
#include "engine/rules/scoreboard.hpp"
#include "server_sim/results/pair_table.hpp"
#include "server_sim/stats/histogram.hpp"
#include "server_sim/stats/paired_shares.hpp"
#include "server_sim/stats/sequential_test.hpp"

namespace ghost::sim {

/// The results of a bot, of a seat, or of a bot in a seat.
struct Totals {
  std::uint64_t matches = 0;
  std::uint64_t wins = 0;   // first place alone
  std::uint64_t draws = 0;  // first place shared
  std::uint64_t rounds = 0;
  std::uint64_t rounds_lost = 0;

  std::uint64_t losses() const { return matches - wins - draws; }
  Totals& operator+=(const Totals& other);
  void transfer(auto& archive) { archive(matches, wins, draws, rounds, rounds_lost); }
};

struct CipherTotals {
  std::array<std::uint64_t, cipher_outcome_count> outcomes{};
  Histogram times;  // of the answers, right or wrong

  std::uint64_t count(CipherOutcome outcome) const { return outcomes[static_cast<int>(outcome)]; }
  /// All but the unplayed.
  std::uint64_t submitted() const;
  CipherTotals& operator+=(const CipherTotals& other);
};

struct BotTally {
  std::vector<Totals> by_seat;  // empty until it has played
  std::array<std::uint64_t, reason_count> rounds_lost_by_reason{};
  Histogram reply_times;
  CipherTotals ciphers;
  std::uint64_t substitute_moves = 0;
  std::uint64_t restarts = 0;
  std::string given_up;          // why its program was not started again; empty if it was
  std::string stray_line;        // the first that its program printed
  std::int64_t last_played = 0;  // in seconds since 1970, or 0 if that is not known
  std::vector<RatingPoint> history;

  Totals totals() const;
  std::uint64_t rounds_lost(Reason reason) const {
    return rounds_lost_by_reason[static_cast<int>(reason)];
  }
  std::uint64_t forfeits() const;
  void transfer(auto& archive) {
    archive(by_seat, rounds_lost_by_reason, reply_times, substitute_moves, last_played);
  }
};

/// By seat.
std::vector<Finish> finishes_of(const Rules& rules, const MatchRecord& match);

/// A deal stays in memory until its last match is in, so threads with a Tally each should take runs
/// of consecutive matches.
class Tally {
 public:
  /// Throws InputError if the plan cannot be scheduled.
  explicit Tally(const TournamentPlan& plan);
  /// A tally of the same plan with nothing in it.
  Tally blank() const { return {plan_, planned_matches_, table_count_}; }
  /// A read-only copy. It omits the per-match data, so it is quick to make.
  std::shared_ptr<const Tally> snapshot() const;

  /// Each match and each job is added once, to one of the tallies that are merged.
  void add(const MatchRecord& match);
  void add(const CipherRecord& job);
  void add(const Incident& incident);
  /// These two are for an open field.
  void add(const Entrant& entrant);
  void add(const RatingPoint& point) { bots_[index(point.bot)].history.push_back(point); }
  /// From now on the plan has the names that everyone may see.
  void relabel(Labels labels);
  /// `other` has the same entrants.
  void merge(const Tally& other);
  /// Saves or loads what the matches of an open field have added up to.
  void transfer(auto& archive) {
    archive(matches_, rounds_, digest_, decided_by_forfeits_, first_played_, bots_, pairs_);
    bots_.resize(plan_->entrants.size());
  }

  const TournamentPlan& plan() const { return *plan_; }
  /// It never changes: a new entrant makes a new plan.
  const std::shared_ptr<const TournamentPlan>& shared_plan() const { return plan_; }
  /// An open field plans no more than it has, and a shard only its share.
  std::uint64_t planned_matches() const { return planned_matches_.value_or(matches_); }
  std::uint64_t matches() const { return matches_; }
  std::uint64_t rounds() const { return rounds_; }
  /// Matches are the same if the same bots made the same moves in the same seats.
  std::uint64_t distinct_matches() const { return pairs_.distinct_matches(); }
  /// A hash of every match's number, seating and moves, in hexadecimal.
  std::string digest() const;

  /// The matches whose places could differ if the forfeited rounds had gone the other way.
  std::uint64_t decided_by_forfeits() const { return decided_by_forfeits_; }
  /// Whether a table with distinct openings came to the end of them, and had to start again.
  bool openings_ran_out() const {
    return plan_->opening_count > 0 && openings_reached_ > plan_->opening_count;
  }

  /// Whether a sequential test has stopped.
  bool is_decided() const { return test_ && test_->decision() != Decision::undecided; }
  /// Whether all cipher jobs are in, and all matches unless a sequential test made them needless.
  bool is_complete() const;

  /// In the order of the entrants.
  const std::vector<BotTally>& bots() const { return bots_; }
  bool has_stray_line(const std::string& stored_name) const;
  /// The time of the first match that has one, as in `last_played`.
  std::int64_t first_played() const { return first_played_; }
  /// The bots that never got ready.
  const std::vector<Incident>& absent() const { return absent_; }
  std::vector<Totals> seats() const;
  CipherTotals ciphers() const;
  const PairTable& pairs() const { return pairs_; }
  /// Only with a baseline.
  std::optional<ShareComparison> comparison() const;
  const std::optional<SequentialTest>& sequential_test() const { return test_; }

 private:
  Tally(const TournamentPlan& plan, const std::optional<Schedule>& schedule);
  Tally(std::shared_ptr<const TournamentPlan> plan, std::optional<std::uint64_t> planned_matches,
        std::uint64_t table_count);

  void count_places(const MatchRecord& match);
  void count_rounds(const MatchRecord& match);
  void compare_bots(const MatchRecord& match, std::uint64_t fingerprint, SeatSet forfeited);
  void count_openings(const MatchRecord& match);

  std::shared_ptr<const TournamentPlan> plan_;
  std::optional<std::uint64_t> planned_matches_;
  std::uint64_t table_count_;
  std::uint64_t matches_ = 0;
  std::uint64_t rounds_ = 0;
  std::uint64_t jobs_ = 0;
  std::uint64_t digest_ = 0;
  std::uint64_t decided_by_forfeits_ = 0;
  std::int64_t first_played_ = 0;
  std::uint64_t openings_reached_ = 0;  // how far any table got in its shuffled openings
  std::vector<BotTally> bots_;
  std::vector<Incident> absent_;
  PairTable pairs_;
  std::optional<PairedShares> shares_;
  std::optional<SequentialTest> test_;
  std::vector<Finish> finishes_;  // of the match being added
};

}  // namespace ghost::sim
