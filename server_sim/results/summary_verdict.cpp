#include "server_sim/results/summary_verdict.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"

namespace ghost::sim {
namespace {

std::string shown_name(const Tally& tally, std::size_t bot) {
  return printable(tally.plan().entrants[bot].name);
}

std::string gap_note(const Tally& tally, const Standings& standings) {
  const Rating& gap = standings.first_bot;
  const std::string_view side = gap.elo > 0 ? "ahead of" : "behind";
  std::string lead = fmt::format("{} Elo {}", std::lround(std::abs(gap.elo)), side);
  if (std::lround(gap.elo) == 0) lead = "level with";
  if (std::abs(gap.elo) >= elo_limit) lead = side;
  const std::string first = shown_name(tally, 0);
  // No number of matches gives certainty, so rounding must not show it.
  const double percent = 100 * standings.first_bot_superiority;
  std::string chance = fmt::format("{:.1f}%", percent);
  if (percent > 99.9) chance = "over 99.9%";
  if (percent < 0.1) chance = "under 0.1%";
  return fmt::format("{} is {} {} (logistic Elo; 95% interval {}).\n", first, lead,
                     shown_name(tally, 1), interval_text(gap)) +
         (tally.decided_by_forfeits() == 0
              ? fmt::format("The chance that {} is the stronger is {}.\n", first, chance)
              : fmt::format("If forfeits count as lost play, the chance that {} is the stronger is "
                            "{}.\n",
                            first, chance));
}

std::string anchor_note(const Tally& tally, const Standings& standings) {
  if (tally.bots().empty()) return "";
  const bool has_newcomer =
      std::ranges::any_of(standings.ranking, [&](BotId bot) { return is_provisional(tally, bot); });
  return fmt::format(
      "Ratings are logistic Elo, measured from {}.{}\n", shown_name(tally, 0),
      has_newcomer
          ? fmt::format(" A ? marks a provisional one, from under {} matches.", provisional_matches)
          : "");
}

std::string rating_note(const Tally& tally, const Standings& standings) {
  if (standings.model == RatingModel::anchored) return anchor_note(tally, standings);
  if (standings.model == RatingModel::plackett_luce) {
    return "Ratings are Plackett-Luce on the logistic Elo scale, measured from the average bot.\n";
  }
  if (standings.model == RatingModel::gauntlet_elo) {
    return fmt::format(
        "Ratings are logistic Elo, measured from {}, which is {} ({}) against the field.\n",
        shown_name(tally, 0), elo_text(standings.first_bot.elo),
        interval_text(standings.first_bot));
  }
  if (tally.bots().size() == 2) return gap_note(tally, standings);
  return "Ratings are logistic Elo, measured from a bot's opponents.\n";
}

/// Bots that solve the game split every deal, in matches that need not be repeats.
std::string tie_note(const Tally& tally, const Standings& standings) {
  const Rules& rules = tally.plan().rules;
  const bool has_winner = std::ranges::count(standings.ranks, 1U) == 1;
  if (has_winner || tally.plan().has_open_field() || rules.players != 2 ||
      rules.disclosure != Disclosure::open || !tally.is_complete() || tally.matches() == 0 ||
      tally.decided_by_forfeits() > 0) {
    return "";
  }
  return "If the leaders play perfectly, they tie at two seats at any --opening. With a third bot, "
         "--players 3 can tell them apart.\n";
}

std::string forfeits_note(const Tally& tally) {
  if (tally.decided_by_forfeits() == 0) return "";
  return fmt::format(
      "Forfeits decided {} of {} matches, so the ratings measure failures as well as play.\n",
      with_commas(tally.decided_by_forfeits()), with_commas(tally.matches()));
}

std::string unscored_note(const Tally& tally, const SequentialTest& test) {
  if (test.forfeited_pairs() == 0) return "";
  std::vector<std::string> culprits;
  for (std::size_t bot = 0; bot < 2; ++bot) {
    if (const std::uint64_t pairs = test.pairs_forfeited_by(bot); pairs > 0) {
      culprits.push_back(
          fmt::format("{} forfeited in {}", shown_name(tally, bot), with_commas(pairs)));
    }
  }
  return fmt::format("The test did not score {} of {} pairs of matches: {}.\n",
                     with_commas(test.forfeited_pairs()), with_commas(test.matches_read() / 2),
                     fmt::join(culprits, " and "));
}

std::string test_note(const Tally& tally) {
  const auto& test = tally.sequential_test();
  if (!test) return "";
  const auto [elo0, elo1] = test->bounds();
  const std::string first = shown_name(tally, 0);
  const std::array<std::string, 5> findings{
      "undecided", fmt::format("H0 accepted, {} is less than {} logistic Elo ahead", first, elo1),
      fmt::format("H1 accepted, {} is more than {} logistic Elo ahead", first, elo0),
      "stopped undecided, as the bots only repeat their matches",
      "stopped with no decision, as forfeits decided the result"};
  const bool is_one_sided =
      (test->decision() == Decision::h0 || test->decision() == Decision::h1) &&
      std::abs(test->llr()) < SequentialTest::threshold;
  return fmt::format("SPRT [{}, {}] after {} matches: {} ({}LLR {:.2f}, bounds ±{:.2f}).\n", elo0,
                     elo1, with_commas(test->matches_read()),
                     findings[static_cast<int>(test->decision())],
                     is_one_sided ? "a landslide, so before the ratio reached a bound: " : "",
                     test->llr(), SequentialTest::threshold) +
         unscored_note(tally, *test);
}

}  // namespace

std::string elo_text(double elo) {
  if (std::abs(elo) == elo_limit) return elo > 0 ? "+max" : "-max";
  return std::lround(elo) == 0 ? "0" : fmt::format("{:+}", std::lround(elo));
}

std::string interval_text(const Rating& rating) {
  if (rating.low == rating.high) return "";
  return elo_text(rating.low) + " to " + elo_text(rating.high);
}

std::string verdict_text(const Tally& tally, const Standings& standings) {
  return rating_note(tally, standings) + tie_note(tally, standings) + forfeits_note(tally) +
         test_note(tally);
}

}  // namespace ghost::sim
