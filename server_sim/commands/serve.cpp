// ghost-sim serve: a tournament among bots that connect from elsewhere.
#include <ctime>

#include <fmt/chrono.h>

#include "server_sim/commands/commands.hpp"
#include "server_sim/options/listen_options.hpp"
#include "server_sim/run/tcp_play.hpp"

namespace ghost::sim {
namespace {

class Serve final : public cli::Command {
 public:
  cli::About about() const override {
    return {"serve",
            "--listen HOST:PORT --entrants N [options]",
            "host a tournament for bots that connect",
            "Waits until the entrants are ready, referees one tournament among them, stores it and "
            "prints the standings. Beyond loopback it needs --tokens or --open-to-all.",
            {"ghost-sim serve --entrants 2 --db friendly.db",
             "ghost-sim serve --listen 0.0.0.0:4678 --entrants 8 --tokens tokens.txt --opening 2",
             "ghost-sim serve --entrants 2 --db friendly.db --resume"},
            /*runs_long=*/true,
            {"listen", "tokens", "entrants", "matches", "opening", "db", "http"}};
  }

  void declare(cli::Options& options) override {
    listening_.declare(options, "where bots connect; port 0 takes a free one");
    options
        .number("entrants", entry_.places, 2, 100'000,
                "start when this many bots are ready (default: all that --tokens invites, or "
                "else --players)")
        .default_text.clear();
    options.duration("start-after", entry_.longest_wait,
                     "after this long, start with the bots that are there");
    options.text("first", "NAME", entry_.first,
                 "the bot that a gauntlet or --sprt is about (default: the first in --tokens, or "
                 "else by name)");
    tournament_.declare(options, "the SQLite file for the results (default: ghost-DATE-TIME.db)");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    tournament_.settle(context.options);
    if (tournament_.database.empty()) {
      tournament_.database =
          fmt::format("ghost-{:%Y%m%d-%H%M%S}.db", fmt::gmtime(std::time(nullptr)));
    }
    entry_.lobby.authenticator = listening_.authenticator(context.log);
    TournamentSetup setup{tournament_, context};
    TournamentRun tournament{setup, context.json};
    settle_entry(tournament, context.options.given("entrants"));

    std::optional<LinkCounts> links;
    if (!tournament.is_complete()) {
      net::EventLoop loop;
      tournament.monitor().announce(listening_.listen(loop, context.log));
      context.log.info("waiting for {} bots; the results go to {}", entry_.places,
                       tournament_.database);
      links = host(tournament, loop, entry_);
    }
    tournament.conclude(links);
    return cli::ExitStatus::done;
  }

 private:
  void settle_entry(TournamentRun& tournament, bool size_given) {
    const Authenticator& authenticator = entry_.lobby.authenticator;
    if (const TournamentPlan* stored = tournament.setup().stored_plan()) {
      if (size_given && entry_.places != stored->entrants.size()) {
        throw InputError{tournament_.database,
                         fmt::format("cannot be resumed with other settings: it has {} entrants",
                                     stored->entrants.size())};
      }
      entry_.places = stored->entrants.size();
      entry_.first.clear();
      for (const Entrant& entrant : stored->entrants) entry_.names.push_back(entrant.name);
      return tournament.begin(stored->entrants);
    }
    if (!size_given)
      entry_.places =
          authenticator.checks_tokens() ? authenticator.logins() : tournament_.plan.rules.players;
    if (authenticator.checks_tokens() && authenticator.logins() < entry_.places) {
      throw InputError{listening_.tokens, fmt::format("invites {} bots, but --entrants is {}",
                                                      authenticator.logins(), entry_.places)};
    }
    if (!entry_.first.empty() && !authenticator.invites(entry_.first)) {
      throw InputError{"--first", quote(entry_.first) + " is not in " + listening_.tokens};
    }
    tournament.setup().check_field_size(entry_.places);
  }

  ListenOptions listening_{net::Address::parse(net::default_address)};
  EntrySettings entry_;
  TournamentOptions tournament_;
};

}  // namespace

std::unique_ptr<cli::Command> serve_command() {
  return std::make_unique<Serve>();
}

}  // namespace ghost::sim
