// The clients by name, and which of them become the entrants.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "server_sim/lobby/authenticator.hpp"
#include "server_sim/lobby/client.hpp"

namespace ghost::sim {

struct EntrySettings {
  std::size_t places = 2;
  /// The entrants of a tournament that is resumed, in order. Otherwise the first to be ready enter.
  std::vector<std::string> names;
  /// Goes to the head of the entrants.
  std::string first;
};

class Roster {
 public:
  Roster(EntrySettings entry, Authenticator authenticator);

  struct Login {
    Client* client;
    /// Whether the client's present connection, if it has one, is from the same process.
    bool same_process;
  };
  /// Throws Refused.
  Login log_in(const v1::Hello& hello, bool needs_own_words);
  /// Until the entry is closed, a client that goes is forgotten.
  void log_out(const Client& client);
  void set_ready(Client& client, bool ready);

  std::size_t places() const { return entry_.places; }
  std::size_t ready_count() const { return ready_count_; }
  /// Whether all places are taken by clients that are ready.
  bool is_full() const { return ready_count_ >= entry_.places && has_first(); }
  /// Whether there are entrants for a table of `seats`.
  bool can_seat(std::size_t seats) const;

  /// Settles the entrants and their ids. Returns the other clients, who must now be sent away.
  std::vector<Client*> close_entry();
  const std::vector<Client*>& entrants() const { return entrants_; }

 private:
  struct Member {
    Client client;
    // The process that first had the name can always take it back.
    std::string first_key;
    std::string latest_key;
    bool has_place = false;
  };

  bool has_first() const;

  EntrySettings entry_;
  Authenticator authenticator_;
  std::map<std::string, Member> members_;
  std::vector<Client*> entrants_;
  std::size_t ready_count_ = 0;
};

}  // namespace ghost::sim
