#include "server_sim/results/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/standings.hpp"

namespace ghost::sim {
namespace {

/// A spreadsheet that splits lines at another separator than ours starts a cell after it, even
/// between quotes. So an apostrophe goes wherever a formula could start.
std::string cell(std::string_view text) {
  const auto is_one_of = [](char c, std::string_view set) {
    return set.find(c) != std::string_view::npos;
  };
  std::string safe;
  bool could_start_cell = true;
  for (const char c : printable(text)) {
    if (could_start_cell && is_one_of(c, "=+-@")) safe += '\'';
    could_start_cell = is_one_of(c, ",;") || (could_start_cell && is_one_of(c, " \""));
    safe.append(c == '"' ? 2 : 1, c);
  }
  return safe.find_first_of(",;\"") == std::string::npos ? safe : '"' + safe + '"';
}

std::string name_cell(const TournamentPlan& plan, BotId bot) {
  return cell(plan.entrants[index(bot)].name);
}

std::string time_cell(const Histogram& times, double percent) {
  const std::chrono::duration<double, std::micro> time = times.percentile(percent);
  return times.count() == 0 ? "" : fmt::format("{:.1f}", time.count());
}

}  // namespace

std::string standings_csv(const Tally& tally, const MoveReview& review) {
  std::string text =
      "rank,bot,elo,elo_low,elo_high,matches,wins,draws,losses,rounds,rounds_lost,forfeits,"
      "reply_p50_us,reply_p99_us,safe_move_share,choices,source,status,reason\n";
  const Standings standings = rank_bots(tally);
  for (const BotId id : standings.ranking) {
    const BotTally& bot = tally.bots()[index(id)];
    const auto [elo, low, high] = standings.ratings[index(id)];
    const Totals totals = bot.totals();
    const std::size_t rank = standings.ranks[index(id)];
    text +=
        fmt::format("{},{},{:.2f},{:.2f},{:.2f},{},{},{},{},{},{},{},{},{},",
                    rank == Standings::unranked ? "" : std::to_string(rank),
                    name_cell(tally.plan(), id), elo, low, high, totals.matches, totals.wins,
                    totals.draws, totals.losses(), totals.rounds, totals.rounds_lost,
                    bot.forfeits(), time_cell(bot.reply_times, 50), time_cell(bot.reply_times, 99));
    const Entrant& entrant = tally.plan().entrants[index(id)];
    const std::optional<double> share = review.safe_share(id);
    text += fmt::format("{},{},{},{},{}\n", share ? fmt::format("{:.4f}", *share) : "",
                        review.choices(id),
                        cell(entrant.source.empty() ? entrant.origin : entrant.source),
                        bot.given_up.empty() ? "played" : "given_up", cell(bot.given_up));
  }
  for (const Incident& absent : tally.absent()) {
    text += fmt::format(",{},,,,0,0,0,0,0,0,0,,,,0,{},absent,{}\n", cell(absent.name),
                        cell(absent.source),
                        cell(fmt::format("{}", fmt::join(split(absent.reason, "\n"), " | "))));
  }
  return text;
}

std::string match_csv(const TournamentPlan& plan, const MatchRecord& match) {
  const Scoreboard scoreboard = final_scoreboard(plan.rules, match);
  std::string text;
  for (const Seat seat : SeatSet::first(plan.rules.players)) {
    const auto forfeits = std::ranges::count_if(match.verdicts, [&](const Verdict& verdict) {
      return verdict.loser == seat && is_forfeit(verdict.reason);
    });
    text += fmt::format("{},{},{},{},{},{},{},{}\n", match.fixture.number, match.fixture.deal,
                        index(seat), name_cell(plan, match.fixture.seating[index(seat)]),
                        scoreboard.place(seat), scoreboard.lives(seat),
                        plan.rules.lives - scoreboard.lives(seat), forfeits);
  }
  return text;
}

std::string rounds_csv(const TournamentPlan& plan, const MatchRecord& match) {
  const auto name_in = [&](Seat seat) {
    return name_cell(plan, match.fixture.seating[index(seat)]);
  };
  const Alphabet& alphabet = plan.rules.alphabet;
  std::string text;
  for (const Verdict& verdict : match.verdicts) {
    const Round& round = verdict.round;
    text += fmt::format("{},{},{},{},{},{},{},{}\n", match.fixture.number, round.number,
                        name_in(round.opener), alphabet.decode(round.opening()),
                        alphabet.decode(round.sequence), name_in(verdict.loser),
                        to_string(verdict.reason), alphabet.decode(verdict.word));
  }
  return text;
}

std::string job_csv(const TournamentPlan& plan, const CipherRecord& job) {
  return fmt::format("{},{},{},{},{},{},{}\n", name_cell(plan, job.bot), job.job,
                     to_string(job.outcome), to_string(job.answer.verdict), job.time.count(),
                     cell(job.ciphertext),
                     cell(fmt::format("{}", fmt::join(job.answer.readings, " | "))));
}

}  // namespace ghost::sim
