// One connection to the server, with its deadlines and limits.
#pragma once

#include "server_sim/lobby/client.hpp"
#include "server_sim/lobby/dictionary_provider.hpp"

namespace ghost::sim {

v1::ServerMessage welcome_for(const v1::Hello& hello, Duration silence_limit);

class ClientSession {
 public:
  ClientSession(net::Link& link, Time now);

  proto::Channel& channel() { return channel_; }
  /// Null until its Hello has been accepted.
  Client* client() const { return client_; }
  /// The client's name, or else the address.
  std::string who() const;

  /// Sends Welcome and TournamentStart. `provider` must outlive the session.
  void welcome(Client& client, const v1::Hello& hello, const DictionaryProvider& provider,
               Duration silence_limit);
  /// Throws ProtocolError.
  void provide(const v1::DictionaryRequest& request, Time now);

  /// Only an answer shows that a bot is alive, because one that never reads can still send.
  void note_answer(Time now) { last_answer_ = now; }
  void note_pong(const v1::Pong& pong, Time now);
  /// Pings a bot that has been quiet. Throws LimitError if it has missed a deadline.
  void check(Time now, Duration silence_limit, Duration ready_time);

 private:
  proto::Channel channel_;
  Client* client_ = nullptr;
  const DictionaryProvider* provider_ = nullptr;
  Time arrival_;
  Time last_answer_;
  std::uint64_t open_ping_ = 0;
  std::size_t dictionary_bytes_sent_ = 0;
};

}  // namespace ghost::sim
