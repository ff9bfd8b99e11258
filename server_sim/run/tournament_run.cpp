#include "server_sim/run/tournament_run.hpp"

namespace ghost::sim {

void TournamentRun::begin(std::vector<Entrant> entrants) {
  if (results_) return;
  setup_->plan.entrants = std::move(entrants);
  if (const TournamentPlan* stored = setup_->stored_plan()) require_present(stored->entrants);
  if (setup_->plan.shard && !absent_.empty()) {
    throw InputError{"--shard", fmt::format("{} did not start, and every shard needs the same "
                                            "bots; mend it, or leave it out of all shards",
                                            quote(absent_.front().name))};
  }
  if (auto file = std::exchange(setup_->file, std::nullopt)) {
    results_.emplace(setup_->plan, setup_->words, std::move(*file));
  } else {
    results_.emplace(setup_->plan);
  }
  for (const Incident& incident : absent_) results_->add(incident);
  has_failed_bots_ |= !results_->tally().absent().empty();
  monitor_.begin(results_->tally());
}

void TournamentRun::require_present(const std::vector<Entrant>& field) const {
  const auto count = [](const auto& bots, const std::string& name) {
    return std::ranges::count(bots, name, &Entrant::name);
  };
  for (const Incident& absent : absent_) {
    if (count(field, absent.name) <= count(setup_->plan.entrants, absent.name)) continue;
    throw InputError{"--resume", fmt::format("{} is in this tournament and did not start; mend it, "
                                             "and resume again",
                                             quote(absent.name))};
  }
}

void TournamentRun::start_write(net::Host& host, net::Time now) {
  if (auto write = results_ ? results_->take_write(now) : std::nullopt)
    host.start(net::Worker::storing, std::move(*write));
}

void TournamentRun::add(const Incident& incident) {
  has_failed_bots_ |=
      incident.kind == Incident::Kind::absent || incident.kind == Incident::Kind::given_up;
  if (results_) return results_->add(incident);
  if (incident.kind == Incident::Kind::absent) absent_.push_back(incident);
}

void TournamentRun::add(const MatchRecord& match) {
  results_->add(match);
  monitor_.add(match);
  printer_.add(match);
}

void TournamentRun::conclude(const std::optional<LinkCounts>& links) {
  monitor_.hide_progress();
  if (!results_) {
    printer_.print_nothing_played(absent_);
    return monitor_.note_stop();
  }
  results_->close();
  printer_.print(results_->tally(), links);
  if (is_complete()) return monitor_.linger();
  if (const std::string& path = setup_->options.database; !path.empty()) {
    setup_->log.info("to finish it, give the same options with --db {} --resume", path);
  }
  monitor_.note_stop();
}

}  // namespace ghost::sim
