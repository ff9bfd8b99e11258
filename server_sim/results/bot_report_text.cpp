// One bot's report, as text for a terminal.
#include <ranges>

#include <fmt/format.h>

#include "common/text/date.hpp"
#include "common/text/table.hpp"
#include "server_sim/results/bot_report.hpp"
#include "server_sim/results/summary_verdict.hpp"

namespace ghost::sim {
namespace {

std::string unlisted_text(std::uint64_t count, std::size_t listed) {
  if (count == listed) return "";
  return fmt::format("These are the latest {}; there are {} more.\n", listed,
                     with_commas(count - listed));
}

std::string bot_totals_text(const BotReport& report) {
  const Totals& totals = report.totals();
  TextTable table{
      {"<Bot", "Matches", "Won", "Drawn", "Lost", "Rounds", "Rounds lost", "Forfeits", "Restarts"}};
  table.add({report.name(), with_commas(totals.matches), with_commas(totals.wins),
             with_commas(totals.draws), with_commas(totals.losses()), with_commas(totals.rounds),
             with_commas(totals.rounds_lost), with_commas(report.forfeit_count()),
             with_commas(report.restarts())});
  std::string text = table.render();
  if (!report.given_up().empty())
    text += fmt::format("Its program was not started again: {}\n", report.given_up());
  if (!report.stray_line().empty())
    text +=
        fmt::format("It printed {}, which was no answer and was skipped.\n", report.stray_line());
  return text;
}

std::string history_text(const BotReport& report) {
  if (report.history().empty()) return "";
  TextTable table{{"<Time (UTC)", "Matches", "Elo", "95% interval"}};
  for (const RatingPoint& point : report.history()) {
    const Rating rating{1.0 * point.elo, 1.0 * point.low, 1.0 * point.high};
    table.add({format_date(point.time), with_commas(point.matches), elo_text(rating.elo),
               interval_text(rating)});
  }
  return '\n' + table.render();
}

std::string by_opponent_text(const BotReport& report) {
  if (report.opponents().empty()) return "";
  TextTable table{{"<Opponent", "Matches", "Ahead", "Level", "Behind"}};
  for (const auto& [bot, record] : report.opponents()) {
    table.add({report.plan().entrants[index(bot)].name, with_commas(record.count()),
               with_commas(record.ahead), with_commas(record.level), with_commas(record.behind)});
  }
  return '\n' + table.render();
}

std::string by_reason_text(const BotReport& report) {
  if (report.totals().rounds_lost == 0) return "";
  TextTable table{{"<Reason", "Rounds lost"}};
  for (int number = 0; number < reason_count; ++number) {
    const auto reason = static_cast<Reason>(number);
    const std::uint64_t count = report.rounds_lost(reason);
    if (count > 0) table.add({std::string{to_string(reason)}, with_commas(count)});
  }
  return '\n' + table.render();
}

std::string sent_text(const Forfeit& forfeit, const BotReport& report) {
  if (forfeit.sent) return *forfeit.sent;
  if (forfeit.reason == Reason::disconnected && report.restarts() > 0)
    return "(nothing: its program crashed or hung)";
  if (forfeit.is_too_old) return "(unknown: the file is too old to have it)";
  return forfeit.reason == Reason::illegal ? "(not recorded)" : "(no reply was recorded)";
}

std::string forfeit_list_text(const BotReport& report) {
  if (report.forfeits().empty()) return "\nIt forfeited no round.\n";
  TextTable table{{"Match", "Round", "<Reason", "<Request", "<It sent"}};
  for (const auto& [key, forfeit] : std::views::reverse(report.forfeits())) {
    table.add({std::to_string(forfeit.match), std::to_string(forfeit.round.number + 1),
               std::string{to_string(forfeit.reason)},
               request_text(forfeit.round, report.plan().rules), sent_text(forfeit, report)});
  }
  return "\nForfeits\n" + table.render() +
         unlisted_text(report.forfeit_count(), report.forfeits().size());
}

std::string lost_list_text(const BotReport& report, const Game& game) {
  if (report.lost_matches().empty()) return "\nIt lost no match.\n";
  TextTable table{
      {"Match", "<Time (UTC)", "Forfeits", "Round", "<Request", "<It played", "<Safe moves"}};
  for (const auto& [number, match] : std::views::reverse(report.lost_matches())) {
    std::vector row{std::to_string(number), format_date(match.time.value_or(unknown_time)),
                    std::to_string(report.forfeits_in(match))};
    if (const std::optional<Blunder> blunder = report.first_blunder(match, game)) {
      const Turn& turn = blunder->turn;
      row.insert(row.end(),
                 {std::to_string(turn.round.number + 1), request_text(turn.round, game.rules()),
                  answer_text(turn.reply, turn.round, game.rules()),
                  safe_moves_text(blunder->safe_moves, game.rules().alphabet)});
    } else {
      row.insert(row.end(), {"-", "(no such move)"});
    }
    table.add(std::move(row));
  }
  return "\nLost matches, each with the first move that threw away a safe round\n" +
         table.render() + unlisted_text(report.totals().losses(), report.lost_matches().size());
}

}  // namespace

std::string bot_report_text(const BotReport& report, const Game& game) {
  return bot_totals_text(report) + history_text(report) + by_opponent_text(report) +
         by_reason_text(report) + forfeit_list_text(report) + lost_list_text(report, game);
}

}  // namespace ghost::sim
