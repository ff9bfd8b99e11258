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
             "ghost-sim serve --entrants 2 --db friendly.db --resume"}};
  }

  void declare(cli::Options& options) override {
    listening_.declare(options, "where bots connect; port 0 takes a free one");
    options
        .number("entrants", lobby_.entry.places, 2, 100'000,
                "start when this many bots are ready (default: all that --tokens invites, or "
                "else --players)")
        .default_text.clear();
    options.duration("start-after", lobby_.longest_wait,
                     "after this long, start with the bots that are there");
    options.text("first", "NAME", lobby_.entry.first,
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
    lobby_.authenticator = listening_.authenticator();
    TournamentRun tournament{tournament_, context};
    settle_entry(tournament, context.options.given("entrants"));

    std::optional<LinkCounts> links;
    if (tournament.results() == nullptr || !tournament.results()->tally().is_complete()) {
      net::EventLoop loop;
      listening_.listen(loop, context.log);
      context.log.info("waiting for {} bots; the results go to {}", lobby_.entry.places,
                       tournament_.database);
      links = host(tournament, loop, lobby_);
    }
    tournament.conclude(links);
    return cli::ExitStatus::done;
  }

 private:
  void settle_entry(TournamentRun& tournament, bool size_given) {
    EntrySettings& entry = lobby_.entry;
    const Authenticator& authenticator = lobby_.authenticator;
    if (const TournamentPlan* stored = tournament.stored_plan()) {
      if (size_given && entry.places != stored->entrants.size()) {
        throw InputError{tournament_.database,
                         fmt::format("cannot be resumed with other settings: it has {} entrants",
                                     stored->entrants.size())};
      }
      entry = {stored->entrants.size()};
      for (const Entrant& entrant : stored->entrants) entry.names.push_back(entrant.name);
      return tournament.begin(stored->entrants);
    }
    if (!size_given)
      entry.places = authenticator.checks_tokens() ? authenticator.invitations()
                                                   : tournament_.plan.rules.players;
    if (authenticator.checks_tokens() && authenticator.invitations() < entry.places) {
      throw InputError{listening_.tokens, fmt::format("invites {} bots, but --entrants is {}",
                                                      authenticator.invitations(), entry.places)};
    }
    if (!entry.first.empty() && !authenticator.invites(entry.first)) {
      throw InputError{"--first", quote(entry.first) + " is not in " + listening_.tokens};
    }
    tournament.check_field_size(entry.places);
  }

  ListenOptions listening_{net::Address::parse(net::default_address)};
  LobbySettings lobby_;
  TournamentOptions tournament_;
};

}  // namespace

std::unique_ptr<cli::Command> serve_command() {
  return std::make_unique<Serve>();
}

}  // namespace ghost::sim
