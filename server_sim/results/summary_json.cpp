#include <cmath>

#include <boost/json/value.hpp>

#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/currency.hpp"
#include "server_sim/results/standings.hpp"
#include "server_sim/results/summary.hpp"

namespace ghost::sim {
namespace {

namespace json = boost::json;

/// Sums differ in their last bits with the order of the matches; what is printed must not.
double rounded(double value, double steps_per_unit) {
  return std::round(value * steps_per_unit) / steps_per_unit + 0.0;
}

json::object rating_json(const Rating& rating) {
  return {{"elo", rounded(rating.elo, 100)},
          {"low", rounded(rating.low, 100)},
          {"high", rounded(rating.high, 100)}};
}

json::object totals_json(const Totals& totals) {
  return {{"matches", totals.matches}, {"wins", totals.wins},
          {"draws", totals.draws},     {"losses", totals.losses()},
          {"rounds", totals.rounds},   {"rounds_lost", totals.rounds_lost}};
}

json::array seats_json(const std::vector<Totals>& seats) {
  json::array list;
  for (const Totals& seat : seats) list.emplace_back(totals_json(seat));
  return list;
}

json::object times_json(const Histogram& times) {
  const auto in_us = [](Histogram::Duration time) {
    return rounded(std::chrono::duration<double, std::micro>{time}.count(), 10);
  };
  return {{"count", times.count()},
          {"mean", in_us(times.mean())},
          {"p50", in_us(times.percentile(50))},
          {"p90", in_us(times.percentile(90))},
          {"p99", in_us(times.percentile(99))},
          {"max", in_us(times.max())}};
}

json::object ciphers_json(const CipherTotals& ciphers) {
  json::object object{{"submitted", ciphers.submitted()}};
  for (int outcome = 0; outcome < cipher_outcome_count; ++outcome) {
    object[to_string(static_cast<CipherOutcome>(outcome))] = ciphers.outcomes[outcome];
  }
  object["time_us"] = times_json(ciphers.times);
  return object;
}

/// A program's output may be any bytes, but JSON must be UTF-8.
json::value reason_json(std::string_view reason) {
  std::string text;
  for (std::size_t end = 0; (end = reason.find('\n')) != std::string_view::npos;) {
    text += printable(reason.substr(0, end)) + '\n';
    reason.remove_prefix(end + 1);
  }
  return json::string{text + printable(reason)};
}

json::array cross_table_json(const Tally& tally, std::span<const BotId> ranking) {
  const auto bots = ranking.first(std::min(ranking.size(), max_cross_table_bots));
  const auto table = tally.pairs().cross_table(bots, bots);
  json::array pairs;
  for (std::size_t row = 0; row < bots.size(); ++row) {
    for (std::size_t column = 0; column < bots.size(); ++column) {
      const HeadToHead& record = table[row][column];
      if (record.count() == 0) continue;
      pairs.emplace_back(json::object{{"bot", tally.plan().entrants[index(bots[row])].name},
                                      {"opponent", tally.plan().entrants[index(bots[column])].name},
                                      {"ahead", record.ahead},
                                      {"level", record.level},
                                      {"behind", record.behind}});
    }
  }
  return pairs;
}

json::object comparison_json(const ShareComparison& shares) {
  constexpr double steps = 1e6;
  return {{"share", rounded(shares.share, steps)},
          {"baseline_share", rounded(shares.baseline_share, steps)},
          {"difference", rounded(shares.difference, steps)},
          {"low", rounded(shares.low, steps)},
          {"high", rounded(shares.high, steps)}};
}

json::object sprt_json(const SequentialTest& test) {
  return {{"elo0", test.bounds().elo0},
          {"elo1", test.bounds().elo1},
          {"llr", rounded(test.llr(), 1000)},
          {"matches", test.matches_read()},
          {"decision", to_string(test.decision())},
          {"stopped_by_forfeits", test.decision() == Decision::forfeits},
          {"forfeited_pairs", test.forfeited_pairs()}};
}

}  // namespace

json::object bot_json(const Tally& tally, const Standings& standings, std::size_t id) {
  const BotTally& bot = tally.bots()[id];
  json::object object{{"name", tally.plan().entrants[id].name}, {"rank", nullptr}};
  if (standings.ranks[id] != Standings::unranked) object["rank"] = standings.ranks[id];
  for (const auto& total : totals_json(bot.totals())) object[total.key()] = total.value();
  object["forfeits"] = bot.forfeits();
  object["substitute_moves"] = bot.substitute_moves;
  object["restarts"] = bot.restarts;
  object["given_up"] = bot.given_up.empty() ? json::value{} : reason_json(bot.given_up);
  if (!bot.stray_line.empty()) object["stray_line"] = bot.stray_line;
  if (tally.plan().entrants[id].is_hidden) object["hidden"] = true;
  json::object& reasons = object["rounds_lost_by_reason"].emplace_object();
  for (int reason = 0; reason < reason_count; ++reason) {
    reasons[to_string(static_cast<Reason>(reason))] = bot.rounds_lost_by_reason[reason];
  }
  object["rating"] = rating_json(standings.ratings[id]);
  if (tally.plan().format == Format::ladder) {
    object["version"] = tally.plan().entrants[id].version;
    object["provisional"] = is_provisional(tally, static_cast<BotId>(id));
    object["history"] = history_json(bot.history);
  }
  std::vector<Totals> seats = bot.by_seat;
  seats.resize(tally.plan().rules.players);
  object["seats"] = seats_json(seats);
  object["reply_us"] = times_json(bot.reply_times);
  object["cipher_jobs"] = ciphers_json(bot.ciphers);
  return object;
}

json::array history_json(std::span<const RatingPoint> history) {
  json::array list;
  for (const RatingPoint& point : history) {
    list.emplace_back(json::object{{"time", point.time.time_since_epoch().count()},
                                   {"matches", point.matches},
                                   {"elo", point.elo},
                                   {"low", point.low},
                                   {"high", point.high}});
  }
  return list;
}

json::array absent_json(std::span<const Incident> absent) {
  json::array list;
  for (const Incident& bot : absent) {
    list.emplace_back(
        json::object{{"name", printable(bot.name)}, {"reason", reason_json(bot.reason)}});
  }
  return list;
}

json::object summary_json(const Tally& tally) {
  return summary_json(tally, rank_bots(tally));
}

json::object summary_json(const Tally& tally, const Standings& standings) {
  json::object summary{
      {"matches", tally.matches()},
      {"planned_matches", tally.planned_matches()},
      {"distinct_matches", tally.distinct_matches()},
      {"rounds", tally.rounds()},
      {"complete", tally.is_complete()},
      {"digest", tally.digest()},
      {"seed", std::to_string(tally.plan().seed)},
      {"rating_model", tally.plan().has_open_field() ? "anchored" : "bradley_terry"}};
  if (const auto& shard = tally.plan().shard) {
    summary["shard"] = {{"number", shard->number}, {"count", shard->count}};
  }
  summary["cipher_jobs"] = ciphers_json(tally.ciphers());
  json::array bots(tally.bots().size());
  for (std::size_t bot = 0; bot < bots.size(); ++bot) bots[bot] = bot_json(tally, standings, bot);
  if (tally.plan().format == Format::ladder) {
    for (std::size_t bot = 0; const Currency currency : currency_of(tally)) {
      json::object& entry = bots[bot++].as_object();
      entry["current"] = currency != Currency::old_version;
      entry["away"] = currency == Currency::away;
    }
  }
  if (!tally.plan().title.empty()) summary["title"] = printable(tally.plan().title);
  summary["bots"] = std::move(bots);
  summary["absent"] = absent_json(tally.absent());
  summary["decided_by_forfeits"] = tally.decided_by_forfeits();
  if (tally.plan().distinct_openings) {
    summary["openings"] = {{"count", tally.plan().opening_count},
                           {"ran_out", tally.openings_ran_out()}};
  }
  summary["seats"] = seats_json(tally.seats());
  summary["cross_table"] = cross_table_json(tally, standings.ranking);
  summary["cross_table_omitted_bots"] =
      tally.bots().size() - std::min(tally.bots().size(), max_cross_table_bots);
  json::array& leaders = summary["leaders"].emplace_array();
  for (const BotId bot : standings.leaders())
    leaders.emplace_back(tally.plan().entrants[index(bot)].name);
  summary["settled"] = standings.is_settled();
  if (const auto& duels = standings.first_bot) {
    json::object first = rating_json(duels->rating());
    first["superiority"] = rounded(duels->chance_of_being_stronger(), 10'000);
    summary["first_bot"] = std::move(first);
  }
  if (const auto shares = tally.comparison()) summary["comparison"] = comparison_json(*shares);
  if (const auto& test = tally.sequential_test()) summary["sprt"] = sprt_json(*test);
  return summary;
}

}  // namespace ghost::sim
