// Shows how a tournament is going: a progress bar on the terminal, and the live page.
#pragma once

#include "common/cli/progress.hpp"
#include "server_sim/launch/bot_processes.hpp"
#include "server_sim/run/tournament_setup.hpp"
#include "server_sim/tournament/match_runner.hpp"
#include "server_sim/web/live_page.hpp"

namespace ghost::sim {

class Monitor {
 public:
  explicit Monitor(const TournamentSetup& setup);

  void announce(const JoiningDetails& joining) {
    if (page_) page_->announce(joining);
  }
  /// Puts the browser seats among `processes` on the page, and prints their links.
  void offer_seats(BotProcesses& processes, const std::vector<std::string>& opponents = {});
  /// `tally` must outlive the monitor's use.
  void begin(const Tally& tally);
  void add(const MatchRecord& match) {
    if (page_) page_->add(match, tally_->shared_plan());
  }
  /// Call it a few times a second. `status` is called only if there is a live page.
  void update(const std::function<LiveStatus()>& status = [] { return LiveStatus{}; });
  void hide_progress() { progress_.reset(); }
  /// Keeps the final results on the page for `--linger`.
  void linger();
  /// Tells those who are watching that the tournament was stopped before its end.
  void note_stop();

 private:
  const TournamentSetup* setup_;
  const Tally* tally_ = nullptr;
  std::uint64_t stored_before_ = 0;
  std::optional<cli::Progress> progress_;
  std::optional<LivePage> page_;
};

void add_running_matches(LiveStatus& status, const MatchRunner& matches);

}  // namespace ghost::sim
