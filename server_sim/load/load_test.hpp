// Sends a stream of requests to the lobby's clients, and times the replies.
#pragma once

#include <functional>
#include <span>

#include "server_sim/cipher/job_set.hpp"
#include "server_sim/load/load_match.hpp"
#include "server_sim/load/sweep.hpp"
#include "server_sim/lobby/activity.hpp"
#include "server_sim/match/request_table.hpp"

namespace ghost::sim {

class LoadTest final : public Activity {
 public:
  /// `clock` is read just before requests go out, so that our own work is not charged to the bot.
  LoadTest(const LoadSettings& settings, const Game& game, const CipherJobSet& jobs,
           std::span<Client* const> clients, std::function<Time()> clock);

  void on_ready(Client& /*client*/, Time /*now*/) override {}
  void on_absent(Client& client, Time now) override;
  bool on_reply(Client& client, const v1::Reply& reply, Time now) override;
  bool on_answer(Client& client, const v1::CipherAnswer& answer, Time now) override;
  void on_idle(Time now) override;
  void on_time(Time now) override;
  Time next_wake() const override { return finished_ ? net::never : next_wake_; }
  bool finished() const override { return finished_; }

  /// Whether the test ran to its end with every bot connected.
  bool is_complete() const { return is_complete_; }
  /// For a test that is complete: forgets what was measured, and begins again with other settings.
  void restart(const LoadSettings& settings, Time now);
  /// Ends the test early. Requests that are still open count as timed out.
  void cut_short(Time now);
  /// The last is still being measured until the test is finished.
  const std::vector<Measurement>& stages() const { return stages_; }
  MessageSizes message_sizes() const;

 private:
  /// A slot either has an open request, or is in `idle_` or `vacant_`.
  struct Slot : RequestSlot {
    explicit Slot(const Game& game) : match{game} {}

    Client* client = nullptr;
    LoadMatch match;
    SentRequest request;
    int job = 0;
  };
  using Slots = boost::intrusive::list<Slot>;

  void begin_stage(const Pace& pace, Time now);
  void end_stage(Time now);
  void send_due(Time now);
  Slot* find_slot();
  Client* find_client();
  void send(Slot& slot, Time due, Time now);
  Slot* open_slot(const Client& client, std::uint64_t id, bool is_cipher);
  void complete(Slot& slot, RequestOutcome outcome, Time now);
  /// Whether `count` is less than this share of all requests.
  bool is_below_share(std::uint64_t count, double share) const;

  LoadSettings settings_;
  const CipherJobSet* jobs_;
  std::span<Client* const> clients_;
  std::function<Time()> clock_;
  LoadContext context_;
  Sweep sweep_;
  std::optional<Pacer> pacer_;
  std::vector<Measurement> stages_;

  RequestTable<Slot> in_flight_;
  Slots idle_;
  Slots vacant_;  // slots whose clients disconnected
  std::size_t next_client_ = 0;

  std::uint64_t requests_ = 0;
  std::uint64_t challenges_ = 0;
  std::uint64_t ciphers_ = 0;
  std::size_t reply_bytes_ = 1;
  Time next_wake_;
  bool finished_ = false;
  bool is_complete_ = false;
};

}  // namespace ghost::sim
