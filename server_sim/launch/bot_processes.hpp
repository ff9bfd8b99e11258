// The processes of the bots that the server starts, each with a token that only it is given.
#pragma once

#include <deque>

#include "common/cli/bot_output.hpp"
#include "common/net/address.hpp"
#include "common/net/link.hpp"
#include "common/process/descriptor.hpp"
#include "common/store/records.hpp"
#include "server_sim/launch/bot_spec.hpp"
#include "server_sim/lobby/authenticator.hpp"

namespace ghost::sim {

/// What the user chooses about running other people's programs.
struct ProgramSettings {
  std::string logs;            // a folder; empty to show the output in our own log
  net::Duration start_time{};  // zero for the default of each kind of bot
};

struct LaunchSettings {
  net::Address server;
  ProgramSettings programs;
  const WordList* referees_words = nullptr;  // needed only while the bots are first started
  std::uint64_t seed = 0;
  bool busy_poll = false;
  bool once = true;
  bool appends_to_logs = false;
};

/// A bot's number is its place in the list that it was given, and among the invitations.
class BotProcesses {
 public:
  /// Starts those that have no problem. Throws std::runtime_error.
  BotProcesses(std::vector<BotSpec> specs, LaunchSettings launch, const cli::Log& log);

  /// For a ladder: starts `spec` in place of this bot, or with `size()` as a further one.
  void replace(std::size_t bot, BotSpec spec);
  /// Lets the bot log in with its token.
  void invite(std::size_t bot, Authenticator& authenticator) const;
  /// An authenticator that admits only these bots, as entrants in this order.
  Authenticator authenticator() const;

  std::size_t size() const { return bots_.size(); }
  const BotSpec& spec(std::size_t bot) const { return bots_[bot].spec; }
  net::Duration start_time(std::size_t bot) const;
  /// How its program ended, as in "exited with status 1", if it has.
  std::optional<std::string> ending(std::size_t bot) const;
  /// For a bot that is not ready: why it never will be, if that is so after `waited`.
  std::optional<std::string> start_failure(std::size_t bot, net::Duration waited) const;
  /// For a test that needs them all, before it begins. Throws std::runtime_error with a failure.
  void require_start(net::Duration waited) const;
  /// Returns whether a program has ended, and logs the first that has.
  bool report_any_ending();
  /// The last lines that it printed, each behind a newline.
  std::string last_output(std::size_t bot);
  /// What each has printed, cut to a length that can be stored.
  std::vector<BotLog> logs();
  /// Logs a warning about the bot, also in its own log.
  void report(std::size_t bot, std::string_view what);

  /// For a browser seat: our end of the socket that carries its page's lines. Call it once.
  process::Descriptor take_page_socket(std::size_t bot) {
    return std::move(bots_[bot].page.writer);
  }

  void rename(std::size_t bot, const std::string& name);
  void start(std::size_t bot);
  void kill(std::size_t bot) { bots_[bot].process.reset(); }
  /// Kills it for good. For a browser seat, this ends its page's socket.
  void retire(std::size_t bot) {
    kill(bot);
    bots_[bot].page.reader = {};
  }
  /// Gives the bots a moment to exit, then sends SIGTERM and waits up to `time`.
  void wind_down(std::chrono::milliseconds time) const;

 private:
  struct Bot {
    BotSpec spec;
    std::string token;
    std::optional<cli::BotOutput> output;
    std::optional<process::ChildProcess> process;
    process::Pipe page;  // its end is kept here too, for when it is started again
  };

  process::ProcessSpec run_our_program(const BotSpec& bot) const;

  LaunchSettings launch_;
  const cli::Log* log_;
  process::Descriptor referees_words_;
  std::deque<Bot> bots_;
};

}  // namespace ghost::sim
