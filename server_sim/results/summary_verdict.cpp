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

std::string gap_note(const Tally& tally, const DuelScore& duels) {
  const Rating gap = duels.rating();
  const std::string_view side = gap.elo > 0 ? "ahead of" : "behind";
  std::string lead = fmt::format("{} Elo {}", std::lround(std::abs(gap.elo)), side);
  if (std::lround(gap.elo) == 0) lead = "level with";
  if (std::abs(gap.elo) == elo_limit) lead = side;
  const std::string first = shown_name(tally, 0);
  // No number of matches gives certainty, so rounding must not show it.
  const double percent = 100 * duels.chance_of_being_stronger();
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

std::string scale_note(const Tally& tally, const Standings& standings) {
  std::string note =
      "Ratings are logistic Elo, measured from " +
      (standings.anchor ? shown_name(tally, index(*standings.anchor)) : "the average bot");
  if (standings.first_bot && standings.anchor) {
    const Rating field = standings.first_bot->rating();
    note += fmt::format(", which is {} ({}) against the field", elo_text(field.elo),
                        interval_text(field));
  }
  if (std::ranges::any_of(standings.ranking,
                          [&](BotId bot) { return is_provisional(tally, bot); })) {
    note +=
        fmt::format(". A ? marks a provisional one, from under {} matches", provisional_matches);
  }
  return note + ".\n";
}

std::string shared_lead_note(const Tally& tally, std::span<const BotId> leaders) {
  constexpr std::size_t most_named = 4;
  if (leaders.size() > most_named)
    return fmt::format("{} bots share first place.\n", with_commas(leaders.size()));
  std::vector<std::string> names;
  for (const BotId bot : leaders.first(leaders.size() - 1))
    names.push_back(shown_name(tally, index(bot)));
  return fmt::format("{} and {} share first place.\n", fmt::join(names, ", "),
                     shown_name(tally, index(leaders.back())));
}

std::string winner_note(const Tally& tally, const Standings& standings) {
  const std::span leaders = standings.leaders();
  if (leaders.empty()) return "";
  if (leaders.size() > 1) return shared_lead_note(tally, leaders);
  const bool is_over = tally.is_complete() && !tally.plan().has_open_field() && !tally.plan().shard;
  return fmt::format("{} {}, {} Elo ahead of {} (95% interval {}). {}\n",
                     shown_name(tally, index(leaders.front())), is_over ? "won" : "leads",
                     std::lround(standings.lead.elo),
                     shown_name(tally, index(standings.ranking[1])), interval_text(standings.lead),
                     standings.is_settled() ? "That is settled."
                                            : "That is not settled: chance could explain it.");
}

std::string comparison_note(const Tally& tally, const ShareComparison& shares) {
  std::string_view finding = "neither is shown to be the stronger";
  if (shares.low > 0) finding = "it is the stronger";
  if (shares.high < 0) finding = "it is the weaker";
  return fmt::format(
      "{} won {:.1f}% of its matches, and {} won {:.1f}% on the same deals.\n"
      "The difference is {:+.1f} points (95% interval {:+.1f} to {:+.1f}), so {}.\n",
      shown_name(tally, 0), 100 * shares.share, shown_name(tally, index(tally.plan().baseline())),
      100 * shares.baseline_share, 100 * shares.difference, 100 * shares.low, 100 * shares.high,
      finding);
}

std::string rating_note(const Tally& tally, const Standings& standings) {
  if (const auto shares = tally.comparison()) {
    return comparison_note(tally, *shares) + scale_note(tally, standings);
  }
  if (standings.first_bot && tally.bots().size() == 2) return gap_note(tally, *standings.first_bot);
  return winner_note(tally, standings) + scale_note(tally, standings);
}

/// Bots that solve the game split every deal, in matches that need not be repeats.
std::string tie_note(const Tally& tally, const Standings& standings) {
  const std::span leaders = standings.leaders();
  if (leaders.size() < 2 || !standings.first_bot ||
      tally.plan().rules.disclosure != Disclosure::open || !tally.is_complete() ||
      tally.decided_by_forfeits() > 0) {
    return "";
  }
  const HeadToHead met = tally.pairs().cross_table(leaders.first(1), leaders.subspan(1, 1))[0][0];
  if (met.count() == 0 || met.ahead != met.behind) return "";
  return "If the leaders play perfectly, they tie at two seats at any --opening. To tell them "
         "apart, compare them with --baseline against other bots.\n";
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
      const bool is_baseline = bot == 1 && tally.plan().format == Format::paired;
      const std::string name =
          shown_name(tally, is_baseline ? index(tally.plan().baseline()) : bot);
      culprits.push_back(fmt::format("{} forfeited in {}", name, with_commas(pairs)));
    }
  }
  return fmt::format("The test did not score {} of {} {}: {}.\n",
                     with_commas(test.forfeited_pairs()), with_commas(test.samples_read()),
                     tally.comparison() ? "sets of deals" : "pairs of matches",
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
