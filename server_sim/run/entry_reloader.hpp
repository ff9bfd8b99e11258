// Brings a ladder's house bots up to date with its folders of entries, while it runs.
#pragma once

#include <stop_token>

#include "server_sim/ladder/ladder.hpp"
#include "server_sim/run/bot_watchdog.hpp"

namespace ghost::sim {

/// New and changed entries are built on a worker. An old version then finishes its deals, and the
/// new one starts. If that does not build or start, the old one plays on.
class EntryReloader {
 public:
  /// `list` gives the entries as they are now, and may throw InputError.
  EntryReloader(std::function<std::vector<BotSpec>()> list, BotProcesses& processes,
                BotWatchdog& watchdog, Ladder& ladder, const cli::Log& log)
      : list_{std::move(list)},
        processes_{&processes},
        watchdog_{&watchdog},
        ladder_{&ladder},
        log_{&log} {}

  void request() { is_requested_ = true; }
  /// Call it often once the ladder is open. The host must end its tasks before this is destroyed.
  void advance(net::Host& host, Time now);
  /// Cuts any build short.
  void stop() { stop_.request_stop(); }

 private:
  struct Reading {
    std::map<std::string, std::string> versions;  // of the entries in play, by their paths
    std::vector<BotSpec> changed;
    std::set<std::string> present;
    std::string failure;
  };

  void undo_failed_changes(Time now);
  void read(Reading& reading) const;
  void adopt(Reading& reading, Time now);
  void retire(std::size_t bot, std::optional<BotSpec> successor, Time now);
  std::size_t place_of(const std::string& entry_path) const;
  bool is_taken(const std::string& name, std::size_t own_place) const;

  std::function<std::vector<BotSpec>()> list_;
  BotProcesses* processes_;
  BotWatchdog* watchdog_;
  Ladder* ladder_;
  const cli::Log* log_;
  std::stop_source stop_;
  bool is_requested_ = false;
  bool is_reading_ = false;
  /// The bots that are finishing their deals, each with what follows it.
  std::map<std::size_t, std::optional<BotSpec>> leaving_;
  /// The versions before those that are starting.
  std::map<std::size_t, BotSpec> replaced_;
};

}  // namespace ghost::sim
