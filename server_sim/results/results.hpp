// The recorder of a tournament: a tally, and a database if there is to be one.
#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "common/store/batch_writer.hpp"
#include "common/store/results_file.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// For one thread at a time, except that any may call `has_match` and `has_job`.
///
///     ResultsFile file{path, OpenMode::resume};  // early, for the stored seed and entrants
///     Results results{plan, words, std::move(file)};
///     ...
///     results.close();
///     fmt::print("{}", summary_text(results.tally()));
class Results final : public Recorder {
 public:
  /// Stores nothing.
  explicit Results(const TournamentPlan& plan) : tally_{plan} {}
  /// Starts the tournament in `file`, or loads the results that it already has.
  /// Throws InputError, naming the settings that differ, if it has another plan.
  Results(const TournamentPlan& plan, const WordList& words, ResultsFile file);
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;
  /// Stores what it can, for when an error has ended the run before `close`.
  ~Results() override;

  /// These never wait for the disk. They throw std::runtime_error once it is too far behind.
  void add(const MatchRecord& match) override;
  void add(const CipherRecord& job) override;
  void add(const Incident& incident);
  void add(const BotLog& log);
  /// Adds another thread's tally. Only for results that are not stored.
  void merge(const Tally& tally);

  /// The write that is due, if any. Its end throws std::runtime_error if it has failed.
  std::optional<net::Task> take_write(net::Time now) {
    return writer_ ? writer_->take_write(now) : std::nullopt;
  }
  /// The memory used by results that are not stored yet.
  std::size_t backlog() const { return writer_ ? writer_->backlog() : 0; }
  /// Stores what is left. Throws std::runtime_error if any result could not be stored.
  void close();

  bool has_match(std::uint64_t number) const override {
    return number < stored_matches_.size() && stored_matches_[number];
  }
  bool has_job(BotId bot, int job) const override { return stored_jobs_.contains({bot, job}); }
  bool is_decided() const override { return tally_.is_decided(); }

  const Tally& tally() const { return tally_; }

 private:
  struct Loader;

  void record(const auto& result);

  Tally tally_;
  std::vector<bool> stored_matches_;
  std::set<std::pair<BotId, int>> stored_jobs_;
  std::optional<ResultsFile> file_;
  const Database* database_ = nullptr;
  std::optional<BatchWriter<Batch>> writer_;
};

}  // namespace ghost::sim
