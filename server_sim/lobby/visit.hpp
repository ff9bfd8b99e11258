// One connection to the server, and the deadlines and allowances that it is held to.
#pragma once

#include "server_sim/lobby/guest.hpp"
#include "server_sim/lobby/handout.hpp"

namespace ghost::sim {

/// From connecting to Ready, which includes fetching and solving the dictionary.
inline constexpr std::chrono::minutes ready_time{2};

v1::ServerMessage welcome_for(const v1::Hello& hello, Duration silence_limit);

class Visit {
 public:
  Visit(proto::Link& link, Time now);

  proto::Channel& channel() { return channel_; }
  /// Null until its Hello has been accepted.
  Guest* guest() const { return guest_; }
  /// The guest's name, or else the address.
  std::string who() const;

  void welcome(Guest& guest, const v1::Hello& hello, Duration silence_limit);
  /// Throws ProtocolError.
  void hand_out(const Handout& handout, const v1::DictionaryRequest& request, Time now);

  /// Only an answer shows that a bot is alive: one that never reads can still talk.
  void note_answer(Time now) { last_answer_ = now; }
  void note_pong(const v1::Pong& pong, Time now);
  /// Pings a bot that has been quiet. Throws LimitError if it is overdue with anything.
  void check(Time now, Duration silence_limit);

 private:
  proto::Channel channel_;
  Guest* guest_ = nullptr;
  Time arrival_;
  Time last_answer_;
  std::uint64_t open_ping_ = 0;
  std::size_t dictionary_bytes_sent_ = 0;
};

}  // namespace ghost::sim
