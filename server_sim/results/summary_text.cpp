#include <cmath>

#include <fmt/format.h>

#include "common/text/duration.hpp"
#include "common/text/table.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/standings.hpp"
#include "server_sim/results/summary.hpp"

namespace ghost::sim {
namespace {

using Cells = std::vector<std::string>;

const std::string& name_of(const Tally& tally, BotId bot) {
  return tally.plan().entrants[index(bot)].name;
}

std::string percent_text(std::uint64_t part, std::uint64_t whole) {
  if (whole == 0) return "-";
  return fmt::format("{:.1f}%", 100 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string elo_text(double elo) {
  if (std::abs(elo) >= elo_limit) return elo > 0 ? "+max" : "-max";
  return std::lround(elo) == 0 ? "0" : fmt::format("{:+}", std::lround(elo));
}

std::string interval_text(const Rating& rating) {
  if (rating.low == rating.high) return "";
  return elo_text(rating.low) + " to " + elo_text(rating.high);
}

std::string time_text(const Histogram& times, double percent) {
  return times.count() == 0 ? "-" : format_measured(times.percentile(percent));
}

std::string standings_table(const Tally& tally, const Standings& standings) {
  const bool timed = std::ranges::any_of(
      tally.bots(), [](const BotTally& bot) { return bot.reply_times.count() > 0; });
  Cells headings{"#",   "<Bot",  "Elo",  "95% interval", "Matches",
                 "Won", "Drawn", "Lost", "Rounds lost",  "Forfeits"};
  if (timed) headings.insert(headings.end(), {"Reply p50", "p99"});
  TextTable table{headings};
  for (std::size_t rank = 0; const BotId id : standings.ranking) {
    const BotTally& bot = tally.bots()[index(id)];
    const Rating& rating = standings.ratings[index(id)];
    const Totals totals = bot.totals();
    table.add({std::to_string(++rank), name_of(tally, id), elo_text(rating.elo),
               interval_text(rating), with_commas(totals.matches), with_commas(totals.wins),
               with_commas(totals.draws), with_commas(totals.losses()),
               percent_text(totals.rounds_lost, totals.rounds), with_commas(bot.forfeits()),
               time_text(bot.reply_times, 50), time_text(bot.reply_times, 99)});
  }
  return table.render();
}

std::string forfeits_table(const Tally& tally, const Standings& standings) {
  if (std::ranges::none_of(tally.bots(), &BotTally::forfeits)) return "";
  TextTable table{{"<Forfeits", "Late", "Illegal", "Disconnected", "Broken frame"}};
  for (const BotId id : standings.ranking) {
    const BotTally& bot = tally.bots()[index(id)];
    if (bot.forfeits() == 0) continue;
    table.add({name_of(tally, id), with_commas(bot.rounds_lost(Reason::late)),
               with_commas(bot.rounds_lost(Reason::illegal)),
               with_commas(bot.rounds_lost(Reason::disconnected)),
               with_commas(bot.rounds_lost(Reason::broken_frame))});
  }
  return table.render() + '\n';
}

std::string ciphers_table(const Tally& tally, const Standings& standings) {
  if (tally.plan().ciphers.jobs_per_bot == 0) return "";
  TextTable table{{"<Cipher jobs", "Correct", "Wrong", "Late", "Gave up", "Refused", "Unplayed",
                   "Time p50", "max"}};
  for (const BotId id : standings.ranking) {
    const CipherTotals& ciphers = tally.bots()[index(id)].ciphers;
    Cells cells{name_of(tally, id)};
    for (const std::uint64_t count : ciphers.outcomes) cells.push_back(with_commas(count));
    cells.insert(cells.end(), {time_text(ciphers.times, 50), time_text(ciphers.times, 100)});
    table.add(std::move(cells));
  }
  return table.render() + '\n';
}

std::string rating_note(const Tally& tally, const Standings& standings) {
  if (standings.model == RatingModel::plackett_luce) {
    return "Ratings are Plackett-Luce on the Elo scale, measured from the average bot.\n";
  }
  const std::string first = printable(name_of(tally, BotId{0}));
  if (standings.model == RatingModel::gauntlet_elo) {
    return fmt::format("Elo is measured from {}, which is {} ({}) against the field.\n", first,
                       elo_text(standings.first_bot.elo), interval_text(standings.first_bot));
  }
  if (tally.bots().size() > 2) return "Elo is measured from a bot's opponents.\n";
  return fmt::format("The chance that {} is the stronger is {:.1f}%.\n", first,
                     100 * standings.first_bot_superiority);
}

std::string seats_note(const Tally& tally) {
  std::string note = "Rounds lost by seat:";
  for (const Totals& seat : tally.seats())
    note += ' ' + percent_text(seat.rounds_lost, seat.rounds);
  return note + '\n';
}

std::string test_note(const Tally& tally) {
  const auto& test = tally.sequential_test();
  if (!test) return "";
  const auto [elo0, elo1] = test->bounds();
  const std::string first = printable(name_of(tally, BotId{0}));
  const std::array<std::string, 4> findings{
      "undecided", fmt::format("H0 accepted, {} is less than {} Elo ahead", first, elo1),
      fmt::format("H1 accepted, {} is more than {} Elo ahead", first, elo0),
      "stopped undecided, as the bots only repeat their matches"};
  const bool is_one_sided =
      (test->decision() == Decision::h0 || test->decision() == Decision::h1) &&
      std::abs(test->llr()) < SequentialTest::threshold;
  return fmt::format("SPRT [{}, {}] after {} matches: {} ({}LLR {:.2f}, bounds ±{:.2f}).\n", elo0,
                     elo1, with_commas(test->matches_read()),
                     findings[static_cast<int>(test->decision())],
                     is_one_sided ? "a landslide, so before the ratio reached a bound: " : "",
                     test->llr(), SequentialTest::threshold);
}

std::string count_note(const Tally& tally) {
  std::string note =
      fmt::format("Matches: {} ({} distinct). Rounds: {}. Seed: {}. Digest: {}.\n",
                  with_commas(tally.matches()), with_commas(tally.distinct_matches()),
                  with_commas(tally.rounds()), tally.plan().seed, tally.digest());
  if (!tally.is_complete()) {
    note += fmt::format("The tournament is unfinished: {} of {} matches are in.\n",
                        with_commas(tally.matches()), with_commas(tally.planned_matches()));
  }
  if (tally.distinct_matches() * 2 <= tally.matches() && tally.matches() > 0) {
    note +=
        "Warning: many matches repeat others, and repeats do not narrow the intervals. "
        "A longer --opening varies them.\n";
  }
  return note;
}

std::string cross_table_text(const Tally& tally, std::span<const BotId> ranking) {
  const auto bots = ranking.first(std::min(ranking.size(), max_cross_table_bots));
  Cells headings{"#", "<Ahead-level-behind"};
  for (std::size_t rank = 1; rank <= bots.size(); ++rank) headings.push_back(std::to_string(rank));
  TextTable table{headings};
  for (std::size_t rank = 0; const auto& row : cross_table(tally, bots)) {
    Cells cells{std::to_string(rank + 1), name_of(tally, bots[rank])};
    for (const HeadToHead& met : row) {
      cells.push_back(met.count() == 0 ? "."
                                       : fmt::format("{}-{}-{}", met.ahead, met.level, met.behind));
    }
    table.add(std::move(cells));
    ++rank;
  }
  return table.render();
}

std::string seats_table(const Tally& tally, std::span<const BotId> ranking) {
  Cells headings{"<Won by seat"};
  for (int seat = 1; seat <= tally.plan().rules.players; ++seat) {
    headings.push_back(std::to_string(seat));
  }
  TextTable table{headings};
  for (const BotId id : ranking) {
    Cells cells{name_of(tally, id)};
    for (const Totals& seat : tally.bots()[index(id)].by_seat) {
      cells.push_back(percent_text(seat.wins, seat.matches));
    }
    table.add(std::move(cells));
  }
  return table.render();
}

}  // namespace

std::string summary_text(const Tally& tally) {
  const Standings standings = rank_bots(tally);
  return standings_table(tally, standings) + '\n' + forfeits_table(tally, standings) +
         ciphers_table(tally, standings) + rating_note(tally, standings) + test_note(tally) +
         seats_note(tally) + count_note(tally);
}

std::string details_text(const Tally& tally) {
  const std::vector<BotId> ranking = rank_bots(tally).ranking;
  return cross_table_text(tally, ranking) + '\n' + seats_table(tally, ranking);
}

}  // namespace ghost::sim
