#include "server_sim/results/results.hpp"

#include <cassert>

namespace ghost::sim {
namespace {

[[noreturn]] void fail_to_store(const std::string& cause) {
  throw std::runtime_error{"cannot store results in " + cause +
                           "; what was stored is safe, so make room and add --resume"};
}

}  // namespace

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
    : tally_{plan}, file_{std::move(file)}, database_{&file_->open_for(plan, words)} {
  if (!database_->is_complete()) database_->count_given_up_as_restarted();
  Loader loader{this};
  database_->read_all(loader);
  writer_.emplace(Batch{database_->plan().rules},
                  BatchWriter<Batch>::Handlers{
                      [this](const Batch& batch) { database_->append(batch); },
                      [](const std::string& cause, net::Time /*now*/) { fail_to_store(cause); },
                      [](const Batch& /*stored*/, net::Time /*now*/) {},
                      [this] { return database_->merge_log(); }});
  tally_.relabel(database_->plan().labels);
}

Results::~Results() {
  try {
    if (writer_) writer_->flush();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first error is reported
  }
}

void Results::record(const auto& result) {
  constexpr std::size_t max_backlog = std::size_t{128} << 20;
  if (backlog() > max_backlog) fail_to_store(database_->path() + ": the disk cannot keep up");
  if (writer_) writer_->add(result);
  tally_.add(result);
}

void Results::add(const MatchRecord& match) {
  record(match);
}

void Results::add(const CipherRecord& job) {
  record(job);
}

void Results::add(const Incident& incident) {
  record(incident);
}

void Results::add(const BotLog& log) {
  if (writer_) writer_->add(log);
}

void Results::merge(const Tally& tally) {
  assert(!writer_);
  tally_.merge(tally);
}

void Results::close() try {
  if (!writer_) return;
  writer_->flush();
  database_->stop_writing();
} catch (const std::runtime_error& error) {
  fail_to_store(error.what());
}

}  // namespace ghost::sim
