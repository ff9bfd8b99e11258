// The tables of a tournament's database, and how plans and records go in and out of them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/store/records.hpp"
#include "common/store/sqlite.hpp"
#include "engine/words/word_list.hpp"

namespace ghost {

/// Records that go into the database together.
class Batch {
 public:
  /// `rules` must outlive it.
  explicit Batch(const Rules& rules) : rules_{&rules} {}

  void add(const MatchRecord& match);
  void add(const CipherRecord& job);
  void add(const Incident& incident);
  /// Keeps the memory.
  void clear();

  /// The approximate memory used.
  std::size_t bytes() const {
    return encoded_.size() + matches_.size() * sizeof(Entry) + other_bytes_;
  }

 private:
  friend class Database;

  struct Entry {
    std::uint64_t number;
    std::size_t start;
    std::size_t size;
  };

  struct Rejection {
    std::uint64_t match;
    RejectedReply reply;
  };

  const Rules* rules_;
  std::string encoded_;
  std::vector<Entry> matches_;
  std::vector<CipherRecord> jobs_;
  std::vector<Rejection> rejections_;
  std::vector<Incident> incidents_;
  std::size_t other_bytes_ = 0;  // of the jobs, rejections and incidents
};

/// For one thread at a time. Anything that is wrong with the file's content is an InputError.
class Database {
 public:
  /// Refuses a file that is neither empty nor a tournament of a schema that this version knows.
  Database(const std::string& path, Sqlite::Access access);

  const std::string& path() const { return sqlite_.path(); }
  /// Whether the file holds no tournament yet. Until it does, nothing can be read.
  bool is_blank() const { return !schedule_; }
  const TournamentPlan& plan() const { return plan_; }

  WordList words() const;
  std::optional<MatchRecord> match(std::uint64_t number) const;
  /// In the order of their numbers.
  void for_each_match(const std::function<void(const MatchRecord&)>& visit) const;
  void for_each_job(const std::function<void(const CipherRecord&)>& visit) const;
  /// In the order in which they happened.
  void for_each_incident(const std::function<void(const Incident&)>& visit) const;
  /// Whether this match was stored under schema 1, which had no place for rejected replies.
  bool predates_rejected_replies(std::uint64_t match) const;
  /// From now on, reads do not see what a running tournament adds.
  void freeze() const { sqlite_.execute("BEGIN"); }

  /// Call before `create`, `migrate` and `append`, each of which is atomic.
  void start_writing() const;
  void create(const TournamentPlan& plan, const WordList& words);
  /// Brings an older file up to the current schema, which `append` needs.
  void migrate();
  void append(const Batch& batch) const;
  /// Merges the write-ahead log into the file, unless a reader has it open.
  void stop_writing() const;

 private:
  void read_plan();
  void read_matches(std::uint64_t first, std::uint64_t last,
                    const std::function<void(const MatchRecord&)>& visit) const;
  void read_match(const Statement& row, MatchRecord& match) const;

  Sqlite sqlite_;
  std::int64_t schema_ = 0;
  TournamentPlan plan_;
  std::optional<Schedule> schedule_;
};

/// Appends the stored form of `match`, which docs/results.md describes, to `bytes`.
void encode_match(const MatchRecord& match, const Rules& rules, std::string& bytes);

/// Fills in `match`, whose fixture is set. Returns false unless the bytes are a whole match with
/// that seating under these rules.
bool decode_match(std::string_view bytes, const Rules& rules, MatchRecord& match);

}  // namespace ghost
