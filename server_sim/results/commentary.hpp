// Describes a finished match move by move.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/store/records.hpp"
#include "common/text/json_fwd.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/review.hpp"
#include "server_sim/results/reviewer.hpp"

namespace ghost::sim {

/// For judging one move. A report judges hundreds, and a viewer of the live page waits for them.
inline const SearchLimits review_limits{.max_steps = 100'000'000};

enum class Action : std::uint8_t { letter, challenge, word };

struct Step {
  Seat seat{};
  Action action{};
  Move move;
  Sequence sequence;  // after it
  Marks marks;        // by the referee's dictionary
  std::optional<std::uint32_t> microseconds;
  bool by_substitute = false;
  bool hurts_match = false;     // it is no blunder, but costs much of the seat's chance of winning
  std::string remark;           // the marks in words
  std::vector<double> chances;  // of each seat to win the match after it; empty if unknown
};

struct RoundCommentary {
  std::vector<Step> steps;
  std::string ending;                   // a sentence
  std::optional<std::string> rejected;  // what the loser sent, if it forfeited
  /// The loser's last answer that threw a safe round away, or else its last move. After a forfeit
  /// it is past the last step.
  std::size_t losing_step = 0;
  bool was_avoidable = false;   // it was lost by such an answer, or by a forfeit
  std::vector<double> chances;  // as in Step
};

/// Who lost a round and why, as a sentence.
std::string ending_of(const Verdict& verdict, const TournamentPlan& plan, const Fixture& fixture);

/// With the house words of the game, or those that the match has of its own.
MatchTrie words_at_start(const Game& game, const MatchRecord& match);

/// What the loser of this round sent when it forfeited, bounded and printable.
std::optional<std::string> rejected_in(const MatchRecord& match, int round);

/// One commentary for each round. Moves are marked only if there is a `reviewer`.
std::vector<RoundCommentary> annotate_rounds(const TournamentPlan& plan, const MatchRecord& match,
                                             const Reviewer* reviewer);

/// The commentary as text for a terminal.
std::string match_text(const TournamentPlan& plan, const MatchRecord& match,
                       const Reviewer* reviewer = nullptr);
/// The commentary as JSON, for programs and web pages.
boost::json::object match_json(const TournamentPlan& plan, const MatchRecord& match,
                               const Reviewer* reviewer);

}  // namespace ghost::sim
