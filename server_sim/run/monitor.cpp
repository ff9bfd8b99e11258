#include "server_sim/run/monitor.hpp"

namespace ghost::sim {

Monitor::Monitor(const TournamentSetup& setup) : setup_{&setup} {
  const cli::Log& log = setup.log;
  if (const auto& http = setup.options.http) {
    page_.emplace(http->host, http->port).announce(setup.plan);
    log.info("watch it at {}", page_->url());
  }
  if (log.format() == cli::LogFormat::text && log.level() <= cli::Level::info) progress_.emplace();
}

void Monitor::begin(const Tally& tally) {
  tally_ = &tally;
  stored_before_ = tally.matches();
  if (page_) page_->begin(tally.shared_plan(), setup_->game, setup_->options.database);
  if (tally.plan().has_open_field()) {
    if (stored_before_ == 0) return;
    return setup_->log.info("going on from {} matches among {} bots", with_commas(stored_before_),
                            with_commas(tally.bots().size()));
  }
  const std::uint64_t planned = tally.planned_matches();
  setup_->log.info(
      "{} {} {} among {} bots{}", stored_before_ == 0 ? "playing" : "resuming",
      with_commas(planned), planned == 1 ? "match" : "matches", tally.bots().size(),
      stored_before_ == 0 ? "" : fmt::format(", with {} stored", with_commas(stored_before_)));
}

void Monitor::update(const std::function<LiveStatus()>& status) {
  if (page_) page_->show(status(), tally_);
  if (!progress_ || tally_ == nullptr) return;
  if (tally_->plan().has_open_field()) {
    if (progress_->due()) progress_->show(with_commas(tally_->matches()) + " matches");
    return;
  }
  progress_->show(tally_->matches() - stored_before_, tally_->planned_matches() - stored_before_,
                  "matches");
}

void Monitor::linger() {
  std::fflush(stdout);
  if (page_) page_->finish(*tally_, setup_->options.linger);
}

void Monitor::note_stop() {
  std::fflush(stdout);
  if (page_) page_->stop(tally_);
}

void add_running_matches(LiveStatus& status, const MatchRunner& matches) {
  status.running_count = matches.size();
  matches.inspect(LiveStatus::max_running, [&](const Fixture& fixture, const Referee& referee) {
    status.running.push_back({fixture, referee.scoreboard(), referee.round(), referee.asked()});
    if (!referee.verdicts().empty()) status.running.back().last_verdict = referee.verdicts().back();
  });
}

}  // namespace ghost::sim
