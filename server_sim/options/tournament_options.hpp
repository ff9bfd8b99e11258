// The options that `run`, `serve` and `ladder` share.
#pragma once

#include <optional>

#include "common/net/address.hpp"
#include "common/plan/plan.hpp"
#include "server_sim/lobby/bad_network.hpp"
#include "server_sim/options/game_options.hpp"
#include "server_sim/options/tls_options.hpp"
#include "server_sim/tournament/attendance.hpp"

namespace ghost::sim {

struct TournamentOptions {
  GameOptions game;
  /// Without what comes from `game`, from files and from the entrants.
  TournamentPlan plan;
  bool sprt = false;
  SprtBounds sprt_bounds;
  std::string cipher_file;
  std::string database;
  bool resume = false;
  std::uint64_t matches_to_show = 0;
  std::optional<net::Address> http;
  std::vector<std::string> http_names;
  /// Set if the page has seats with secret links.
  std::optional<TlsOptions> seats_tls;
  net::Duration linger{};

  std::size_t concurrency = 0;  // 0 if not given
  net::Duration reconnect_grace = GracePolicy{}.grace;
  net::Duration silence_limit{};  // 0 if not given
  Faults faults;

  void declare(cli::Options& options, std::string database_help);
  /// Only those that need no schedule, starting in the current group.
  void declare_for_any_field(cli::Options& options, std::string database_help);
  /// Checks the options against each other, and fills in defaults that depend on others.
  void settle(const cli::Options& options);
};

}  // namespace ghost::sim
