#include "server_sim/commands/hosting.hpp"

#include "server_sim/commands/scene_of.hpp"
#include "server_sim/tournament/tournament.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

std::vector<Entrant> entrants_among(std::span<Guest* const> guests, const Squad* squad) {
  std::vector<Entrant> entrants;
  for (const Guest* guest : guests) {
    entrants.push_back(
        {guest->name, squad != nullptr ? squad->bots()[index(guest->id)].origin() : ""});
  }
  return entrants;
}

Conduct conduct_of(const TournamentOptions& options, std::size_t bots, bool are_remote) {
  const std::size_t enough = std::max(Conduct{}.concurrency, bots / options.plan.rules.players);
  return {options.concurrency > 0 ? options.concurrency : enough,
          {.grace = options.reconnect_grace, .waits_for_anyone = are_remote}};
}

}  // namespace

LinkCounts host(Proceedings& proceedings, proto::EventLoop& loop, LobbySettings settings,
                Squad* squad) {
  const TournamentOptions& options = proceedings.options();
  const Plan& plan = proceedings.plan();
  std::unique_ptr<Tournament> tournament;
  const auto begin = [&](std::span<Guest* const> guests) -> Activity& {
    proceedings.begin(entrants_among(guests, squad));
    tournament = std::make_unique<Tournament>(plan, proceedings.game(), proceedings.jobs(),
                                              conduct_of(options, guests.size(), squad == nullptr),
                                              guests, proceedings, proceedings.log());
    return *tournament;
  };
  settings.silence_limit = options.silence_limit;
  Lobby lobby{std::move(settings), Handout{plan.rules, proceedings.words(), plan.move_time}, begin,
              proceedings.log()};

  loop.every(100ms, [&](Time now) {
    proceedings.show_progress([&] { return scene_of(lobby, tournament.get()); });
    if (squad == nullptr) return;
    if (!tournament) return squad->check_start();
    if (tournament->finished()) return;
    for (const BotId bot : squad->ended()) tournament->give_up_on(bot, now);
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
