// A ladder's database and its totals. A match counts only once it is stored.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "common/store/batch_writer.hpp"
#include "common/store/database.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// It writes on a host's worker, so the host must end its tasks before `close`.
class LadderResults {
 public:
  using OnStored = std::function<void(const MatchRecord&, net::Time)>;

  /// Loads the checkpoint, and the matches that came after it. Only this may use `database`.
  explicit LadderResults(const Database& database);

  const Tally& tally() const { return tally_; }
  /// It grows whenever the tally changes.
  std::uint64_t revision() const { return revision_; }
  /// How many matches had to be read at the start.
  std::uint64_t matches_loaded() const { return matches_loaded_; }
  void on_stored(OnStored listener) { on_stored_ = std::move(listener); }

  /// A deal's number is first reserved in the file, so that not even a kill lets it be used twice.
  bool can_open_deal() const { return next_deal_ < deals_reserved_; }
  /// Since the ladder started this time.
  std::uint64_t first_match() const { return first_match_; }
  /// The number of a new deal. Add its matches in order.
  std::uint64_t open_deal();
  void add(const MatchRecord& match);
  BotId add(const Entrant& entrant);
  void add(const RatingPoint& point);
  void add(const Incident& incident);
  void add(const BotLog& log) { writer_.add(log); }
  void read_labels_again(net::Host& host);

  net::Time next_wake() const { return writer_.next_wake(); }
  void on_time(net::Host& host, net::Time now) { writer_.start_write(host, now); }
  /// Stores what is left, so that the tally has every match. The listener is not told.
  void flush();
  /// The same, with a checkpoint. Nothing may be added afterwards.
  void close();

 private:
  /// A batch that keeps its matches, which are counted once it is stored.
  struct Records {
    void add(const auto& record) { batch.add(record); }
    void add(const MatchRecord& match) { batch.add(matches.emplace_back(match)); }
    void add(ReservedDeals deals) { batch.add(reserved = deals); }
    void clear();
    std::size_t bytes() const { return batch.bytes(); }

    Batch batch;
    std::vector<MatchRecord> matches;
    ReservedDeals reserved;
  };

  void load_checkpoint();
  void load_later_matches();
  void transfer(auto& archive);
  void reserve_deals();
  void queue_checkpoint();
  void count(const Records& stored, net::Time now);

  const Database* database_;
  OnStored on_stored_;
  Tally tally_;
  std::uint64_t deal_size_;
  std::uint64_t next_deal_ = 0;
  std::uint64_t deals_reserved_ = 0;
  std::uint64_t next_reservation_ = 0;  // the deal at which to reserve more
  std::uint64_t first_match_ = 0;
  /// For each open deal, the first of its matches that is not counted yet.
  std::map<std::uint64_t, std::uint64_t> open_deals_;
  std::uint64_t matches_at_checkpoint_ = 0;
  std::uint64_t matches_loaded_ = 0;
  std::uint64_t revision_ = 1;
  BatchWriter<Records> writer_;
};

}  // namespace ghost::sim
