// A bot as the user describes it: one of ours, or a command.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "engine/player/solved_game.hpp"
#include "server_sim/plan/plan.hpp"

namespace ghost::sim {

inline constexpr std::string_view spec_form = "STRATEGY[,name=N][,words=F][,knows=0.5][,delay=2ms]";

struct BotSpec {
  std::string strategy;  // empty for a command
  std::string command;   // for the shell
  std::string name;
  std::string words;
  std::string words_hash;  // if it was given a list of its own
  bool keeps_names = false;
  double knows = 1;
  std::chrono::nanoseconds delay{};

  /// Throws InputError.
  static BotSpec parse(std::string_view text);

  bool is_human() const;
  /// The same for all ways of writing one spec, so that a resumed run can compare it.
  std::string origin() const;
  /// The random share of the words that this bot knows. It differs for each name.
  KnownShare known_share(std::uint64_t tournament_seed) const;
};

/// Gives each unnamed bot its strategy's name, or "command", with -2 and so on for repeats.
/// Throws InputError if two were given the same name.
void name_bots(std::vector<BotSpec>& bots);

std::vector<Entrant> entrants_of(const std::vector<BotSpec>& bots);

}  // namespace ghost::sim
