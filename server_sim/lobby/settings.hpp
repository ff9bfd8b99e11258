// Who may connect to the server, and who enters a tournament or a load test.
#pragma once

#include "common/net/link.hpp"
#include "proto/limits.hpp"
#include "server_sim/lobby/authenticator.hpp"
#include "server_sim/lobby/client.hpp"

namespace ghost::sim {

struct LobbySettings {
  Authenticator authenticator;
  net::Duration silence_limit = proto::default_silence_limit;
  net::Duration ready_time = proto::ready_time;
  /// Gets the first stray line of each client.
  std::function<void(const Client&, std::string_view)> on_stray_line;
};

struct EntrySettings {
  std::size_t places = 2;
  LobbySettings lobby;
  /// The entrants of a tournament that is resumed, in order. Otherwise the first to be ready enter.
  std::vector<std::string> names;
  /// This bot must be there, and becomes the first entrant.
  std::string first;
  /// After this long, play starts with whoever is there. Zero waits for all.
  net::Duration longest_wait{};
};

}  // namespace ghost::sim
