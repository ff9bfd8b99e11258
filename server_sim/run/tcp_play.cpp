#include "server_sim/run/tcp_play.hpp"

#include "server_sim/lobby/fixed_field.hpp"
#include "server_sim/tournament/tournament.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

std::vector<Entrant> entrants_among(std::span<Client* const> clients,
                                    const BotProcesses* processes) {
  std::vector<Entrant> entrants;
  for (const Client* client : clients) {
    entrants.push_back(
        {client->name, processes != nullptr ? processes->bots()[index(client->id)].origin() : ""});
  }
  return entrants;
}

LiveStatus status_of(FixedField& field, const Tournament* tournament) {
  LiveStatus status{.links = field.lobby().counts()};
  for (const Client* client :
       tournament != nullptr ? field.entrants() : field.lobby().connected()) {
    status.bots.push_back({client->name, client->channel != nullptr});
  }
  if (tournament == nullptr) {
    status.awaited = field.places() - std::min(field.places(), status.bots.size());
    return status;
  }
  status.running_count = tournament->matches().size();
  tournament->matches().inspect(
      LiveStatus::max_running, [&](const Fixture& fixture, const Referee& referee) {
        status.running.push_back({fixture, referee.scoreboard(), referee.round(), referee.asked()});
      });
  return status;
}

}  // namespace

LinkCounts host(TournamentRun& run, net::EventLoop& loop, EntrySettings entry,
                BotProcesses* processes) {
  const TournamentSetup& setup = run.setup();
  const TournamentOptions& options = setup.options;
  const TournamentPlan& plan = setup.plan;
  std::unique_ptr<Tournament> tournament;
  const auto begin = [&](std::span<Client* const> clients) -> Activity& {
    run.begin(entrants_among(clients, processes));
    const std::size_t enough =
        std::max(RunSettings{}.concurrency, clients.size() / plan.rules.players);
    const RunSettings settings{
        options.concurrency > 0 ? options.concurrency : enough,
        {.grace = options.reconnect_grace, .waits_for_anyone = processes == nullptr}};
    tournament = std::make_unique<Tournament>(plan, setup.game, setup.jobs, settings, clients, run,
                                              setup.log);
    return *tournament;
  };
  entry.lobby.silence_limit = options.silence_limit;
  FixedField field{std::move(entry), {plan.rules, setup.words, plan.move_time}, begin, setup.log};
  Lobby& lobby = field.lobby();

  loop.every(100ms, [&](Time now) {
    run.monitor().update([&] { return status_of(field, tournament.get()); });
    if (processes == nullptr) return;
    if (!tournament) return processes->check_start();
    if (tournament->finished()) return;
    for (const BotId bot : processes->ended()) tournament->give_up_on(bot, now);
  });
  if (options.faults == Faults{}) {
    loop.run(lobby);
  } else {
    BadNetwork network{lobby, options.faults, derive_seed(plan.seed, SeedUse::faults, 0)};
    loop.run(network);
  }
  return lobby.counts();
}

}  // namespace ghost::sim
