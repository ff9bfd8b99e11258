// Keeps the bot's totals true across reconnections: each round and each match counts once, and
// matches that end while the bot is away count as missed.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "bot/session/session_context.hpp"
#include "engine/rules/round.hpp"
#include "proto/standings.hpp"

namespace ghost::bot {

class Scorekeeper {
 public:
  /// A match's id and seed. Ids alone may start again with another tournament.
  using MatchKey = std::pair<std::uint64_t, std::uint64_t>;

  /// How much of a match the server has told.
  struct Told {
    std::uint64_t digest = 0;  // of its rounds
    int rounds = 0;
    bool has_ended = false;

    bool operator==(const Told&) const = default;
  };

  struct MatchState {
    MatchKey key;
    Told now;
    Told before;  // on earlier connections
  };

  explicit Scorekeeper(SessionContext& context) : context_{&context} {}

  MatchState start_match(MatchKey key);
  /// For each round of the match in turn, also those after `seat` is out.
  void count_round(MatchState& match, Seat seat, const Verdict& verdict, bool knows_reason,
                   Time now);
  /// Returns false if this very match was counted on an earlier connection.
  bool end_match(MatchState& match, bool won);
  /// The bot forgets a match that is not over. The server may tell it again.
  void interrupt_match(const MatchState& match);

  void on_outage();
  /// Call once the server has had time to tell the interrupted matches again.
  void count_missed_matches(Time now);
  void note_standings(const v1::Standings& message, Time now);
  void end_tournament(Time now);

  /// The latest that a server sent.
  const std::optional<proto::Standings>& standings() const { return standings_; }

 private:
  /// A server that is killed plays again the matches that it had not stored.
  static constexpr std::size_t max_recent = 4096;
  static constexpr std::size_t max_interrupted = 260'000;

  SessionContext* context_;
  cli::LogRateLimiter forfeit_log_{context_->log, "forfeits"};
  std::map<MatchKey, Told> told_before_;
  std::vector<std::pair<MatchKey, Told>> recently_ended_;  // a ring, once it is full
  std::size_t ended_count_ = 0;
  Counts before_tournament_;
  std::optional<proto::Standings> standings_;
  std::uint64_t standings_in_tournament_ = 0;
};

}  // namespace ghost::bot
