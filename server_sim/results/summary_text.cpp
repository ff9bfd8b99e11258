#include <fmt/format.h>

#include "common/text/duration.hpp"
#include "common/text/table.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/currency.hpp"
#include "server_sim/results/standings.hpp"
#include "server_sim/results/summary.hpp"
#include "server_sim/results/summary_verdict.hpp"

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
  const std::vector<Currency> currency = currency_of(tally);
  for (const BotId id : current_first(standings.ranking, currency)) {
    const std::string_view remark = remark_for(currency[index(id)]);
    const std::string name =
        name_of(tally, id) + (remark.empty() ? "" : fmt::format(" ({})", remark));
    const BotTally& bot = tally.bots()[index(id)];
    const Rating& rating = standings.ratings[index(id)];
    const Totals totals = bot.totals();
    const bool is_ranked = standings.ranks[index(id)] != Standings::unranked;
    table.add({is_ranked ? std::to_string(standings.ranks[index(id)]) : "-", name,
               is_ranked ? elo_text(rating.elo) + (is_provisional(tally, id) ? "?" : "") : "-",
               is_ranked ? interval_text(rating) : "", with_commas(totals.matches),
               with_commas(totals.wins), with_commas(totals.draws), with_commas(totals.losses()),
               percent_text(totals.rounds_lost, totals.rounds), with_commas(bot.forfeits()),
               time_text(bot.reply_times, 50), time_text(bot.reply_times, 99)});
  }
  return table.render();
}

std::string forfeits_table(const Tally& tally, const Standings& standings) {
  const bool restarted = std::ranges::any_of(tally.bots(), &BotTally::restarts);
  if (!restarted && std::ranges::none_of(tally.bots(), &BotTally::forfeits)) return "";
  Cells headings{"<Forfeits", "Late", "Illegal", "Disconnected", "Broken frame"};
  if (restarted) headings.emplace_back("Restarts");
  TextTable table{headings};
  for (const BotId id : standings.ranking) {
    const BotTally& bot = tally.bots()[index(id)];
    if (bot.forfeits() == 0 && bot.restarts == 0) continue;
    table.add({name_of(tally, id), with_commas(bot.rounds_lost(Reason::late)),
               with_commas(bot.rounds_lost(Reason::illegal)),
               with_commas(bot.rounds_lost(Reason::disconnected)),
               with_commas(bot.rounds_lost(Reason::broken_frame)), with_commas(bot.restarts)});
  }
  return table.render() + '\n';
}

