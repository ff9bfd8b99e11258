// Plans and match records for the tests of what happens to results.
#pragma once

#include <string>
#include <vector>

#include "common/store/records.hpp"
#include "engine/rules/referee.hpp"
#include "engine/rules/scoreboard.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// One-round matches among the bots "b0", "b1" and so on.
inline TournamentPlan plan_for(int bots, int seats, std::uint64_t matches_per_table) {
  TournamentPlan plan{.rules = {.players = seats, .rounds = 1},
                      .matches_per_table = matches_per_table};
  for (int bot = 0; bot < bots; ++bot) plan.entrants.push_back({"b" + std::to_string(bot)});
  return plan;
}

inline const WordList& seven_words() {
  static const WordList words{{"ghost", "ghoul", "goat", "gong", "host", "hostel", "hotel"}};
  return words;
}

/// A match whose rounds these bots lose in turn. Matches of one `variant` have the same letters.
inline MatchRecord lost_by(const TournamentPlan& plan, Fixture fixture,
                           const std::vector<BotId>& losers, std::uint64_t variant) {
  MatchRecord match{std::move(fixture)};
  Sequence letters;
  for (++variant; variant > 0; variant /= 26) {
    letters.push_back(static_cast<char>('a' + variant % 26));
  }
  Scoreboard scoreboard{plan.rules};
  const std::vector<BotId>& seating = match.fixture.seating;
  for (const BotId loser : losers) {
    const auto seat = static_cast<Seat>(std::ranges::find(seating, loser) - seating.begin());
    match.verdicts.push_back({Round::start(scoreboard, ""), seat});
    match.verdicts.back().round.append(letters.view());
    scoreboard.lose_round(seat);
  }
  return match;
}

inline HeadToHead places_between(const Tally& tally, BotId bot, BotId opponent) {
  return tally.pairs().cross_table({&bot, 1}, {&opponent, 1})[0][0];
}

inline Fixture fixture_of(const Schedule& schedule, std::uint64_t number) {
  Fixture fixture;
  schedule.look_up(number, fixture);
  return fixture;
}

/// Every match of the plan, judged by the referee, among seats that do anything at all.
inline std::vector<MatchRecord> haphazard_matches(const TournamentPlan& plan) {
  const Game game{plan.rules, seven_words(), plan.house_words};
  const Schedule schedule{plan};
  Random random{plan.seed};
  std::vector<MatchRecord> matches;
  while (matches.size() < schedule.size()) {
    MatchRecord match{fixture_of(schedule, matches.size())};
    Referee referee{game, schedule.seeds().opening(match.fixture)};
    while (!referee.finished()) {
      if (random.chance(0.05)) {
        referee.forfeit(Reason::late);
        continue;
      }
      match.reply_times.push_back({referee.asked(), random.below(1U << random.below(24))});
      const std::string_view word = seven_words()[random.below(seven_words().size())];
      const std::size_t length = referee.round().sequence.size();
      if (referee.question() == Question::word) {
        referee.name_word(word);
      } else {
        const bool challenges = length >= word.size() || random.chance(0.2);
        referee.play(challenges ? Move::challenge() : Move::add(word[length]));
      }
    }
    match.verdicts = referee.verdicts();
    matches.push_back(std::move(match));
  }
  return matches;
}

}  // namespace ghost::sim
