#include "server_sim/results/results.hpp"

#include <cassert>

namespace ghost::sim {

Results::Results(const TournamentPlan& plan, const WordList& words, ResultsFile file)
    : tally_{plan}, file_{std::move(file)} {
  const Database& database = file_->open_for(plan, words);
  database.for_each_match([&](const MatchRecord& match) {
    tally_.add(match);
    stored_matches_.resize(match.fixture.number);
    stored_matches_.push_back(true);
  });
  database.for_each_job([&](const CipherRecord& job) {
    tally_.add(job);
    stored_jobs_.emplace(job.bot, job.job);
  });
  database.for_each_incident([&](const Incident& incident) { tally_.add(incident); });
  writer_.emplace(database);
}

void Results::add(const MatchRecord& match) {
  if (writer_) writer_->add(match);
  tally_.add(match);
}

void Results::add(const CipherRecord& job) {
  if (writer_) writer_->add(job);
  tally_.add(job);
}

void Results::add(const Incident& incident) {
  if (writer_) writer_->add(incident);
  tally_.add(incident);
}

void Results::merge(const Tally& tally) {
  assert(!writer_);
  tally_.merge(tally);
}

void Results::keep_pace() {
  if (writer_) writer_->keep_pace();
}

void Results::close() {
  if (writer_) writer_->close();
}

}  // namespace ghost::sim
