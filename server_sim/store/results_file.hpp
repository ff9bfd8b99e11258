// A runner's sole claim on the database that its results go to.
#pragma once

#include <memory>
#include <string>

#include "server_sim/store/database.hpp"

namespace ghost::sim {

enum class OpenMode { create, resume };

/// Made before any bot connects, so that a bad path is refused at once. The system drops the claim
/// when the process ends, however it ends.
class ResultsFile {
 public:
  /// Throws InputError if the file cannot be written, another runner has it, it is no tournament,
  /// or it is one and the intent is to create. A runner may be killed before it has stored
  /// anything, so a missing file can be resumed: from the start.
  ResultsFile(const std::string& path, OpenMode mode);

  /// Null if the file holds no tournament yet.
  const TournamentPlan* stored_plan() const {
    return database_->is_blank() ? nullptr : &database_->plan();
  }

  /// Stores the plan in a blank file. Throws InputError if the file has a different one.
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

  // Closing any descriptor of a file drops SQLite's own locks on it, so the lock goes last.
  std::unique_ptr<Lock> lock_;
  std::unique_ptr<Database> database_;
};

}  // namespace ghost::sim
