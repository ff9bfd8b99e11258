// The tables of a tournament's database, and how plans and records go in and out of them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/store/batch.hpp"
#include "common/store/match_codec.hpp"
#include "common/store/sqlite.hpp"
#include "engine/words/word_list.hpp"

namespace ghost {

/// For one thread at a time. Anything that is wrong with the file's content is an InputError.
class Database {
 public:
  /// Refuses a file that is neither empty nor a tournament of a schema that this version knows.
  Database(const std::string& path, Sqlite::Access access);

  const std::string& path() const { return sqlite_.path(); }
  /// Whether the file holds no tournament yet. Until it does, nothing can be read.
  bool is_blank() const { return schema_ == 0; }
  /// With the entrants that the file had when it was opened, created or frozen.
  const TournamentPlan& plan() const { return plan_; }

  /// From now on `plan` has the names that the host has asked for.
  void apply_labels(Audience audience) { plan_.apply_labels(audience); }
  /// From now on, matches that ended earlier are not read.
  void leave_out_matches_before(std::chrono::sys_seconds time) { since_ = time; }

  WordList words() const;
  /// As they are now: `ghost-sim entrant` changes them while a ladder runs.
  Labels labels() const;
  /// By the name that the bot logged in with. Empty if there is none.
  std::string log_of(const std::string& name) const;
  std::optional<MatchRecord> match(std::uint64_t number) const;
  /// One more than the highest number of a match, or 0.
  std::uint64_t match_end() const;
  /// In the order of their numbers.
  void for_each_match(const std::function<void(const MatchRecord&)>& visit) const;
  void read_matches(std::uint64_t first, std::uint64_t last,
                    const std::function<void(const MatchRecord&)>& visit) const;
  void for_each_job(const std::function<void(const CipherRecord&)>& visit) const;
  /// In the order in which they happened.
  void for_each_incident(const std::function<void(const Incident&)>& visit) const;
  /// Each bot's in the order of time.
  void for_each_rating(const std::function<void(const RatingPoint&)>& visit) const;
  /// Gives `sink.add` the jobs, the incidents and the ratings.
  void read_all_but_matches(auto& sink) const {
    const auto add = [&](const auto& record) { sink.add(record); };
    for_each_job(add);
    for_each_incident(add);
    for_each_rating(add);
  }
  /// The same, and the matches first.
  void read_all(auto& sink) const {
    for_each_match([&](const MatchRecord& match) { sink.add(match); });
    read_all_but_matches(sink);
  }
  /// Empty if there is none.
  Checkpoint checkpoint() const;
  ReservedDeals reserved_deals() const;
  /// Whether it has every match of its schedule.
  bool is_complete() const;
  /// Whether this match was stored under schema 1, which had no place for rejected replies.
  bool predates_rejected_replies(std::uint64_t match) const;
  /// From now on, reads do not see what a running tournament adds.
  void freeze();
  void thaw() const { sqlite_.execute("COMMIT"); }
  /// After `freeze`: goes on with a temporary copy, so that a slow reader holds up no writer.
  void switch_to_copy() { sqlite_.switch_to_copy(); }
  /// Writes a consistent copy into an empty or new file.
  void back_up(const std::string& path) const { sqlite_.back_up(path); }

  /// Call before the functions below, each of which is atomic.
  void start_writing() const;
  void create(const TournamentPlan& plan, const WordList& words);
  /// Brings an older file up to the current schema, which `append` needs.
  void migrate();
  /// Makes room for more matches at each table. Some stored matches may get new numbers.
  void extend(std::uint64_t matches_per_table);
  /// For a tournament that goes on, and starts all its bots again.
  void count_given_up_as_restarted() const;
  void retitle(const std::string& title);
  /// For the matches that are not stored yet.
  void change_house_words(const HouseWords& words);
  void set_label(const std::string& login, const Label& label) const;
  void append(const Batch& batch) const;
  /// Moves the write-ahead log's content into the file, so that a plain copy of that has it.
  /// Returns false if a reader was in the way.
  bool merge_log() const;
  /// Merges the write-ahead log into the file, unless a reader has it open.
  void stop_writing() const;

 private:
  void read_plan();
  std::string_view column(std::string_view name, int since_schema) const;
  void change_setting(std::string_view name, std::string_view value) const;
  void append(const Entrant& entrant) const;
  void append_open_field(const Batch& batch) const;
  void read_match(const Statement& row, MatchRecord& match) const;

  Sqlite sqlite_;
  std::int64_t schema_ = 0;
  TournamentPlan plan_;
  std::optional<Schedule> schedule_;
  std::optional<std::chrono::sys_seconds> since_;
};

}  // namespace ghost
