// A tournament from its options to its printed results, whichever way its matches are played.
#pragma once

#include <map>
#include <optional>

#include "common/cli/program.hpp"
#include "common/cli/progress.hpp"
#include "engine/rules/game.hpp"
#include "server_sim/cipher/job_set.hpp"
#include "server_sim/lobby/lobby.hpp"
#include "server_sim/options/tournament_options.hpp"
#include "server_sim/store/results.hpp"
#include "server_sim/web/live_page.hpp"

namespace ghost::sim {

class TournamentRun final : public Recorder {
 public:
  /// Reads and checks all input. Throws InputError.
  TournamentRun(const TournamentOptions& options, const cli::Context& context);

  const TournamentOptions& options() const { return *options_; }
  const cli::Log& log() const { return context_->log; }
  const TournamentPlan& plan() const { return plan_; }
  const WordList& words() const { return words_; }
  const Game& game() const { return game_; }
  const CipherJobSet& jobs() const { return jobs_; }
  /// Null unless a tournament is being resumed.
  const TournamentPlan* stored_plan() const { return file_ ? file_->stored_plan() : nullptr; }

  /// Throws InputError if the plan cannot be played by so many bots.
  void check_field_size(std::size_t bots) const;
  /// Throws InputError if a stored tournament is another one. A second call does nothing.
  void begin(std::vector<Entrant> entrants);
  /// Null before `begin`.
  Results* results() { return results_.get(); }

  void add(const MatchRecord& match) override;
  void add(const CipherRecord& job) override { results_->add(job); }
  bool has_match(std::uint64_t number) const override { return results_->has_match(number); }
  bool has_job(BotId bot, int job) const override { return results_->has_job(bot, job); }
  bool is_decided() const override { return results_->is_decided(); }

  /// Call it a few times a second. `status` is asked for only if there is a live page.
  void show_progress(const std::function<LiveStatus()>& status = [] { return LiveStatus{}; });
  void hide_progress() { progress_.reset(); }
  /// Stores what is left, and prints the results. Returns whether the tournament is complete.
  bool conclude(const std::optional<LinkCounts>& links);

 private:
  void print_json(const std::optional<LinkCounts>& links) const;
  void print_text(const std::optional<LinkCounts>& links) const;

  const TournamentOptions* options_;
  const cli::Context* context_;
  WordList words_;
  Game game_;
  std::optional<ResultsFile> file_;
  TournamentPlan plan_;
  CipherJobSet jobs_;
  std::unique_ptr<Results> results_;
  std::uint64_t matches_stored_before_ = 0;
  std::map<std::uint64_t, MatchRecord> to_show_;
  std::optional<cli::Progress> progress_;
  std::optional<LivePage> page_;
};

}  // namespace ghost::sim
