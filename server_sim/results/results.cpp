#include "server_sim/results/results.hpp"

#include <cassert>

namespace ghost::sim {

struct Results::Loader {
  void add(const MatchRecord& match) const {
    results->tally_.add(match);
    results->stored_matches_.resize(match.fixture.number);
    results->stored_matches_.push_back(true);
  }
  void add(const CipherRecord& job) const {
    results->tally_.add(job);
    results->stored_jobs_.emplace(job.bot, job.job);
  }
  void add(const auto& other) const { results->tally_.add(other); }

  Results* results;
};

Results::Results(const TournamentPlan& plan, const WordList& words, ResultsFile file)
    : tally_{plan}, file_{std::move(file)} {
  const Database& database = file_->open_for(plan, words);
  if (!database.is_complete()) database.count_given_up_as_restarted();
  Loader loader{this};
  database.read_all(loader);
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
