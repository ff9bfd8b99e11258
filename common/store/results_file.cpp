#include "common/store/results_file.hpp"

#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/store/settings.hpp"
#include "engine/text/input_error.hpp"

namespace ghost {

ResultsFile::Lock::Lock(std::string path)
    : path_{std::move(path)}, descriptor_{open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)} {
  if (descriptor_ < 0) {
    throw InputError{path_, "cannot be written: " + std::generic_category().message(errno)};
  }
  const bool is_file = std::filesystem::is_regular_file(path_);
  if (is_file && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const int cause = errno;
  close(descriptor_);
  if (is_file && cause != EWOULDBLOCK) {
    throw InputError{path_, fmt::format("cannot be locked: {}; put it on a local disk",
                                        std::generic_category().message(cause))};
  }
  throw InputError{
      path_, is_file ? "is in use by another ghost-sim or ghost-bot; stop it, or give another file"
                     : "is not a regular file"};
}

ResultsFile::Lock::~Lock() {
  struct stat status{};
  if (lstat(path_.c_str(), &status) == 0 && status.st_size == 0) unlink(path_.c_str());
  close(descriptor_);
}

ResultsFile::ResultsFile(const std::string& path, OpenMode mode)
    : lock_{std::make_unique<Lock>(path)},
      database_{std::make_unique<Database>(path, Sqlite::Access::write)} {
  if (mode == OpenMode::create && !database_->is_blank()) {
    throw InputError{path,
                     "already holds a tournament; add --resume to finish it, or give another --db"};
  }
  if (access(std::filesystem::canonical(path).parent_path().c_str(), W_OK) != 0) {
    throw InputError{path, "cannot be written: its folder is read-only"};
  }
}

const Database& ResultsFile::open_for(const TournamentPlan& plan, const WordList& words) {
  if (const TournamentPlan* stored = stored_plan()) {
    TournamentPlan extended = *stored;
    extended.matches_per_table = std::max(stored->matches_per_table, plan.matches_per_table);
    const auto& banned = plan.house_words.banned;
    if (plan.format == Format::ladder &&
        std::ranges::includes(banned, stored->house_words.banned)) {
      extended.house_words.banned = banned;
    }
    if (stored->format == Format::ladder && extended.house_words.banned != banned) {
      throw InputError{
          database_->path(),
          "has banned-words that --ban lacks; give those too, as no ban can be lifted"};
    }
    if (const auto changes = differences(extended, plan); !changes.empty()) {
      throw InputError{database_->path(),
                       fmt::format("cannot be resumed with other settings: {}; give the same as "
                                   "before{}, or another --db",
                                   fmt::join(changes, ", "),
                                   plan.dictionary_hash == stored->dictionary_hash
                                       ? ""
                                       : " (without --words it uses its own)")};
    }
  }
  database_->start_writing();
  if (database_->is_blank()) database_->create(plan, words);
  database_->migrate();
  if (plan.matches_per_table > database_->plan().matches_per_table) {
    database_->extend(plan.matches_per_table);
  }
  if (plan.house_words != database_->plan().house_words)
    database_->change_house_words(plan.house_words);
  if (!plan.title.empty()) database_->retitle(plan.title);
  database_->merge_log();
  return *database_;
}

}  // namespace ghost
