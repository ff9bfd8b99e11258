#include "server_sim/web/views.hpp"

#include <boost/json/value.hpp>

#include "common/store/settings.hpp"
#include "engine/rules/rule_table.hpp"
#include "server_sim/results/summary.hpp"

namespace ghost::sim {
namespace {

namespace json = boost::json;

json::object rules_view(const TournamentPlan& plan) {
  const Settings settings = settings_of(plan);
  json::object rules{{"format", settings.at("format")}, {"move-time", settings.at("move-time")}};
  for (const RuleSpec& rule : rule_table()) rules[rule.name] = rule.text(plan.rules);
  return rules;
}

json::object running_view(const MatchSnapshot& match, const TournamentPlan& plan) {
  json::array seats;
  for (const BotId bot : match.fixture.seating) {
    seats.emplace_back(
        json::object{{"bot", index(bot)},
                     {"name", plan.entrants[index(bot)].name},
                     {"lives", match.scoreboard.lives(static_cast<Seat>(seats.size()))}});
  }
  const Round& round = match.round;
  json::array movers;
  json::array owners(round.opening_length());  // of each letter; an opening's have none
  for (int turn = 0; turn < round.letters_played(); ++turn) {
    movers.emplace_back(index(round.mover(turn)));
    if (round.moves[turn].reverses()) std::ranges::reverse(owners);
    owners.insert(owners.end() - round.moves[turn].letters_after(), movers.back());
  }
  return {
      {"number", match.fixture.number}, {"round", round.number},
      {"seats", std::move(seats)},      {"sequence", plan.rules.alphabet.decode(round.sequence)},
      {"movers", std::move(movers)},    {"owners", std::move(owners)},
      {"asked", index(match.asked)},    {"challenged", round.is_challenged()}};
}

}  // namespace

json::object results_view(const Tally& tally) {
  json::object view = summary_json(tally);
  view.erase("seed");
  json::array& bots = view["bots"].as_array();
  std::vector<std::pair<std::size_t, std::size_t>> order;  // of ranks and bots
  order.reserve(bots.size());
  for (const json::value& bot : bots) {
    order.emplace_back(bot.at("rank").to_number<std::size_t>(), order.size());
  }
  std::ranges::sort(order);
  order.resize(std::min(order.size(), max_listed_bots));
  json::array best;
  for (const auto& [rank, bot] : order) {
    bots[bot].as_object()["bot"] = bot;
    best.push_back(std::move(bots[bot]));
  }
  bots = std::move(best);
  view["entrants"] = tally.bots().size();
  view["rules"] = rules_view(tally.plan());
  return view;
}

json::object status_view(const LiveStatus& status, const TournamentPlan* plan) {
  json::array bots;
  for (const BotStatus& bot : status.bots) {
    if (bots.size() == max_listed_bots) break;
    bots.emplace_back(json::object{{"name", bot.name}, {"connected", bot.connected}});
  }
  json::array running;
  for (const MatchSnapshot& match : status.running) {
    if (plan != nullptr) running.emplace_back(running_view(match, *plan));
  }
  return {{"bots", std::move(bots)},
          {"entered", status.bots.size()},
          {"connected", std::ranges::count(status.bots, true, &BotStatus::connected)},
          {"awaited", status.awaited},
          {"running_count", status.running_count},
          {"running", std::move(running)}};
}

}  // namespace ghost::sim
