// The options that name the bots for the server to start.
#pragma once

#include "server_sim/launch/bot_processes.hpp"
#include "server_sim/options/game_options.hpp"
#include "server_sim/options/listen_options.hpp"

namespace ghost::sim {

struct BotOptions {
  std::vector<BotSpec> specs;          // in the order of the command line
  std::vector<std::size_t> baselines;  // the places in `specs` of those given as a baseline
  std::vector<std::string> folders;
  ProgramSettings programs;

  void declare(cli::Options& options, bool repeatable, bool takes_baseline = false);
  /// The bots with their names. With a private dictionary each of ours and each line bot has a word
  /// list, the referee's unless it names one; with an open one none has. Throws InputError, also if
  /// a sandbox is wanted that cannot be had, or that would show `results`.
  std::vector<BotSpec> settle(const GameOptions& game, const cli::Log& log,
                              const std::string& results = "") const;
  /// The same for the paired format, with the baseline's copies of the opponents.
  std::vector<BotSpec> settle_paired(const GameOptions& game, const cli::Log& log,
                                     const std::string& results) const;
  /// For a test of one bot: `copies` copies of it, or none if it will connect by itself. As many
  /// copies of the baseline follow, if there is one.
  std::vector<BotSpec> settle_one(const GameOptions& game, const ListenOptions& listening,
                                  std::size_t copies, const cli::Log& log) const;
};

}  // namespace ghost::sim
