// Passes each result of a tournament to the store, the monitor and the printer.
#pragma once

#include "server_sim/results/results.hpp"
#include "server_sim/run/monitor.hpp"
#include "server_sim/run/result_printer.hpp"

namespace ghost::sim {

class TournamentRun final : public Recorder {
 public:
  TournamentRun(TournamentSetup& setup, bool json)
      : setup_{&setup}, monitor_{setup}, printer_{setup, json} {}

  const TournamentSetup& setup() const { return *setup_; }
  Monitor& monitor() { return monitor_; }

  /// Throws InputError if the stored tournament has another plan. A second call does nothing.
  void begin(std::vector<Entrant> entrants);
  /// Needs `begin`.
  Results& results() { return *results_; }
  void start_write(net::Host& host, net::Time now);
  bool is_complete() const { return results_ && results_->tally().is_complete(); }

  void add(const MatchRecord& match) override;
  void add(const CipherRecord& job) override { results_->add(job); }
  void add(const Incident& incident);
  void add(const BotLog& log) {
    if (results_) results_->add(log);
  }
  bool has_match(std::uint64_t number) const override { return results_->has_match(number); }
  bool has_job(BotId bot, int job) const override { return results_->has_job(bot, job); }
  bool is_decided() const override { return results_->is_decided(); }

  /// Whether a bot is absent, or was given up in this run.
  bool has_failed_bots() const { return has_failed_bots_; }

  /// A person has quit, so the tournament stops early with nothing wrong.
  void note_quit() { was_quit_ = true; }
  bool was_quit() const { return was_quit_; }

  /// Stores what is left, and prints the results.
  void conclude(const std::optional<LinkCounts>& links);

 private:
  void require_present(const std::vector<Entrant>& field) const;

  TournamentSetup* setup_;
  std::optional<Results> results_;
  std::vector<Incident> absent_;  // until play begins
  bool has_failed_bots_ = false;
  bool was_quit_ = false;
  Monitor monitor_;
  ResultPrinter printer_;
};

}  // namespace ghost::sim
