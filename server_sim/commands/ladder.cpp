// ghost-sim ladder: a standing ladder, which bots join and leave at any time.
#include "common/process/stop_signal.hpp"
#include "server_sim/commands/commands.hpp"
#include "server_sim/options/bot_options.hpp"
#include "server_sim/run/ladder_play.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

/// Each seat is a process with the dictionary in its memory.
constexpr std::size_t max_visitors = 100;

class LadderCommand final : public cli::Command {
 public:
  cli::About about() const override {
    return {"ladder",
            "--db FILE [--listen HOST:PORT] [--bot SPEC...] [options]",
            "rate bots that come and go, for as long as it runs",
            "Pairs the bots that are there with those it can learn most from, and rates them all "
            "from the first house bot. It runs until --duration is over or it is stopped, and the "
            "same command goes on from the same file. SIGHUP reads --tokens and --bots again.",
            {"ghost-sim ladder --db club.db --listen 4678 --http 8080 --bot minimax --bot casual "
             "--opening 2",
             "ghost-sim ladder --db contest.db --bot minimax --bots entries --opening 2 --duration "
             "10m"},
            /*runs_long=*/true,
            {"db", "bot", "bots", "listen", "tokens", "http", "opening"}};
  }

  void declare(cli::Options& options) override {
    bots_.declare(options, BotOptions::Count::many);
    ladder_.listening.declare(options, "where bots connect (default: only the house bots play)");
    LadderSettings& settings = ladder_.settings;
    options.group("Ladder");
    options.duration("duration", settings.duration, "stop after this long (default: never)", 1ms);
    options.number("settled-after", settings.settled_after, 0, max_matches,
                   "a bot plays as fast as it can until it has this many matches");
    options.number("idle-rate", settings.idle_rate, 0.01, 1e9,
                   "the most matches a minute that all settled bots start");
    options.number("max-entrants", settings.max_entrants, 2, 1'000'000,
                   "the most names and versions that the ladder takes");
    options.number("visitors", settings.visitors, 1, max_visitors,
                   "let this many people at once play a house bot at the live page, unrated");
    options.duration("visitor-time", settings.visitor_time, "the time for each of their replies",
                     1ms);
    tournament_.declare_for_any_field(options, "the ladder's SQLite file; it is made if need be");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    process::hold_hangups(true);  // until the ladder can act on one
    if (tournament_.database.empty())
      throw InputError{"give the ladder a file, as in --db club.db"};
    add_browser_seats();
    ladder_.house_bots = bots_.settle(
        tournament_.game, context.log,
        {tournament_.database, ladder_.listening.tokens, ladder_.listening.tls.given.private_key});
    if (!bots_.folders.empty())
      ladder_.list_entries = [this] { return bots_.list_entries_again(tournament_.game); };
    ladder_.programs = bots_.programs;
    tournament_.plan.format = Format::ladder;
    tournament_.plan.matches_per_table = 0;
    tournament_.resume = true;
    tournament_.settle(context.options);
    check_field(context.log);

    TournamentSetup setup{tournament_, context};
    return host_ladder(setup, ladder_, context.json) ? cli::ExitStatus::done
                                                     : cli::ExitStatus::failed;
  }

 private:
  void add_browser_seats() {
    if (std::ranges::any_of(bots_.specs, &BotSpec::is_browser))
      throw InputError{"--bot", "people play on a ladder with --visitors N and --http HOST:PORT"};
    const std::size_t count = ladder_.settings.visitors;
    if (count == 0) return;
    if (!tournament_.http) throw InputError{"--visitors needs --http HOST:PORT"};
    const int others = tournament_.game.rules.players - 1;
    if (std::ssize(bots_.specs) < others)
      throw InputError{
          fmt::format("--visitors needs house bots (--bot) for the other {} at a table",
                      others == 1 ? "seat" : fmt::format("{} seats", others))};
    // Hints and reviews would give a private dictionary's words away.
    const bool is_open = tournament_.game.rules.disclosure == Disclosure::open;
    bots_.specs.insert(bots_.specs.end(), count,
                       {.strategy = std::string{cli::browser_strategy},
                        .coaching = is_open ? cli::Coaching::hints : cli::Coaching::off,
                        .is_for_visitors = true});
  }

  void check_field(const cli::Log& log) const {
    const auto house_bots =
        std::ranges::count(ladder_.house_bots, false, &BotSpec::is_for_visitors);
    const int seats = tournament_.plan.rules.players;
    if (std::ranges::any_of(ladder_.house_bots, &BotSpec::is_at_terminal)) {
      throw InputError{"--bot", "a person joins a ladder with 'ghost-bot play --strategy human'"};
    }
    if (std::cmp_greater(house_bots, ladder_.settings.max_entrants)) {
      throw InputError{"--max-entrants", "is less than the number of house bots"};
    }
    if (!ladder_.listening.address) {
      if (ladder_.listening.has_access_options()) {
        throw InputError{"--tokens, --open-to-all and the TLS options need --listen HOST:PORT"};
      }
      if (house_bots >= seats || ladder_.settings.visitors > 0) return;
      throw InputError{fmt::format(
          "a table has {} seats; name that many bots, or let others join with --listen HOST:PORT",
          seats)};
    }
    if (house_bots + 1 < seats) {
      log.warning(
          "a bot that joins alone must wait for others; {} house bots (--bot) would fill its table",
          seats - 1);
    }
    // A mistake in the token file is reported before the database is made.
    ladder_.listening.logins({});
  }

  BotOptions bots_;
  LadderOptions ladder_;
  TournamentOptions tournament_;
};

}  // namespace

std::unique_ptr<cli::Command> ladder_command() {
  return std::make_unique<LadderCommand>();
}

}  // namespace ghost::sim
