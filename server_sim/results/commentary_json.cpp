#include <cmath>

#include <boost/json/value.hpp>

#include "common/text/date.hpp"
#include "server_sim/results/commentary.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {
namespace {

namespace json = boost::json;

/// Only a certainty is 0 or 1.
json::array chances_json(std::span<const double> chances) {
  json::array list;
  for (const double chance : chances) {
    const bool is_certain = chance < tie_margin || chance > 1 - tie_margin;
    list.emplace_back(
        std::round(is_certain ? 1000 * chance : std::clamp(1000 * chance, 1.0, 999.0)) / 1000);
  }
  return list;
}

json::object step_json(const Step& step, const Rules& rules) {
  constexpr std::array actions{"letter", "challenge", "word"};
  json::object object{{"seat", index(step.seat)},
                      {"action", actions[static_cast<int>(step.action)]}};
  if (step.action == Action::letter) object["letter"] = rules.alphabet.decode(step.move.letter());
  if (step.action == Action::letter && !rules.variant.only_appends()) {
    object["sequence"] = rules.alphabet.decode(step.sequence);
    object["position"] = step.sequence.size() - 1 - step.move.letters_after();
    if (step.move.reverses()) object["reversed"] = true;
  }
  if (step.marks.bluff) object["bluff"] = true;
  if (step.marks.blunder) object["blunder"] = true;
  if (step.marks.unjudged) object["unjudged"] = true;
  if (step.hurts_match) object["hurts_match"] = true;
  if (!step.remark.empty()) object["remark"] = step.remark;
  if (step.by_substitute) object["by_substitute"] = true;
  if (step.microseconds) object["us"] = *step.microseconds;
  return object;
}

json::object round_json(const Verdict& verdict, const RoundCommentary& commentary,
                        const Rules& rules) {
  json::array steps;
  json::array last_chances;
  for (const Step& step : commentary.steps) {
    json::object& object = steps.emplace_back(step_json(step, rules)).as_object();
    const json::array chances = chances_json(step.chances);
    if (!chances.empty() && std::exchange(last_chances, chances) != chances)
      object["chances"] = chances;
  }
  json::object round{{"opening", rules.alphabet.decode(verdict.round.opening())},
                     {"sequence", rules.alphabet.decode(verdict.round.sequence)},
                     {"steps", std::move(steps)},
                     {"loser", index(verdict.loser)},
                     {"reason", to_string(verdict.reason)},
                     {"word", rules.alphabet.decode(verdict.word)},
                     {"ending", commentary.ending},
                     {"losing_step", commentary.losing_step},
                     {"avoidable", commentary.was_avoidable}};
  if (!commentary.chances.empty()) round["chances"] = chances_json(commentary.chances);
  if (commentary.rejected) round["sent"] = *commentary.rejected;
  return round;
}

}  // namespace

json::object match_json(const TournamentPlan& plan, const MatchRecord& match,
                        const Reviewer* reviewer) {
  const Scoreboard scoreboard = final_scoreboard(plan.rules, match);
  json::array seats;
  for (const Seat seat : SeatSet::first(plan.rules.players)) {
    const std::size_t bot = index(match.fixture.seating[index(seat)]);
    seats.emplace_back(json::object{{"bot", bot},
                                    {"name", plan.entrants[bot].name},
                                    {"lives", scoreboard.lives(seat)},
                                    {"place", scoreboard.place(seat)}});
  }
  json::array rounds;
  for (const RoundCommentary& commentary : annotate_rounds(plan, match, reviewer)) {
    rounds.emplace_back(round_json(match.verdicts[rounds.size()], commentary, plan.rules));
  }
  json::object object{
      {"number", match.fixture.number}, {"seats", std::move(seats)}, {"rounds", std::move(rounds)}};
  if (plan.has_open_field() && match.time > unknown_time)
    object["time"] = seconds_since_1970(match.time.value_or(unknown_time));
  return object;
}

}  // namespace ghost::sim
