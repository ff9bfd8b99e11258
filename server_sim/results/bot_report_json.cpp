// One bot's report, as JSON for programs and web pages.
#include <boost/json/value.hpp>

#include "common/text/date.hpp"
#include "common/text/notation.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/bot_report.hpp"
#include "server_sim/results/summary.hpp"

namespace ghost::sim {
namespace {

namespace json = boost::json;

json::array by_opponent_json(const BotReport& report) {
  json::array list;
  for (const auto& [bot, record] : report.opponents()) {
    list.emplace_back(json::object{{"name", printable(report.plan().entrants[index(bot)].name)},
                                   {"matches", record.count()},
                                   {"ahead", record.ahead},
                                   {"level", record.level},
                                   {"behind", record.behind}});
  }
  return list;
}

json::object by_reason_json(const BotReport& report) {
  json::object counts;
  for (int number = 0; number < reason_count; ++number) {
    const auto reason = static_cast<Reason>(number);
    counts[to_string(reason)] = report.rounds_lost(reason);
  }
  return counts;
}

json::array forfeit_list_json(const BotReport& report) {
  json::array list;
  for (const auto& [key, forfeit] : report.forfeits()) {
    json::object object{{"match", forfeit.match},
                        {"round", forfeit.round.number},
                        {"reason", to_string(forfeit.reason)},
                        {"request", request_name(forfeit.round)},
                        {"sequence", report.plan().rules.alphabet.decode(forfeit.round.sequence)},
                        {"sent", nullptr},
                        {"too_old", forfeit.is_too_old}};
    if (forfeit.sent) object["sent"] = *forfeit.sent;
    list.emplace_back(std::move(object));
  }
  return list;
}

json::value blunder_json(const std::optional<Blunder>& blunder, const Rules& rules) {
  if (!blunder) return nullptr;
  const Round& round = blunder->turn.round;
  return json::object{
      {"round", round.number},
      {"request", request_name(round)},
      {"sequence", rules.alphabet.decode(round.sequence)},
      {"move", answer_code(blunder->turn.reply, round, rules)},
      {"safe_moves", json::array(blunder->safe_moves.begin(), blunder->safe_moves.end())}};
}

}  // namespace

json::object bot_report_json(const BotReport& report, const Game* game,
                             const std::stop_token& stop) {
  json::array numbers;
  json::array details;
  for (const auto& [number, match] : report.lost_matches()) {
    json::object detail{{"match", number},
                        {"seat", index(report.seat_in(match))},
                        {"forfeits", report.forfeits_in(match)}};
    if (report.plan().has_open_field() && match.time > unknown_time)
      detail["time"] = seconds_since_1970(match.time.value_or(unknown_time));
    if (game != nullptr && !stop.stop_requested())
      detail["first_blunder"] = blunder_json(report.first_blunder(match, *game), game->rules());
    numbers.emplace_back(number);
    details.emplace_back(std::move(detail));
  }
  const Totals& totals = report.totals();
  json::object object{{"name", printable(report.name())},
                      {"matches", totals.matches},
                      {"wins", totals.wins},
                      {"draws", totals.draws},
                      {"losses", totals.losses()},
                      {"rounds", totals.rounds},
                      {"rounds_lost", totals.rounds_lost},
                      {"forfeits", report.forfeit_count()},
                      {"restarts", report.restarts()},
                      {"rounds_lost_by_reason", by_reason_json(report)},
                      {"opponents", by_opponent_json(report)},
                      {"list_limit", BotReport::max_listed},
                      {"forfeited_rounds", forfeit_list_json(report)},
                      {"more_forfeited_rounds", report.forfeit_count() - report.forfeits().size()},
                      {"lost_matches", std::move(numbers)},
                      {"lost_match_details", std::move(details)},
                      {"more_lost_matches", totals.losses() - report.lost_matches().size()}};
  if (!report.given_up().empty()) object["given_up"] = report.given_up();
  if (!report.stray_line().empty()) object["stray_line"] = report.stray_line();
  if (report.plan().format == Format::ladder) object["history"] = history_json(report.history());
  return object;
}

}  // namespace ghost::sim
