#include "server_sim/run/tcp_play.hpp"

#include "server_sim/run/status_of.hpp"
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

RunSettings run_settings_of(const TournamentOptions& options, std::size_t bots, bool are_remote) {
  const std::size_t enough = std::max(RunSettings{}.concurrency, bots / options.plan.rules.players);
  return {options.concurrency > 0 ? options.concurrency : enough,
          {.grace = options.reconnect_grace, .waits_for_anyone = are_remote}};
}

}  // namespace

LinkCounts host(TournamentRun& run, net::EventLoop& loop, LobbySettings settings,
                BotProcesses* processes) {
  const TournamentOptions& options = run.options();
  const TournamentPlan& plan = run.plan();
  std::unique_ptr<Tournament> tournament;
  const auto begin = [&](std::span<Client* const> clients) -> Activity& {
    run.begin(entrants_among(clients, processes));
    tournament = std::make_unique<Tournament>(
        plan, run.game(), run.jobs(),
        run_settings_of(options, clients.size(), processes == nullptr), clients, run, run.log());
    return *tournament;
  };
  settings.silence_limit = options.silence_limit;
  Lobby lobby{std::move(settings), DictionaryProvider{plan.rules, run.words(), plan.move_time},
              begin, run.log()};

  loop.every(100ms, [&](Time now) {
    run.show_progress([&] { return status_of(lobby, tournament.get()); });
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
