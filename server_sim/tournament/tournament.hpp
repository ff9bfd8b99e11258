// A tournament among the lobby's clients: its matches and its cipher jobs, from first to last.
#pragma once

#include "common/cli/log.hpp"
#include "server_sim/lobby/activity.hpp"
#include "server_sim/tournament/cipher_job_runner.hpp"
#include "server_sim/tournament/match_runner.hpp"
#include "server_sim/tournament/matchmaker.hpp"

namespace ghost::sim {

/// How a tournament is run. None of it changes the results of bots that answer in time.
struct RunSettings {
  std::size_t concurrency = 16;
  GracePolicy policy;
  /// How many of the bots that answer one request at a time may be working on one.
  std::size_t max_thinking = SIZE_MAX;
};

class Tournament final : public Activity {
 public:
  /// The arguments that are passed by reference must outlive it.
  Tournament(const TournamentPlan& plan, const Game& game, const CipherJobSet& jobs,
             RunSettings run_settings, std::span<Client* const> clients, Recorder& recorder,
             const cli::Log& log);

  void on_ready(Client& client, Time now) override;
  void on_absent(Client& client, Time now) override;
  bool on_reply(Client& client, const v1::Reply& reply, Time now) override {
    return matches_.take(client, reply, now);
  }
  bool on_answer(Client& client, const v1::CipherAnswer& answer, Time now) override {
    return ciphers_.take(client, answer, now);
  }
  void on_match_request(Client& client) override { matchmaker_.reconsider(client.id); }
  void on_idle(Time now) override;
  void on_time(Time now) override;
  Time next_wake() const override;
  bool finished() const override { return matches_are_over() && ciphers_.finished(); }

  /// In an open field, the owner starts the matches, and `clients` is null where a bot is
  /// dismissed.
  void start(const Fixture& fixture, Time now) { matches_.start(fixture, now); }
  /// The bot is about to get ready, with all of its grace.
  void expect(BotId bot, bool is_on_this_machine);
  /// The bot is away, and has no match.
  void dismiss(BotId bot) { context_.attendance.give_up_on(bot); }

  /// Stops waiting for a bot, if it is away.
  void give_up_on(BotId bot, Time now);
  /// The bot, which is away, loses the rounds that it was asked about. Its other matches wait.
  void on_crash(BotId bot, Time now);
  bool is_gone(BotId bot) const { return context_.attendance[bot] == Presence::gone; }
  const MatchRunner& matches() const { return matches_; }

 private:
  bool matches_are_over() const { return matchmaker_.exhausted() && matches_.size() == 0; }
  Time next_deadline() const;

  const cli::Log* log_;
  std::size_t concurrency_;
  TournamentContext context_;
  Matchmaker matchmaker_;
  MatchRunner matches_;
  CipherJobRunner ciphers_;
  bool has_more_to_start_ = false;
  Time catching_up_until_;
};

}  // namespace ghost::sim
