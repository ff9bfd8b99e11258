// ghost-sim run: a tournament among bots that it starts itself.
#include <algorithm>

#include "common/cli/person.hpp"
#include "server_sim/commands/commands.hpp"
#include "server_sim/direct/local_bots.hpp"
#include "server_sim/options/bot_options.hpp"
#include "server_sim/options/listen_options.hpp"
#include "server_sim/run/tcp_play.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

enum class Transport { tcp, direct };

/// A resumed tournament keeps its field, though an absent entry may have been mended since.
void leave_out_late_entries(std::vector<BotSpec>& bots, const std::vector<Entrant>& field,
                            const cli::Log& log) {
  std::erase_if(bots, [&](const BotSpec& bot) {
    if (bot.entry.empty() || std::ranges::count(field, bot.name, &Entrant::name) > 0) return false;
    log.warning("{} is left out, as the tournament began without it", bot.entry);
    return true;
  });
}

/// It is allowed, so that a bot that was given up can be mended.
void warn_of_changed_code(std::span<const BotSpec> bots, const std::vector<Entrant>& field,
                          const cli::Log& log) {
  for (const BotSpec& bot : bots) {
    const auto began = std::ranges::find(field, bot.name, &Entrant::name);
    if (began == field.end() || began->code.empty() || began->code == bot.version) continue;
    log.warning("the code of {} has changed, so its results will be of two versions", bot.name);
  }
}

void check_shard(const TournamentSetup& setup, const cli::Options& options) {
  if (!options.given("seed") && setup.stored_plan() == nullptr) {
    throw InputError{"--shard needs --seed N, the same for every shard"};
  }
  if (setup.options.database.empty()) {
    throw InputError{"--shard needs --db FILE, a different one for every shard"};
  }
  if (setup.plan.sprt) {
    throw InputError{
        "--shard does not go with --sprt, which needs all results as they come; give a number of "
        "--matches"};
  }
}

class Run final : public cli::Command {
 public:
  cli::About about() const override {
    return {
        "run",
        "--bot SPEC... | --line-bot CMD... | --bots FOLDER [options]",
        "compare bots in a tournament on this machine",
        "Starts the bots and referees a tournament among them, each opening played from every "
        "seat. For bots that do not learn, one seed gives the same matches on both transports. "
        "With --bot human you play yourself: type ? for help, hint for the safe moves, or quit.",
        {"ghost-sim run --bot champion --bot minimax --bot random --opening 2",
         "ghost-sim run --bot minimax --bot contest --transport direct --matches 1000000",
         "ghost-sim run --line-bot 'python3 my_bot.py' --bot casual --sprt --opening 2",
         "ghost-sim run --bot champion --baseline minimax --bot casual --bot random --players 3",
         "ghost-sim run --bots entries --logs logs --db contest.db",
         "ghost-sim run --bots entries --seed 7 --shard 1/8 --db shard-1.db",
         "ghost-sim run --bot human --bot casual",
         "ghost-sim run --bot browser --bot casual --http 8080"},
        /*runs_long=*/false,
        {"bot", "line-bot", "bots", "matches", "opening", "players", "sprt", "db", "http"}};
  }

  void declare(cli::Options& options) override {
    bots_.declare(options, BotOptions::Count::many, /*takes_baseline=*/true);
    options.choice("transport", transport_,
                   {{"tcp", Transport::tcp}, {"direct", Transport::direct}},
                   "real processes over loopback, or threads and no sockets");
    options.number("copies", copies_, 1, 256,
                   "processes for each bot that is asked one thing at a time, such as a line bot");
    tournament_.declare(options, "store the results in this SQLite file");
    options.group("Browser seats beyond loopback");
    seats_tls_.declare(options);
    options.group("Across machines");
    options.add({"shard", "K/N",
                 "play only share K of N, counting from 1, for 'ghost-sim merge' to join; needs "
                 "--seed and --db",
                 "", [this](auto text) { tournament_.plan.shard = Shard::parse(text); }});
  }

