// What a tournament produces: a record of each match and each cipher job.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/plan/schedule.hpp"
#include "engine/rules/round.hpp"
#include "engine/rules/shared_house_words.hpp"

namespace ghost {

struct ReplyTime {
  Seat seat{};
  std::uint32_t microseconds = 0;

  bool operator==(const ReplyTime&) const = default;
};

/// What a bot really sent when it forfeited a round: an illegal reply, or one that came too late.
struct RejectedReply {
  static constexpr std::size_t max_bytes = 300;
  /// How the text starts that is sent for a line bot which has crashed, by the connector too.
  static constexpr std::string_view crash_note = "(nothing: the program ";

  int round = 0;
  std::string text;  // printable

  bool operator==(const RejectedReply&) const = default;
};

/// An answer that a stand-in gave for a person or a search that was out of time, or had left.
struct Substitution {
  Seat seat{};
  int round = 0;
  int turn = 0;  // how many moves of the round came before it

  /// For the answer that `asked` is about to give in `round`.
  static Substitution at(Seat asked, const Round& round) {
    return {asked, round.number, round.moves.size()};
  }

  bool operator==(const Substitution&) const = default;
};

inline constexpr std::chrono::sys_seconds unknown_time{};

/// Places and lives follow from replaying the verdicts on a Scoreboard.
struct MatchRecord {
  Fixture fixture;
  std::vector<Verdict> verdicts;
  /// Of every reply that came in time, in order. Empty for a match played without sockets.
  std::vector<ReplyTime> reply_times;
  std::vector<RejectedReply> rejected;  // at most one for each round, in order
  std::vector<Substitution> substitutions;
  /// Only in a bot's own record, or on a ladder that has banned more words since it began.
  /// Elsewhere all matches have those of the plan.
  std::optional<SharedHouseWords> house_words;
  /// When it ended. None until it is stored, and `unknown_time` if an earlier release stored it.
  std::optional<std::chrono::sys_seconds> time;
  std::uint64_t own_seed = 0;  // only in a bot's own record
};

/// The lives and places at the end of a match.
inline Scoreboard final_scoreboard(const Rules& rules, const MatchRecord& match) {
  Scoreboard scoreboard{rules};
  for (const Verdict& verdict : match.verdicts) scoreboard.lose_round(verdict.loser);
  return scoreboard;
}

/// The house words from this match on.
struct HouseWordsChange {
  std::uint64_t first_match = 0;
  SharedHouseWords words;
};

/// A failure of the program of a bot that the server started.
struct Incident {
  /// The values are stored, so they never change.
  enum class Kind : std::uint8_t {
    absent = 0,      // it never got ready, so it is no entrant
    restarted = 1,   // it ended during play, and was started again
    given_up = 2,    // it ended during play for good
    stray_line = 3,  // its program printed a line that was no answer
  };

  Kind kind{};
  std::string name;
  std::string reason;  // as in "exited with status 1"; for an absent bot, also its last output
  std::string source;  // of an absent bot, as in Entrant
};

/// What a bot that the server started has printed.
struct BotLog {
  std::string name;
  std::string text;
};

/// A bot's rating on a ladder at one time, in whole Elo points.
struct RatingPoint {
  BotId bot{};
  std::uint64_t matches = 0;  // that the bot had played
  std::chrono::sys_seconds time;
  int elo = 0;
  int low = 0;
  int high = 0;
};

/// A ladder may have begun the deals with lower numbers, also if none of their matches is stored.
struct ReservedDeals {
  std::uint64_t count = 0;
};

/// A ladder's totals, saved so that it need not read all of its matches again to go on.
struct Checkpoint {
  std::string bytes;
};

/// The values are stored, so they never change.
enum class CipherOutcome : std::uint8_t {
  correct = 0,
  wrong = 1,
  late = 2,      // no answer by the deadline
  gave_up = 3,   // answered "unknown"
  refused = 4,   // its queue was full
  unplayed = 5,  // it was away, or does not take such jobs
};
inline constexpr int cipher_outcome_count = 6;

/// The enumerator's name.
constexpr std::string_view to_string(CipherOutcome outcome) {
  constexpr std::array<std::string_view, cipher_outcome_count> names{
      "correct", "wrong", "late", "gave_up", "refused", "unplayed"};
  return names[static_cast<int>(outcome)];
}

struct CipherRecord {
  BotId bot{};
  int job = 0;  // from 0; every bot gets the same jobs
  std::string ciphertext;
  cipher::Answer answer;
  CipherOutcome outcome{};
  std::chrono::microseconds time{};
};

/// Receives results as they are produced, in any order.
class Recorder {
 public:
  virtual ~Recorder() = default;

  virtual void add(const MatchRecord& match) = 0;
  virtual void add(const CipherRecord& job) = 0;

  /// Whether a result is already in, from an earlier run.
  virtual bool has_match(std::uint64_t number) const = 0;
  virtual bool has_job(BotId bot, int job) const = 0;
  /// Whether a sequential test has its answer, so that no more matches need start.
  virtual bool is_decided() const = 0;
};

}  // namespace ghost
