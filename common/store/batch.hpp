// Records that go into the database together.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/store/records.hpp"

namespace ghost {

class Batch {
 public:
  /// `rules` must outlive it.
  explicit Batch(const Rules& rules) : rules_{&rules} {}

  void add(const MatchRecord& match);
  void add(const CipherRecord& job);
  void add(const Incident& incident);
  /// Replaces that bot's.
  void add(const BotLog& log);
  /// In an open field, the next entrant. Add it before any match of its.
  void add(const Entrant& entrant);
  void add(const RatingPoint& point);
  void add(const HouseWordsChange& change);
  /// Each of these replaces the stored one.
  void add(ReservedDeals deals);
  void add(Checkpoint checkpoint);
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
    std::chrono::sys_seconds time;
    std::uint64_t own_seed;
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
  std::vector<BotLog> logs_;
  std::vector<Entrant> entrants_;
  std::vector<RatingPoint> ratings_;
  std::vector<HouseWordsChange> house_words_;
  std::optional<ReservedDeals> reserved_deals_;
  std::optional<Checkpoint> checkpoint_;
  std::size_t other_bytes_ = 0;  // of all but the matches
};

/// With its texts made printable, and cut to the lengths that are stored.
Incident bounded_incident(Incident::Kind kind, std::string_view name, std::string_view reason,
                          std::string_view source);

}  // namespace ghost
