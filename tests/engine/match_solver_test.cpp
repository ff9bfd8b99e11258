// The solution of whole matches, against a naive solver and against known answers.

#include <boost/test/unit_test.hpp>

#include "engine/analysis/match_odds.hpp"
#include "tests/engine/arena.hpp"
#include "tests/engine/match_answers.hpp"
#include "tests/engine/naive_match_solver.hpp"
#include "tests/engine/variant_games.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

void check_close(const std::vector<double>& found, const std::vector<double>& expected,
                 double margin) {
  BOOST_REQUIRE(found.size() == expected.size());
  for (std::size_t seat = 0; seat < found.size(); ++seat) {
    BOOST_TEST(std::abs(found[seat] - expected[seat]) <= margin,
               "seat " << seat << " has " << found[seat] << ", not " << expected[seat]);
  }
}

Scoreboard scoreboard_with(const Rules& rules, const std::vector<int>& lives) {
  Scoreboard scoreboard{rules};
  for (const Seat seat : scoreboard.seats_in()) scoreboard.set_lives(seat, lives[index(seat)]);
  return scoreboard;
}

/// A seeded match on a few words, in one of the three games that have a graph.
struct SmallMatch {
  explicit SmallMatch(std::uint64_t seed)
      : random{seed},
        rules{.players = 2 + random.below(seed % 3 == 0 ? 4 : 2),
              .lives = 3,
              .variant = variants[seed % 3]},
        words{longer_words(random, 3 + random.below(seed % 3 == 0 ? 25 : 5), 4)},
        list{list_from(words)} {
    for (int seat = 0; seat < rules.players; ++seat) lives.push_back(1 + random.below(3));
  }

  Random random;
  Rules rules;
  WordSet words;
  WordList list;
  std::vector<int> lives;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(the_match_solver)

BOOST_AUTO_TEST_CASE(it_agrees_with_a_naive_solver_at_any_position_and_against_any_baselines) {
  BaselineStrategy random_player{Baseline::random};
  BaselineStrategy minimax_player{Baseline::minimax};
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    auto [random, rules, words, list, lives] = SmallMatch{seed};
    const std::string first = *words.begin();
    HouseWords house;
    if (random.chance(0.3)) house = {{"abcabc"}, {*words.rbegin()}};
    const Game game{rules, list, house};
    words.insert(house.allowed.begin(), house.allowed.end());
    for (const std::string& word : house.banned) words.erase(word);

    OddsQuestion round{&game, Sequence{first.substr(0, random.below(4))}, {}};
    for (int seat = 1; seed % 2 == 1 && seat < rules.players; ++seat) {
      round.opponents.push_back(random.chance(0.5) ? &random_player : &minimax_player);
    }
    std::vector<std::string> strategies;
    for (const Seat seat : SeatSet::first(rules.players)) {
      const Strategy* strategy = round.strategy(seat);
      strategies.emplace_back(strategy == &random_player ? "random" : "");
      if (strategy == &minimax_player) strategies.back() = "minimax";
    }
    rules.opening = random.below(3);
    const Game later = game.with_rules(rules);
    const MatchOdds odds =
        solved_match_odds({round, scoreboard_with(rules, lives), &later}).value();

    NaiveMatchSolver naive{{rules.variant.name, words}, strategies, rules.opening};
    const int mover = index(round.mover());
    check_close(odds.by_seat, naive.chances(lives, mover, std::string{round.sequence.view()}),
                1e-9);
    std::vector<double> by_move;
    for (const Continuation& move :
         Solver{rules.variant, game.words()}.continuations(round.sequence)) {
      by_move.push_back(naive.chances(lives, (mover + 1) % rules.players,
                                      std::string{move.sequence.view()})[mover]);
    }
    check_close(odds.by_move, by_move, 1e-9);
    BOOST_TEST(odds.is_exact());
  }
}

