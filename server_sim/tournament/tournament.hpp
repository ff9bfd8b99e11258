// A tournament among the lobby's clients: its matches and its cipher jobs, from first to last.
#pragma once

#include "server_sim/lobby/activity.hpp"
#include "server_sim/tournament/cipher_job_runner.hpp"
#include "server_sim/tournament/matchmaker.hpp"
#include "server_sim/tournament/stall_guard.hpp"

namespace ghost::sim {

/// How a tournament is run. None of it changes the results of bots that answer in time.
struct RunSettings {
  std::size_t concurrency = 16;
  GracePolicy policy;
  std::size_t max_thinking = SIZE_MAX;  // as in RunnerSettings
};

class Tournament final : public Activity, MatchOwner {
 public:
  /// The arguments that are passed by reference must outlive it.
  Tournament(const TournamentPlan& plan, const Game& game, const CipherJobSet& jobs,
             RunSettings run_settings, std::span<Client* const> clients, Recorder& recorder,
             const cli::Log& log);

  MatchRunner& matches() { return matches_; }

  void on_ready(Client& client, Time now) override;
  void on_absent(Client& client, Time now) override { matches_.on_absent(client, now); }
  bool on_reply(Client& client, const v1::Reply& reply, Time now) override {
    return matches_.take(client, reply, now);
  }
  bool on_answer(Client& client, const v1::CipherAnswer& answer, Time now) override {
    return client.original == nullptr && ciphers_.take(client, answer, now);
  }
  void on_match_request(Client& client) override { matchmaker_.reconsider(client.id); }
  void on_idle(Time now) override;
  void on_time(Time now) override;
  Time next_wake() const override;
  bool finished() const override { return matches_are_over() && ciphers_.finished(); }

 private:
  void on_match_over(const MatchRecord& match, std::span<Client* const> clients) override;
  void on_gone(BotId bot, Time now) override { on_presence_change(matches_.client(bot), now); }
  void on_presence_change(const Client& client, Time now);

  bool matches_are_over() const { return matchmaker_.exhausted() && matches_.size() == 0; }
  Time next_deadline() const { return std::min(matches_.next_wake(), ciphers_.next_wake()); }

  const TournamentPlan* plan_;
  Recorder* recorder_;
  std::size_t concurrency_;
  Schedule schedule_;
  MatchRunner matches_;
  Matchmaker matchmaker_;
  CipherJobRunner ciphers_;
  StallGuard stall_guard_;
  bool has_more_to_start_ = false;
};

}  // namespace ghost::sim
