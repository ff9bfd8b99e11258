#include "server_sim/web/views.hpp"

#include <boost/json/value.hpp>

#include "common/store/settings.hpp"
#include "engine/rules/rule_table.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/commentary.hpp"
#include "server_sim/results/currency.hpp"
#include "server_sim/results/summary.hpp"
#include "server_sim/results/summary_verdict.hpp"

namespace ghost::sim {
namespace {

namespace json = boost::json;

json::value verdict_view(const MatchSnapshot& match, const TournamentPlan& plan) {
  const std::optional<Verdict>& verdict = match.last_verdict;
  if (!verdict) return nullptr;
  return {{"round", verdict->round.number},
          {"sequence", plan.rules.alphabet.decode(verdict->round.sequence)},
          {"ending", ending_of(*verdict, plan, match.fixture)}};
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
  return {{"number", match.fixture.number},
          {"round", round.number},
          {"seats", std::move(seats)},
          {"sequence", plan.rules.alphabet.decode(round.sequence)},
          {"movers", std::move(movers)},
          {"owners", std::move(owners)},
          {"asked", index(match.asked)},
          {"challenged", round.is_challenged()},
          {"verdict", verdict_view(match, plan)}};
}

/// Only the cause. The lines after it are the program's own, and earlier releases put paths in it.
json::array absent_view(const Tally& tally) {
  std::vector<Incident> shown;
  for (const Incident& bot : tally.absent()) {
    const auto label = tally.plan().labels.find(bot.name);
    const bool has_label = label != tally.plan().labels.end();
    if (has_label && label->second.is_hidden) continue;
    std::string cause = bot.reason.substr(0, bot.reason.find('\n'));
    if (cause.find('/') != std::string::npos) cause = "cannot be started";
    shown.push_back({bot.kind, has_label ? label->second.name : bot.name, cause});
  }
  return absent_json(shown);
}

/// [ahead, level, behind] for each row and column.
json::array meetings_view(const Tally& tally, std::span<const BotId> bots) {
  json::array rows;
  for (const std::vector<HeadToHead>& records : tally.pairs().cross_table(bots, bots)) {
    json::array row;
    for (const HeadToHead& met : records)
      row.emplace_back(json::array{met.ahead, met.level, met.behind});
    rows.emplace_back(std::move(row));
  }
  return rows;
}

}  // namespace

json::object results_view(const RatedTally& rated) {
  const Tally& tally = rated.tally();
  const Standings& standings = rated.standings();
  std::vector<BotId> listed = current_first(standings.ranking, currency_of(tally));
  std::erase_if(listed, [&](BotId bot) { return tally.plan().entrants[index(bot)].is_hidden; });
  listed.resize(std::min(listed.size(), max_listed_bots));
  json::object view = summary_json(tally, standings);
  view.erase("seed");
  view["absent"] = absent_view(tally);
  json::array& bots = view["bots"].as_array();
  json::array best;
  for (const BotId bot : listed) {
    json::object& entry = best.emplace_back(std::move(bots[index(bot)])).as_object();
    entry["bot"] = index(bot);
    entry.erase("stray_line");
  }
  bots = std::move(best);
  view["meetings"] = meetings_view(tally, listed);
  const std::string conclusion = verdict_text(tally, standings);
  json::array& lines = view["conclusion"].emplace_array();
  for (const std::string_view line : split(conclusion, "\n")) lines.emplace_back(line);
  view["entrants"] = tally.bots().size();
  view["rules"] = rules_view(tally.plan());
  return view;
}

json::object rules_view(const TournamentPlan& plan) {
  const Settings settings = settings_of(plan);
  json::object rules{{"format", settings.at("format")}, {"move-time", settings.at("move-time")}};
  for (const RuleSpec& rule : rule_table()) rules[rule.name] = rule.text(plan.rules);
  return rules;
}

json::object joining_view(const JoiningDetails& joining) {
  return {{"host", joining.address.host},
          {"port", joining.address.port},
          {"loopback", joining.is_loopback},
          {"token", joining.needs_token},
          {"tls", joining.uses_tls}};
}

json::value names_view(const TournamentPlan& plan) {
  json::array names;
  for (const Entrant& entrant : plan.entrants) names.emplace_back(entrant.name);
  return names;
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
