// A ladder's database and its totals. A match counts only once it is stored.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "common/net/link.hpp"
#include "common/store/database.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// It writes on one of the host's workers, so the host must end its tasks before `close`.
class LadderResults {
 public:
  using OnStored = std::function<void(const MatchRecord&, net::Time)>;

  /// Loads the checkpoint, and the matches that came after it. Only this may use `database`.
  LadderResults(const Database& database, net::Host& host);

  const Tally& tally() const { return tally_; }
  /// How many matches had to be read at the start.
  std::uint64_t matches_loaded() const { return matches_loaded_; }
  void on_stored(OnStored listener) { on_stored_ = std::move(listener); }

  /// The number of a new deal. Add its matches in order.
  std::uint64_t open_deal();
  void add(const MatchRecord& match);
  BotId add(const Entrant& entrant);
  void add(const RatingPoint& point);
  void add(const Incident& incident);

  /// Call once the host is gone. What is added from then on waits for `close`.
  void forget_host() { host_ = nullptr; }
  /// Stores what is left, and a checkpoint.
  void close();

 private:
  struct Write {
    Batch batch;
    std::vector<MatchRecord> matches;
    bool is_done = false;  // set by the worker
  };

  void load_checkpoint();
  void load_later_matches();
  void transfer(auto& archive);
  void queue_checkpoint();
  void count(const MatchRecord& match);
  void start_write();
  void end_write(net::Time now);

  const Database* database_;
  net::Host* host_;
  OnStored on_stored_;
  Tally tally_;
  std::uint64_t deal_size_;
  std::uint64_t next_deal_ = 0;
  /// For each open deal, the first of its matches that is not counted yet.
  std::map<std::uint64_t, std::uint64_t> open_deals_;
  std::uint64_t matches_at_checkpoint_ = 0;
  std::uint64_t matches_loaded_ = 0;
  Write queued_;
  std::optional<Write> writing_;
};

}  // namespace ghost::sim
