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
  process::Confinement confinement;
  bool trusts_entries = false;
  std::string words_for_others;  // empty for the default list

  enum class Count { one, one_or_folder, many };
  void declare(cli::Options& options, Count count, bool takes_baseline = false);
  /// The bots with their names, and the entries built. Only with a private dictionary has any a
  /// word list. Throws InputError, also if a sandbox is wanted that cannot be had, or that would
  /// show one of `secrets`.
  std::vector<BotSpec> settle(const GameOptions& game, const cli::Log& log,
                              std::vector<std::string> secrets = {}) const;
  /// The same for the paired format, with the baseline's copies of the opponents.
  std::vector<BotSpec> settle_paired(const GameOptions& game, const cli::Log& log,
                                     std::vector<std::string> secrets) const;
  /// The entries that the folders have now, ready for `prepare_entries`.
  std::vector<BotSpec> list_entries_again(const GameOptions& game) const;
  /// For a test of one bot: `copies` copies of it, or none if it will connect by itself. As many
  /// copies of the baseline follow, if there is one.
  std::vector<BotSpec> settle_one(const GameOptions& game, const ListenOptions& listening,
                                  std::size_t copies, const cli::Log& log) const;

 private:
  void equip(std::vector<BotSpec>& bots, const GameOptions& game) const;
};

}  // namespace ghost::sim