  cli::ExitStatus run(const cli::Context& context) override {
    std::vector<BotSpec> bots = settle_bots(context);
    const bool has_person = std::ranges::any_of(bots, &BotSpec::is_person);
    const bool has_browser = std::ranges::any_of(bots, &BotSpec::is_browser);
    if (has_person) suit_people(bots, context.options);
    tournament_.settle(context.options);
    check_transport(bots);

    TournamentSetup setup{tournament_, context};
    if (setup.plan.shard) check_shard(setup, context.options);
    if (const TournamentPlan* stored = setup.stored_plan()) {
      leave_out_late_entries(bots, stored->entrants, context.log);
      adopt_stored_field(bots, stored->entrants);
      warn_of_changed_code(bots, stored->entrants, context.log);
    }
    setup.check_field_size(bots.size());
    TournamentRun tournament{setup, context.json};
    if (has_person) tournament.monitor().hide_progress();

    std::optional<LinkCounts> links;
    if (transport_ == Transport::direct) {
      tournament.begin(entrants_of(bots));
      play_direct(tournament, bots);
    } else {
      add_processes(bots, copies_);
      links = play_over_tcp(tournament, bots);
    }
    // People play for as long as they like, so being stopped is the usual end.
    if (has_browser && !context.options.given("matches")) tournament.note_quit();
    tournament.conclude(links);
    const bool went_well =
        (tournament.is_complete() || tournament.was_quit()) && !tournament.has_failed_bots();
    return went_well ? cli::ExitStatus::done : cli::ExitStatus::failed;
  }

 private:
  std::vector<BotSpec> settle_bots(const cli::Context& context) {
    if (bots_.baselines.empty())
      return bots_.settle(tournament_.game, context.log, {tournament_.database});
    if (context.options.given("format")) {
      throw InputError{"--format",
                       "does not go with a baseline, which seats the bots in its own way"};
    }
    tournament_.plan.format = Format::paired;
    return bots_.settle_paired(tournament_.game, context.log, {tournament_.database});
  }

  void suit_people(const std::vector<BotSpec>& bots, const cli::Options& options) {
    // A person's seat is a process, and plays the same matches on either transport.
    transport_ = Transport::tcp;
    if (std::ranges::count_if(bots, &BotSpec::is_person) > 1 && !options.given("players"))
      tournament_.game.rules.players = seats_for_friends(bots.size());
    if (std::ranges::any_of(bots, &BotSpec::is_at_terminal)) {
      if (!options.given("move-time") && !options.given("person-time"))
        tournament_.plan.move_time = cli::default_person_time;
      if (!options.given("matches")) tournament_.plan.matches_per_table = 1;
    }
    if (std::ranges::any_of(bots, &BotSpec::is_browser)) {
      if (!options.given("person-time")) tournament_.plan.person_time = cli::default_person_time;
      tournament_.seats_tls = seats_tls_;
      if (!tournament_.http) tournament_.http = net::Address{};
    }
  }

  /// People who come together play together, unless their file began otherwise.
  int seats_for_friends(std::size_t bots) const {
    if (tournament_.resume && std::filesystem::exists(tournament_.database)) {
      const Database stored{tournament_.database, Sqlite::Access::read};
      if (!stored.is_blank()) return stored.plan().rules.players;
    }
    return static_cast<int>(std::min<std::size_t>(bots, max_players));
  }

  void check_transport(const std::vector<BotSpec>& bots) const {
    if (bots.empty()) throw InputError{"name the bots, as in: --bot champion --bot minimax"};
    if (transport_ == Transport::tcp) return;
    if (std::ranges::any_of(bots, &std::string::empty, &BotSpec::strategy)) {
      throw InputError{"a bot that is not ours needs --transport tcp"};
    }
    if (tournament_.faults != Faults{}) throw InputError{"a bad network needs --transport tcp"};
  }

  LinkCounts play_over_tcp(TournamentRun& tournament, const std::vector<BotSpec>& bots) const {
    net::EventLoop loop;
    const TournamentSetup& setup = tournament.setup();
    BotProcesses processes{bots,
                           {.server = listen_on_loopback(loop, setup.log),
                            .programs = bots_.programs,
                            .referees_words = &setup.words,
                            .seed = setup.plan.seed,
                            .appends_to_logs = setup.stored_plan() != nullptr},
                           setup.log};
    tournament.monitor().offer_seats(processes);
    // The watchdog keeps the time for getting ready, which the lobby must not cut short.
    const LobbySettings lobby{.authenticator = processes.authenticator(),
                              .ready_time = net::Duration::max()};
    const LinkCounts links = host(tournament, loop, {bots.size(), lobby}, &processes);
    processes.wind_down(tournament.is_complete() ? 2s : 100ms);
    for (const BotLog& log : processes.logs()) tournament.add(log);
    return links;
  }

  BotOptions bots_;
  Transport transport_ = Transport::tcp;
  std::size_t copies_ = 1;
  TournamentOptions tournament_;
  TlsOptions seats_tls_;
};

}  // namespace

std::unique_ptr<cli::Command> run_command() {
  return std::make_unique<Run>();
}

}  // namespace ghost::sim
