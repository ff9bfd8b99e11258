// Opens a tournament's database for writing, with a lock that excludes other processes.
#pragma once

#include <memory>
#include <string>

#include "common/store/database.hpp"

namespace ghost {

enum class OpenMode { create, resume };

/// Created before any bot connects, so that a bad path is reported at once. The system releases the
/// lock when the process ends, however it ends.
class ResultsFile {
 public:
  /// Throws InputError if the file cannot be written, is locked, is not a tournament, or already
  /// holds one in `create` mode. A process may be killed before it has stored anything, so resuming
  /// a missing file starts a new tournament.
  ResultsFile(const std::string& path, OpenMode mode);

  /// Null if the file holds no tournament yet.
  const TournamentPlan* stored_plan() const {
    return database_->is_blank() ? nullptr : &database_->plan();
  }

  WordList stored_words() const { return database_->words(); }

  /// Stores the plan in a blank file, and migrates an older one. Throws InputError, and changes
  /// nothing, if the file has a different plan. Only the title may differ, and the number of
  /// matches or a ladder's bans may have grown.
  const Database& open_for(const TournamentPlan& plan, const WordList& words);

 private:
  class Lock {
   public:
    explicit Lock(std::string path);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    /// Removes the file if nothing was ever written to it.
    ~Lock();

   private:
    std::string path_;
    int descriptor_;
  };

  // Closing any descriptor of a file drops SQLite's own locks on it, so `lock_` is destroyed last.
  std::unique_ptr<Lock> lock_;
  std::unique_ptr<Database> database_;
};

}  // namespace ghost
