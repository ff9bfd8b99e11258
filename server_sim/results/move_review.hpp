// Judges each bot's moves: how many were safe, and which mistakes it makes most often.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "server_sim/results/turns.hpp"

namespace ghost::sim {

struct Mistake {
  std::string request;  // as in "move at GHO"
  std::string played;
  std::string safe_moves;
  std::uint64_t count = 0;
  std::uint64_t first_match = 0;
};

/// A bot has a **choice** where it has a safe answer, and must challenge or could also head for a
/// word in a way that is not safe.
class MoveReview {
 public:
  /// Only so many of each bot's turns are judged, which bounds the time and the memory.
  static constexpr std::uint64_t max_turns = 20'000;

  /// `game` must outlive it.
  MoveReview(const Game& game, std::size_t bots) : game_{&game}, bots_(bots) {}

  void add(const MatchRecord& match);

  std::uint64_t choices(BotId bot) const { return bots_[index(bot)].choices; }
  /// From 0 to 1. None without a choice.
  std::optional<double> safe_share(BotId bot) const;
  /// The most frequent first.
  std::vector<Mistake> mistakes(BotId bot) const;

 private:
  struct Reviewed {
    std::uint64_t turns = 0;
    std::uint64_t choices = 0;
    std::uint64_t safe_choices = 0;
    std::map<std::pair<std::string, std::string>, Mistake> mistakes;
  };

  void judge(const Turn& turn, const MatchTrie& words, std::uint64_t match, Reviewed& bot) const;

  const Game* game_;
  std::vector<Reviewed> bots_;
};

}  // namespace ghost::sim
