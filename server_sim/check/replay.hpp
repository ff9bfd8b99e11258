// Puts the positions of a stored match to a bot again, and compares its answers with the record.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/text/json_fwd.hpp"
#include "server_sim/check/checker.hpp"
#include "server_sim/results/turns.hpp"

namespace ghost::sim {

/// An answer gets the last of these that applies to it.
enum class AnswerResult { same, differs, unsafe, illegal, missing };

struct ReplayedAnswer {
  Turn turn;
  AnswerResult result{};
  std::optional<Reply> answer;          // if it was legal, even if it came too late
  std::vector<std::string> safe_moves;  // if it threw away a safe round
  std::string detail;                   // why it is illegal or missing
  bool lost_connection = false;
};

/// The match always goes on with the recorded move, so each answer is judged in its real position.
class Replay {
 public:
  /// A bot that crashes or hangs this many times is not asked again.
  static constexpr int max_failures = 5;

  /// Without `seat`, it replays the seat with the bot's name, or else every seat in turn.
  /// Throws InputError if the match cannot have been played with this plan and these words.
  Replay(TournamentPlan plan, WordList words, MatchRecord match, std::optional<Seat> seat);

  /// Takes the bot's new connection, and asks until the replay is over or the bot crashes or hangs.
  /// The next call goes on after that position.
  void run(Checker& checker, Duration ready_time);
  /// Ends the replay with positions left.
  void stop(std::string reason) { stopped_ = std::move(reason); }
  bool is_over() const { return !stopped_.empty() || (has_run_ && not_asked() == 0); }

  const TournamentPlan& plan() const { return plan_; }
  const WordList& words() const { return words_; }
  const MatchRecord& match() const { return match_; }
  const std::string& name_in(Seat seat) const;
  /// Empty until the bot has logged in, unless a seat was given.
  SeatSet seats() const { return seats_; }
  /// By seat, and then in the order of play.
  const std::vector<ReplayedAnswer>& answers() const { return answers_; }
  std::size_t count(AnswerResult result) const;
  std::size_t not_asked() const;
  /// Why the replay ended early; empty if it did not.
  const std::string& stopped() const { return stopped_; }
  /// Whether every position got a legal answer in time.
  bool passed() const;

 private:
  bool is_own_record() const { return plan_.format == Format::record; }
  void choose_seats(const std::string& login_name);
  bool replay_seat(Checker& checker, Seat seat);
  void announce(Checker& checker, CheckMatch& match) const;

  TournamentPlan plan_;
  WordList words_;
  MatchRecord match_;
  MatchSeeds seeds_;
  std::vector<Seat> asked_seats_;  // for each turn
  SeatSet seats_;
  std::vector<ReplayedAnswer> answers_;
  bool has_run_ = false;
  int failures_ = 0;
  std::string stopped_;
};

/// A table of the answers that are not `same`, and the counts.
std::string replay_text(const Replay& replay);
boost::json::object replay_json(const Replay& replay);

}  // namespace ghost::sim
