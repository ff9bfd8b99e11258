#include "server_sim/run/tournament_run.hpp"

namespace ghost::sim {

void TournamentRun::begin(std::vector<Entrant> entrants) {
  if (results_) return;
  setup_->plan.entrants = std::move(entrants);
  if (auto file = std::exchange(setup_->file, std::nullopt)) {
    results_.emplace(setup_->plan, setup_->words, std::move(*file));
  } else {
    results_.emplace(setup_->plan);
  }
  monitor_.begin(results_->tally());
}

void TournamentRun::add(const MatchRecord& match) {
  results_->add(match);
  monitor_.add(match);
  printer_.add(match);
}

void TournamentRun::conclude(const std::optional<LinkCounts>& links) {
  monitor_.hide_progress();
  if (!results_) return printer_.print_nothing_played();
  results_->close();
  printer_.print(results_->tally(), links);
  if (is_complete()) return monitor_.linger();
  if (const std::string& path = setup_->options.database; !path.empty()) {
    setup_->log.info("to finish it, give the same options with --db {} --resume", path);
  }
}

}  // namespace ghost::sim
