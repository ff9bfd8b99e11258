// Serves a running tournament over HTTP: its page, its bots, its finished matches and /metrics.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "common/http/access.hpp"
#include "common/process/descriptor.hpp"
#include "engine/rules/game.hpp"
#include "server_sim/lobby/joining_details.hpp"
#include "server_sim/results/tally.hpp"
#include "server_sim/web/browser_seats.hpp"
#include "server_sim/web/live_status.hpp"

namespace ghost::sim {

/// The tournament only publishes copies of its state here. All work for viewers runs on the HTTP
/// server's threads, so a viewer cannot delay a match.
class LivePage {
 public:
  /// Throws std::runtime_error if it cannot listen.
  LivePage(const std::string& host, std::uint16_t port, http::Access access = {});
  ~LivePage();

  std::uint16_t port() const;
  std::string url() const;
  /// The same, but if it listens on every address, with one that other machines can reach.
  std::string url_for_others() const;

  /// Adds the page /play. `bots` has a socket to the bot of each seat. Call it at most once.
  void serve_seats(const SeatOffer& offer, std::vector<process::Descriptor> bots);

  /// For the time before the start: the rules, and where bots connect.
  void announce(const TournamentPlan& plan, const std::string& database_path);
  void announce(const JoiningDetails& joining);

  /// Call it once, when the entrants are known. Matches that have left memory are read from
  /// `database_path`, unless that is empty.
  void begin(const std::shared_ptr<const TournamentPlan>& plan, const Game& game,
             std::string database_path);

  /// For one thread, a few times a second. There is no tally before `begin`.
  void show(LiveStatus status, const Tally* tally);
  /// `plan` has every entrant of the finished match.
  void add(const MatchRecord& match, const std::shared_ptr<const TournamentPlan>& plan);
  /// Shows the final results for `linger`, and at least until those who are watching have them.
  /// A signal cuts the lingering short.
  void finish(const Tally& tally, std::chrono::nanoseconds linger);
  /// Shows that the tournament was stopped, until those who are watching have seen it.
  void stop(const Tally* tally);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace ghost::sim