BOOST_AUTO_TEST_CASE(equilibrium_plays_just_the_best_moves_also_with_a_limit_on_rounds) {
  int choices = 0;
  for (std::uint64_t seed = 0; seed < 45; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    SmallMatch match{seed};
    Rules& rules = match.rules;
    rules.lives = 2;
    rules.opening = match.random.below(2);
    rules.rounds = match.random.below(4);
    Arena arena{rules, match.list, seed};
    arena.add(make_strategy("equilibrium"));
    arena.fill("random");
    NaiveMatchSolver naive{
        {rules.variant.name, match.words}, std::vector<std::string>(rules.players), rules.opening};
    arena.play(12, [&](const Referee& referee) {
      std::vector lives(rules.players, rules.lives);
      for (const Verdict& verdict : referee.verdicts()) {
        const int rounds = std::max(0, rules.rounds - verdict.round.number);
        verdict.round.replay([&](const Round& past, Move move) {
          const Seat seat = past.to_move();
          if (seat != arena.our_seat() || move.is_challenge()) return;
          const auto chance = [&](Seat mover, const Sequence& sequence) {
            return naive.chances(lives, index(mover), std::string{sequence.view()},
                                 rounds)[index(seat)];
          };
          BOOST_TEST(chance(past.seats.after(seat), move.applied_to(past.sequence)) >
                     chance(seat, past.sequence) - 1e-6);
          ++choices;
        });
        --lives[index(verdict.loser)];
      }
    });
  }
  BOOST_TEST(choices > 1000);
}

BOOST_AUTO_TEST_CASE(wamerican_has_its_known_answers) {
  struct Known {
    int players;
    int opening;
    std::vector<double> best_responses;  // to random and to minimax
    std::vector<double> equilibrium;
    std::optional<double> minimax_alone;
  };
  const Game words{{}, american_words()};
  for (const Known& known : {Known{3, 0, {100.00, 61.54}, {96.89, 3.11, 0}, 0.2},
                             Known{3, 2, {85.46, 43.92}, {37.51, 31.07, 31.43}, 31.3},
                             Known{4, 0, {99.34, 90.02}, {78.26, 10.01, 11.73, 0}, 2.5},
                             Known{4, 2, {69.22, 35.72}, {29.28, 23.37, 26.27, 21.09}, 18.5},
                             Known{2, 2, {96.35, 50.00}, {63.27, 36.73}, {}}}) {
    BOOST_TEST_INFO_SCOPE(known.players << " seats, opening " << known.opening);
    const Game game = words.with_rules({.players = known.players, .opening = known.opening});
    check_close(
        {best_response_to(Baseline::random, game), best_response_to(Baseline::minimax, game)},
        known.best_responses, 0.0051);
    check_close(percent_won_by_seat(game, std::vector<ModelId>(known.players)), known.equilibrium,
                0.0051);
    if (!known.minimax_alone) continue;
    check_close({percent_won_alone(game, 1, Baseline::minimax)}, {*known.minimax_alone}, 0.051);
  }
}

BOOST_AUTO_TEST_CASE(with_too_many_lives_it_solves_a_shorter_match_and_comes_near) {
  const Rules rules{.players = 3, .lives = 12, .opening = 2};
  const Game game{rules, american_words().sample(0.1, 1)};
  const auto source = RoundSource::of(plain_ghost, game.dictionary(), {});
  const std::vector<ModelId> seats(3);
  const auto problem = MatchProblem::on(*source, Scoreboard{rules}, 2, {nullptr}, seats);
  const auto exact = MatchSolution::solve(problem);
  const auto shorter = MatchSolution::solve(problem, {.most_scores = 300});
  BOOST_TEST((exact->most_lives() == 12 && shorter->most_lives() == 6));
  const Scoreboard score = scoreboard_with(rules, {12, 9, 11});
  for (const Seat seat : score.seats_in()) {
    check_close({shorter->chance_of_winning(score, seats, seat).value()},
                {exact->chance_of_winning(score, seats, seat).value()}, 0.1);
  }
  BOOST_TEST(!MatchSolution::solve(problem, {.most_scores = 10}));
}

BOOST_AUTO_TEST_CASE(sampled_matches_come_near_the_solution_of_a_duel) {
  const Game game{{}, american_words().sample(0.02, 1)};
  const Game later = game.with_rules({.opening = 2});
  const MatchQuestion question{{&game, Sequence{"s"}, {}}, scoreboard_with({}, {3, 2}), &later};
  const MatchOdds estimate = estimated_match_odds(question, 2000).value();
  BOOST_TEST(!estimate.is_exact());
  check_close(estimate.by_move, solved_match_odds(question).value().by_move, 0.04);
  check_close(estimate.by_seat, solved_match_odds(question).value().by_seat, 0.04);
}

BOOST_AUTO_TEST_CASE(equilibrium_refuses_what_it_cannot_solve) {
  for (const Rules& rules :
       {Rules{.players = 7}, Rules{.no_repeats = true}, Rules{.disclosure = Disclosure::withheld},
        Rules{.variant = variants[3]}}) {
    BOOST_TEST(contains(refusal_of([&] { check_plays("equilibrium", rules); }), "choose another"));
  }
  BOOST_CHECK_NO_THROW(check_plays("equilibrium", {.players = 6}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