/// The lines after the cause are the bot's own output. They are indented further, so that they
/// cannot pass for ours.
std::string failure_text(std::string_view name, std::string_view reason) {
  std::string text = "  " + printable(name) + ": ";
  for (std::string_view indent; !reason.empty(); indent = "      ") {
    std::string_view line = reason.substr(0, reason.find('\n'));
    reason.remove_prefix(std::min(line.size() + 1, reason.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    text += fmt::format("{}{}\n", indent, printable(line));
  }
  return text.ends_with('\n') ? text : text + '\n';
}

std::string given_up_text(const Tally& tally, const Standings& standings) {
  std::string text;
  for (const BotId id : standings.ranking) {
    const std::string& reason = tally.bots()[index(id)].given_up;
    if (!reason.empty()) text += failure_text(name_of(tally, id), reason);
  }
  return text.empty() ? "" : "Given up, and not started again:\n" + text + '\n';
}

std::string stray_lines_text(const Tally& tally, const Standings& standings) {
  std::string text;
  for (const BotId id : standings.ranking) {
    const std::string& line = tally.bots()[index(id)].stray_line;
    if (!line.empty()) text += failure_text(name_of(tally, id), line);
  }
  return text.empty() ? ""
                      : "Printed a line that was no answer, which was skipped:\n" + text + '\n';
}

std::string substitutes_text(const Tally& tally, const Standings& standings) {
  std::string text;
  for (const BotId id : standings.ranking) {
    const std::uint64_t moves = tally.bots()[index(id)].substitute_moves;
    if (moves > 0) text += failure_text(name_of(tally, id), with_commas(moves));
  }
  return text.empty() ? ""
                      : "Moves by a substitute, for a person or a search that ran out of time:\n" +
                            text + '\n';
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

std::string seats_note(const Tally& tally) {
  std::string won;
  std::string lost;
  for (const Totals& seat : tally.seats()) {
    won += ' ' + percent_text(seat.wins, seat.matches);
    lost += ' ' + percent_text(seat.rounds_lost, seat.rounds);
  }
  return fmt::format("Matches won by seat:{}. Rounds lost by seat:{}.\n", won, lost);
}

std::string openings_note(const Tally& tally) {
  if (!tally.openings_ran_out()) return "";
  return fmt::format(
      "The {} openings ran out, so some were played again at a table. A longer "
      "--opening may give more.\n",
      with_commas(tally.plan().opening_count));
}

std::string record_note(const Tally& tally) {
  if (tally.plan().format != Format::record || tally.bots().empty()) return "";
  std::string note = fmt::format("This is {}'s own record, so it has only that bot's matches.\n",
                                 printable(tally.plan().entrants[0].base_name()));
  if (tally.plan().rules.disclosure == Disclosure::withheld) {
    note += "The server's words were private, so moves are judged by the bot's own.\n";
  }
  return note;
}

std::string count_note(const Tally& tally) {
  const bool has_seed = tally.plan().format != Format::record;
  std::string note = fmt::format(
      "Matches: {} ({} distinct). Rounds: {}. {}Digest: {}.\n", with_commas(tally.matches()),
      with_commas(tally.distinct_matches()), with_commas(tally.rounds()),
      has_seed ? fmt::format("Seed: {}. ", tally.plan().seed) : "", tally.digest());
  const std::optional<Shard>& shard = tally.plan().shard;
  if (shard) {
    note += fmt::format(
        "This is only shard {} of the tournament. 'ghost-sim merge' joins the shards.\n",
        shard->text());
  }
  if (!tally.is_complete()) {
    note += fmt::format("The {} is unfinished: {} of {} matches are in.\n",
                        shard ? "shard" : "tournament", with_commas(tally.matches()),
                        with_commas(tally.planned_matches()));
  }
  if (tally.distinct_matches() * 2 <= tally.matches() && tally.matches() > 0) {
    note +=
        "Warning: many matches repeat others, and repeats do not narrow the intervals. "
        "A longer --opening varies them.\n";
  }
  return note;
}

/// Bots that share a rank get a letter each, as in 1a and 1b, so that their columns differ.
Cells column_labels(const Standings& standings, std::span<const BotId> bots) {
  Cells labels;
  for (const BotId bot : bots) {
    const std::size_t rank = standings.ranks[index(bot)];
    const auto letter = static_cast<char>('a' + labels.size() + 1 - rank);
    labels.push_back(std::to_string(rank));
    if (std::ranges::count(standings.ranks, rank) > 1) labels.back() += letter;
  }
  return labels;
}

std::string cross_table_text(const Tally& tally, const Standings& standings) {
  const std::size_t unranked = std::ranges::count(standings.ranks, Standings::unranked);
  const auto ranking = std::span{standings.ranking}.first(standings.ranking.size() - unranked);
  const auto bots = ranking.first(std::min(ranking.size(), max_cross_table_bots));
  const Cells labels = column_labels(standings, bots);
  Cells headings{"#", "<Ahead-level-behind"};
  headings.insert(headings.end(), labels.begin(), labels.end());
  TextTable table{headings};
  for (std::size_t line = 0; const auto& row : tally.pairs().cross_table(bots, bots)) {
    Cells cells{labels[line], name_of(tally, bots[line])};
    for (const HeadToHead& met : row) {
      cells.push_back(met.count() == 0 ? "."
                                       : fmt::format("{}-{}-{}", met.ahead, met.level, met.behind));
    }
    table.add(std::move(cells));
    ++line;
  }
  if (bots.size() == ranking.size()) return table.render();
  return table.render() +
         fmt::format(
             "The cross-table shows the best {} of {} bots. 'ghost-sim report DB --bot NAME' "
             "gives every opponent of a bot.\n",
             bots.size(), with_commas(ranking.size()));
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

std::string absent_text(std::span<const Incident> absent) {
  if (absent.empty()) return "";
  std::string text = "Absent, as they did not start:\n";
  for (const Incident& bot : absent) text += failure_text(bot.name, bot.reason);
  return text;
}

std::string summary_text(const Tally& tally) {
  const Standings standings = rank_bots(tally);
  const std::string absent = tally.absent().empty() ? "" : absent_text(tally.absent()) + '\n';
  const std::string tables = absent + forfeits_table(tally, standings) +
                             given_up_text(tally, standings) + stray_lines_text(tally, standings) +
                             substitutes_text(tally, standings) + ciphers_table(tally, standings);
  if (tally.matches() == 0) return tables + count_note(tally);  // there is nothing to rank by
  return standings_table(tally, standings) + '\n' + tables + verdict_text(tally, standings) +
         seats_note(tally) + count_note(tally) + openings_note(tally) + record_note(tally);
}

std::string details_text(const Tally& tally) {
  const Standings standings = rank_bots(tally);
  return cross_table_text(tally, standings) + '\n' + seats_table(tally, standings.ranking);
}

}  // namespace ghost::sim
