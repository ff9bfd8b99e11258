// One bot's record, its forfeits and its lost matches, for an author who asks why it lost.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "common/text/json_fwd.hpp"
#include "server_sim/results/tally.hpp"
#include "server_sim/results/turns.hpp"

namespace ghost::sim {

struct Forfeit {
  std::uint64_t match = 0;
  Round round;
  Reason reason{};
  std::optional<std::string> sent;
  bool is_too_old = false;  // the match was stored before rejected replies were
};

struct Blunder {
  Turn turn;
  std::vector<std::string> safe_moves;
};

/// Takes matches in any order. Its lists keep the highest match numbers, so its memory is bounded.
class BotReport {
 public:
  static constexpr std::size_t max_listed = 100;

  /// `plan` must outlive it. `is_too_old` says whether a match was stored before rejected replies
  /// were, and is asked only about forfeits that enter the list.
  BotReport(const TournamentPlan& plan, BotId bot,
            std::function<bool(std::uint64_t)> is_too_old = {});

  /// All ignore what does not concern this bot.
  void add(const MatchRecord& match);
  void add(const Incident& incident);
  void add(const RatingPoint& point) {
    if (point.bot == bot_) history_.push_back(point);
  }

  /// Takes from `tally` what is not in matches. If the tally has more of the bot's matches than
  /// were added here, its totals replace those counted here.
  void complete_from(const Tally& tally);

  const TournamentPlan& plan() const { return *plan_; }
  const Entrant& entrant() const { return plan_->entrants[index(bot_)]; }
  const std::string& name() const { return entrant().name; }
  const Totals& totals() const { return totals_; }
  std::uint64_t rounds_lost(Reason reason) const { return by_reason_[static_cast<int>(reason)]; }
  std::uint64_t forfeit_count() const { return forfeit_count_; }
  std::uint64_t restarts() const { return restarts_; }
  /// Why its program was not started again; empty if it was.
  const std::string& given_up() const { return given_up_; }
  /// In quotes. Empty if its program printed none.
  const std::string& stray_line() const { return stray_line_; }
  const std::vector<RatingPoint>& history() const { return history_; }
  /// Those that it has met.
  const std::map<BotId, HeadToHead>& opponents() const { return opponents_; }
  /// By match and round.
  const auto& forfeits() const { return forfeits_; }
  /// By number. A match is lost unless the bot has or shares first place.
  const std::map<std::uint64_t, MatchRecord>& lost_matches() const { return lost_matches_; }

  /// These need a match that the bot played.
  Seat seat_in(const MatchRecord& match) const;
  int forfeits_in(const MatchRecord& match) const;
  /// The bot's first answer that threw away a safe round.
  std::optional<Blunder> first_blunder(const MatchRecord& match, const Game& game) const;

 private:
  void count_places(const MatchRecord& match, Seat own);
  void add_forfeit(const MatchRecord& match, const Verdict& verdict);

  const TournamentPlan* plan_;
  BotId bot_;
  std::function<bool(std::uint64_t)> is_too_old_;
  Totals totals_;
  std::array<std::uint64_t, reason_count> by_reason_{};
  std::uint64_t forfeit_count_ = 0;
  std::uint64_t restarts_ = 0;
  std::string given_up_;
  std::string stray_line_;
  std::vector<RatingPoint> history_;
  std::map<BotId, HeadToHead> opponents_;
  std::map<std::pair<std::uint64_t, int>, Forfeit> forfeits_;
  std::map<std::uint64_t, MatchRecord> lost_matches_;
};

/// A name without a version stands for its newest one. Throws InputError with the names that there
/// are.
BotId find_bot(const TournamentPlan& plan, std::string_view name);

std::string bot_report_text(const BotReport& report, const Game& game);
/// Without `game` it has no `first_blunder`, which would reveal a private dictionary.
/// Searching for those can take long, and `stop` leaves out the rest of them.
boost::json::object bot_report_json(const BotReport& report, const Game* game,
                                    const std::stop_token& stop = {});

}  // namespace ghost::sim
