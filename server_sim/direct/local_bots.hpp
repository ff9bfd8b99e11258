// Plays a tournament on threads, with no sockets or clocks. Bots play exactly as they do over TCP.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/match/match_loop.hpp"
#include "server_sim/cipher/job_set.hpp"
#include "server_sim/launch/bot_spec.hpp"
#include "server_sim/run/tournament_run.hpp"

namespace ghost::sim {

/// The solved game for each bot's word list. All threads share them. Throws InputError.
std::vector<SolvedGame> solve_games(const std::vector<BotSpec>& bots, const Game& game,
                                    const WordList& words, std::uint64_t seed);

/// For one thread. The constructor's arguments must outlive it.
class LocalBots {
 public:
  LocalBots(const TournamentPlan& plan, const Game& game, const std::vector<BotSpec>& bots,
            const std::vector<SolvedGame>& games, const std::function<bool()>& is_stopping);

  /// Plays the fixture in `record`, and fills in the rest.
  void play(const Schedule& schedule, MatchRecord& record);

 private:
  struct Bot {
    std::unique_ptr<Strategy> strategy;
    const SolvedGame* game;
    std::string_view name;
    std::chrono::nanoseconds delay;
    bool is_always_late;
  };

  /// Holds each reply back for the bot's `delay`.
  struct DelayedAgent final : LocalAgent {
    DelayedAgent(const LocalBots& its_owner, const Bot& bot, const MatchSetup& setup)
        : LocalAgent{*bot.strategy, setup, its_owner.move_time_},
          owner{&its_owner},
          delay{bot.delay} {}
    std::optional<Reply> ask(const Referee& referee) override;

    const LocalBots* owner;
    std::chrono::nanoseconds delay;
  };

  /// For a bot whose `delay` is longer than the move time.
  struct LateAgent final : Agent {
    std::optional<Reply> ask(const Referee& /*referee*/) override { return Reason::late; }
    void on_verdict(const Referee& /*referee*/, const Verdict& /*verdict*/) override {}
  };

  const Game* game_;
  std::chrono::microseconds move_time_;
  std::function<bool()> is_stopping_;
  std::vector<Bot> bots_;
  std::vector<std::string_view> names_;
  std::vector<DelayedAgent> agents_;
  LateAgent late_agent_;
  MatchLoop loop_;
};

/// Solves the jobs as our bot does, and records each bot's answers.
void answer_jobs(const TournamentPlan& plan, const CipherJobSet& jobs, Recorder& recorder,
                 const std::function<bool()>& is_stopping);

/// Uses a thread for each core, up to --concurrency. Bots that learn get one thread, so that they
/// see their matches in order. Returns at the end of the tournament, or on SIGINT or SIGTERM.
void play_direct(TournamentRun& tournament, const std::vector<BotSpec>& bots);

}  // namespace ghost::sim
