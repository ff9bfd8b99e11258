// A bot that the server knows by name. It outlives its connections.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/plan/plan.hpp"
#include "engine/rules/round.hpp"
#include "proto/channel.hpp"

namespace ghost::sim {

using net::Duration;
using net::Time;
using Features = SmallSet<v1::Feature, std::uint32_t>;

struct Client {
  std::string name;
  std::string version;                // as given at its latest login; empty for none
  BotId id{};                         // once the entrants are settled
  proto::Channel* channel = nullptr;  // null while it is not connected
  bool ready = false;                 // on its current connection
  bool has_house_words = false;       // from a match on its current connection
  bool leaving = false;
  bool has_sent_stray_line = false;
  Features features;
  bool is_person = false;
  bool answers_concurrently = false;
  std::uint32_t max_matches = 0;  // 0 for any number
  /// The reason recorded for a round that it forfeits while it is not ready.
  Reason absence = Reason::disconnected;

  /// A seat that the host set up for a browser starts a match only when its person asks for one.
  bool plays_on_request = false;
  std::optional<std::string> wanted_opponent;  // while it asks; empty for any
  Duration own_move_time{};                    // zero for the time that the plan gives it

  /// More processes of this bot, among which its matches are shared. They are no entrants.
  std::vector<Client*> copies;
  const Client* original = nullptr;  // of a copy

  /// The resume keys of the first and the latest process that logged in under this name.
  std::string first_key;
  std::string latest_key;

  /// The activity maintains these. With `is_kept`, the lobby remembers it while it is away.
  bool is_kept = false;
  std::uint32_t matches_in_hand = 0;
  std::uint32_t jobs_in_hand = 0;
  std::uint32_t deals_in_hand = 0;  // on a ladder
  std::uint64_t last_reply_id = 0;  // of the last reply that counted
  Duration last_reply_time{};
  std::optional<Duration> pace;  // a moving average of how long its turns take

  const Client& entrant() const { return original != nullptr ? *original : *this; }
  bool has_work() const { return matches_in_hand + jobs_in_hand + deals_in_hand > 0; }
  /// For a client that is ready.
  bool can_take_match() const {
    if (plays_on_request && !wanted_opponent) return false;
    if (leaving || matches_in_hand == 0) return !leaving;
    const bool is_congested = channel->link().unsent() > proto::max_unsent_bytes / 2;
    return !is_congested && (max_matches == 0 || matches_in_hand < max_matches);
  }
  /// Drops the message if the client is not ready. Its matches are sent again once it is.
  void send(const proto::Message& message) const {
    if (ready) channel->send(message);
  }
  void note_reply(std::uint64_t request, Duration time) {
    last_reply_id = request;
    last_reply_time = time;
    note_time(time);
  }
  void note_time(Duration time) { pace = pace ? *pace + (time - *pace) / 8 : time; }
  /// Call when a request times out, so that a late reply does not count as flooding.
  void expect_late_reply() const {
    if (channel != nullptr) channel->expect_late_reply();
  }
};

}  // namespace ghost::sim
