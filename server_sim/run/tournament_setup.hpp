// A tournament's inputs, read from its options and files and checked before any bot starts.
#pragma once

#include "common/cli/program.hpp"
#include "common/store/results_file.hpp"
#include "engine/rules/game.hpp"
#include "server_sim/cipher/job_set.hpp"
#include "server_sim/options/tournament_options.hpp"

namespace ghost::sim {

struct TournamentSetup {
  /// Throws InputError.
  TournamentSetup(const TournamentOptions& its_options, const cli::Context& context);

  /// Null unless a tournament is being resumed.
  const TournamentPlan* stored_plan() const { return file ? file->stored_plan() : nullptr; }
  /// Throws InputError if the plan cannot be played by this number of bots.
  void check_field_size(std::size_t bots) const;

  const TournamentOptions& options;
  const cli::Log& log;
  std::optional<ResultsFile> file;  // until play begins
  WordList words;
  Game game;
  TournamentPlan plan;  // its entrants are filled in as play begins
  CipherJobSet jobs;
};

}  // namespace ghost::sim
