#include "server_sim/run/tcp_play.hpp"

#include "common/process/cores.hpp"
#include "common/text/duration.hpp"
#include "server_sim/lobby/fixed_field.hpp"
#include "server_sim/results/standing_rows.hpp"
#include "server_sim/run/bot_watchdog.hpp"
#include "server_sim/tournament/tournament.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

LiveStatus status_of(FixedField& field, Tournament* tournament) {
  LiveStatus status{.links = field.lobby().counts()};
  for (const Client* client :
       tournament != nullptr ? field.entrants() : field.lobby().connected()) {
    if (client->original == nullptr)
      status.bots.push_back({client->name, client->channel != nullptr});
  }
  if (tournament == nullptr) {
    status.awaited = field.places() - std::min(field.places(), status.bots.size());
    status.missing = field.lobby().authenticator().names();
    std::erase_if(status.missing,
                  [&](const std::string& name) { return field.lobby().knows(name); });
    return status;
  }
  add_running_matches(status, tournament->matches());
  return status;
}

std::vector<proto::Standing> standings_of(std::span<Client* const> entrants, const Tally& tally) {
  std::vector<proto::Standing> rows = standing_rows(tally, rank_bots(tally));
  for (const Client* client : entrants.first(rows.size()))
    rows[index(client->id)].version = client->version;
  return rows;
}

void warn_of_short_clocks(std::span<Client* const> clients, const TournamentSetup& setup) {
  const TournamentPlan& plan = setup.plan;
  const auto person = std::ranges::find_if(clients, &Client::is_person);
  if (person == clients.end() || plan.person_time > 0s || plan.move_time >= 10s) return;
  setup.log.warning(
      "{} is a person, and gets the bots' {}; to give people longer, see --person-time",
      (*person)->name, format_duration(plan.move_time));
}

RunSettings run_settings(const TournamentSetup& setup, std::size_t bots, bool are_local) {
  const TournamentOptions& options = setup.options;
  const std::size_t enough = std::max(RunSettings{}.concurrency, bots / setup.plan.rules.players);
  return {options.concurrency > 0 ? options.concurrency : enough,
          {.grace = options.reconnect_grace, .waits_for_anyone = !are_local},
          // Bots that share this machine must not lose time to each other.
          are_local ? process::usable_cores() : SIZE_MAX};
}

/// Stops the lobby if the bots that are left cannot play.
void check_start(BotWatchdog& watchdog, FixedField& field, const TournamentPlan& plan, Time now) {
  const BotWatchdog::Start start = watchdog.check_start(now);
  const bool lacks_needed_bot = plan.format == Format::paired
                                    ? watchdog.has_lost_a_bot()
                                    : start.lacks_first && plan.format == Format::gauntlet;
  if (!lacks_needed_bot && std::cmp_greater_equal(start.entrants, plan.rules.players)) {
    return field.set_places(start.places, now);
  }
  // The others get their time too, so that one run shows all that is wrong.
  if (start.ready.size() == start.places) field.lobby().on_stop_request(now);
}

}  // namespace

LinkCounts host(TournamentRun& run, net::EventLoop& loop, EntrySettings entry,
                BotProcesses* processes) {
  const TournamentSetup& setup = run.setup();
  const TournamentOptions& options = setup.options;
  const TournamentPlan& plan = setup.plan;
  std::unique_ptr<Tournament> tournament;
  std::optional<BotWatchdog> watchdog;
  const auto begin = [&](std::span<Client* const> clients) -> Activity& {
    std::vector<Entrant> entrants;
    entrants.reserve(clients.size());
    for (Client* client : clients) {
      const auto entrant = watchdog ? watchdog->enter(*client) : Entrant{client->name};
      if (entrant) entrants.push_back(*entrant);
    }
    run.begin(std::move(entrants));
    warn_of_short_clocks(clients, setup);
    const RunSettings settings = run_settings(setup, clients.size(), processes != nullptr);
    tournament = std::make_unique<Tournament>(plan, setup.game, setup.jobs, settings, clients, run,
                                              setup.log);
    return *tournament;
  };
  entry.lobby.silence_limit = options.silence_limit;
  entry.lobby.on_stray_line = [&](const Client& client, std::string_view line) {
    if (client.is_kept)
      run.add(Incident{Incident::Kind::stray_line, client.entrant().name, std::string{line}});
  };
  FixedField field{std::move(entry), {plan.rules, setup.words, plan.move_time}, begin, setup.log};
  field.rank_with([&] { return standings_of(field.entrants(), run.results().tally()); });
  Lobby& lobby = field.lobby();

  loop.ignore_pauses(2s);
  loop.every(time_between_writes, [&](Time now) { run.start_write(loop, now); });
  loop.every(100ms, [&](Time /*now*/) {
    run.monitor().update([&] { return status_of(field, tournament.get()); });
  });
  if (processes != nullptr) {
    watchdog.emplace(
        *processes, lobby, [&](const Incident& incident) { run.add(incident); }, loop.now());
    loop.every(20ms, [&](Time now) {
      if (!tournament) return check_start(*watchdog, field, plan, now);
      if (tournament->finished()) return;
      if (!watchdog->has_person_quit()) return watchdog->check_play(tournament->matches(), now);
      run.note_quit();
      lobby.on_stop_request(now);
    });
  }
  if (options.faults == Faults{}) {
    loop.run(lobby);
  } else {
    BadNetwork network{lobby, options.faults, derive_seed(plan.seed, SeedUse::faults, 0)};
    loop.run(network);
  }
  if (watchdog && tournament) watchdog->check_end(tournament->matches());
  return lobby.counts();
}

}  // namespace ghost::sim
