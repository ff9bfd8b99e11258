// Stores a bot's own matches in results files, one file for each game that it meets.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "bot/record/played_match.hpp"
#include "common/cli/log.hpp"
#include "common/store/results_file.hpp"

namespace ghost::bot {

/// A results file has one set of rules and words. So matches of a second game go to `mine.2.db`
/// beside `mine.db`, and so on. For one thread at a time.
class RecordFile {
 public:
  static constexpr int max_files = 100;
  /// In one file. Further opponents are stored as unnamed.
  static constexpr std::size_t max_names = 10'000;

  /// Throws InputError if the file cannot be written, or holds anything but this bot's record.
  RecordFile(std::string path, std::string bot_name, const cli::Log& log);

  /// Takes each match off `matches` once it is stored. If it throws, it can be called again.
  void store(std::deque<PlayedMatch>& matches);
  /// By this object, in all its files.
  std::uint64_t matches_stored() const { return matches_stored_; }
  /// As in Database.
  bool merge_log() const { return database_ == nullptr || database_->merge_log(); }
  /// Leaves the file whole in itself, without a write-ahead log, and unlocks it.
  void close();

 private:
  std::string path_of(int number) const;
  bool is_own(const TournamentPlan& plan) const;
  void open_for(const std::shared_ptr<const PlayedGame>& game);
  bool try_file(const std::string& path, const TournamentPlan& plan, const WordList& words);
  void store_one_game(std::deque<PlayedMatch>& matches);
  std::vector<BotId> seating_of(const PlayedMatch& match, Batch& batch);

  std::string path_;
  std::string bot_name_;
  const cli::Log* log_;
  std::uint64_t matches_stored_ = 0;

  std::optional<ResultsFile> file_;
  // These describe `file_`, once it has been opened for a game.
  const Database* database_ = nullptr;
  std::shared_ptr<const PlayedGame> game_;
  std::map<std::string, BotId> bots_;
  std::size_t bot_count_ = 0;
  std::uint64_t next_match_ = 0;
  std::optional<SharedHouseWords> house_words_;  // of the last match that this process stored
};

}  // namespace ghost::bot
