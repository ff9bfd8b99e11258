// Chooses the next match in schedule order, and postpones those whose bots are busy or away.
#pragma once

#include <list>
#include <set>
#include <vector>

#include "server_sim/tournament/match_runner.hpp"

namespace ghost::sim {

class Matchmaker {
 public:
  /// The arguments that are passed by reference must outlive it.
  Matchmaker(const Schedule& schedule, std::size_t bots, const MatchRunner& matches,
             const Recorder& recorder)
      : schedule_{&schedule}, matches_{&matches}, recorder_{&recorder}, parked_(bots) {}

  /// Null if no match can start now. Valid until the next call.
  const Fixture* next();
  /// Something changed that may let `bot` take a match.
  void reconsider(BotId bot);
  /// Whether no match is left to start.
  bool exhausted() const;

 private:
  /// How far the schedule may run ahead of bots that cannot take their matches.
  static constexpr std::size_t max_parked = 20'000;

  bool can_take_match(BotId bot) const;
  bool offer(std::uint64_t number);

  const Schedule* schedule_;
  const MatchRunner* matches_;
  const Recorder* recorder_;
  Fixture fixture_;
  std::uint64_t next_number_ = 0;
  std::vector<std::list<std::uint64_t>> parked_;  // by the bot that they wait for
  std::size_t parked_count_ = 0;
  std::set<BotId> to_reconsider_;
};

}  // namespace ghost::sim
