// A match as it is shown to the person who plays it.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/net/link.hpp"
#include "common/store/records.hpp"
#include "engine/player/match_view.hpp"

namespace ghost::bot {

struct ShownMatch {
  /// So that a line stays short even after the longest match.
  static constexpr std::size_t max_rounds = 100;

  struct Turn {
    Round round;
    Seat asked{};
    net::Time ends;
    std::optional<std::uint64_t> question;  // the request's id, while the person may answer it
    std::string remark;                     // a hint, or why an answer was refused
  };

  struct PastRound {
    Verdict verdict;
    Scoreboard scoreboard;  // after it
    std::string review;
  };

  ShownMatch(std::uint64_t match_id, const MatchSetup& setup);

  void add(const Verdict& verdict);
  void add(const Substitution& answer);
  void show_turn(Turn next);
  void add_review(int round, std::string review);
  bool is_live() const { return !scoreboard.finished() && !is_interrupted; }

  /// How many answers a substitute gave for a seat, in one round or in all.
  int substitute_moves(Seat of, std::optional<int> round = {}) const;

  std::uint64_t id;
  Rules rules;
  Seat seat;
  std::vector<std::string> names;
  HouseWords house_words;
  Scoreboard scoreboard;
  std::optional<Turn> turn;
  std::deque<PastRound> rounds;
  std::set<int> hinted_rounds;
  /// By round and turn, the seat for which a substitute answered.
  std::map<std::pair<int, int>, Seat> substitutions;
  SeatSet away;  // a substitute gave their latest answers
  bool was_left = false;
  bool is_interrupted = false;  // the link to the server was lost, and it has not been sent again

 private:
  void note_who_is_back(const Round& round);
};

}  // namespace ghost::bot
