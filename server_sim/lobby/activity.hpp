// The interface between the lobby and what its clients play: a tournament, or a load test.
#pragma once

#include "server_sim/lobby/client.hpp"

namespace ghost::sim {

class Activity {
 public:
  virtual ~Activity() = default;

  /// A client is ready: at the start, or on a new connection.
  virtual void on_ready(Client& client, Time now) = 0;
  /// A client that was ready has lost its connection.
  virtual void on_absent(Client& client, Time now) = 0;
  /// Both return false if the message answers nothing that is open.
  virtual bool on_reply(Client& client, const v1::Reply& reply, Time now) = 0;
  virtual bool on_answer(Client& client, const v1::CipherAnswer& answer, Time now) = 0;
  /// The client has asked for a match, and has its `wanted_opponent` set.
  virtual void on_match_request(Client& /*client*/) {}
  /// All messages of one read have been handled.
  virtual void on_idle(Time now) = 0;

  /// These three work as in net::Endpoint.
  virtual void on_time(Time now) = 0;
  virtual Time next_wake() const = 0;
  virtual bool finished() const = 0;
};

class DictionaryProvider;

/// The activity that the lobby talks to. It also decides who may log in.
class Organizer : public Activity {
 public:
  /// Returns the rules and words to offer on this connection. Throws Refused.
  virtual const DictionaryProvider& admit(const v1::Hello& hello) = 0;
  /// The client asked to leave, and its connection is about to close.
  virtual void on_leave(const Client& /*client*/) {}
};

}  // namespace ghost::sim
