// The champion in the four variants.

#include <future>
#include <map>
#include <numeric>

#include <boost/test/unit_test.hpp>

#include "engine/strategy/champion/variants/fragment_plan.hpp"
#include "tests/engine/arena.hpp"
#include "tests/engine/naive_solver.hpp"
#include "tests/engine/variant_games.hpp"

namespace ghost::test {
namespace {

/// The least chance with which `turn` can lose against copies of `random` or `minimax`.
class NaiveBestResponse {
 public:
  NaiveBestResponse(NaiveSolver& solver, int players, int turn, bool against_minimax)
      : solver_{&solver}, players_{players}, turn_{turn}, against_minimax_{against_minimax} {}

  double loss(const std::string& sequence) {
    const auto length = static_cast<int>(sequence.size());
    if (solver_->is_word(sequence)) return (length - 1) % players_ == turn_ ? 1 : 0;
    if (const auto known = losses_.find(sequence); known != losses_.end()) return known->second;
    std::map<int, std::vector<double>> by_rank;
    double least = 1;
    for (const std::string& next : solver_->continuations(sequence)) {
      const bool is_safe =
          against_minimax_ && !solver_->is_doomed(next, players_, length % players_);
      by_rank[is_safe ? 2 : int{!solver_->is_word(next)}].push_back(loss(next));
      least = std::min(least, loss(next));
    }
    const std::vector<double>& picks = by_rank.rbegin()->second;
    const double mean = std::reduce(picks.begin(), picks.end()) / static_cast<double>(picks.size());
    return losses_[sequence] = length % players_ == turn_ ? least : mean;
  }

 private:
  NaiveSolver* solver_;
  int players_;
  int turn_;
  bool against_minimax_;
  std::map<std::string, double> losses_;
};

/// A champion in the first seat, which is asked about positions.
struct SeatedChampion {
  SeatedChampion(Rules game, std::string_view words)
      : rules{std::move(game)},
        dictionary{std::make_shared<Dictionary>(list_of(words), rules.min_length)} {
    champion->enter(rules, dictionary);
    finish_tasks(*champion);
  }

  Participant join() {
    static constexpr std::array<std::string_view, 3> names{"a", "b", "c"};
    return {*champion, {rules, *dictionary, {}, std::span{names}.first(rules.players), Seat{0}, 0}};
  }

  /// A round in which these letters were added, and the champion is to move.
  Round round_after(std::string_view letters) const {
    const int before = static_cast<int>(letters.size()) % rules.players;
    Round round{.seats = SeatSet::first(rules.players),
                .opener = static_cast<Seat>((rules.players - before) % rules.players)};
    for (const char letter : letters) round.play(rules.variant.move_adding(round.sequence, letter));
    return round;
  }

  Rules rules;
  std::shared_ptr<const Dictionary> dictionary;
  std::unique_ptr<Strategy> champion = make_strategy("champion");
};

/// Checks the first entrant's replies against the rules, and returns how often it had a safe move.
int check_replies(const Arena& arena, const Referee& referee, WordSet words) {
  const Rules& rules = arena.game().rules();
  int safe_turns = 0;
  NaiveSolver naive{rules.variant.name, words};
  for (const Verdict& verdict : referee.verdicts()) {
    verdict.round.replay([&](const Round& past, Move move) {
      if (past.to_move() != arena.our_seat()) return;
      const std::string sequence{past.sequence.view()};
      BOOST_TEST_INFO_SCOPE("at '" << sequence << "'");
      const int players = past.seats.size();
      const int turn = past.sequence.size() % players;
      // A plan for the whole match may risk a round to make the leader lose.
      const bool plans_the_match = players > 2 && !rules.no_repeats && !rules.variant.allows_gaps();
      if (naive.is_word(sequence) || naive.words_for(sequence).empty()) {
        BOOST_REQUIRE(move.is_challenge() && verdict.loser != arena.our_seat());
      } else if (!plans_the_match && !naive.is_doomed(sequence, players, turn)) {
        ++safe_turns;
        BOOST_REQUIRE(!move.is_challenge() && verdict.loser != arena.our_seat());
        const std::string next{move.applied_to(past.sequence).view()};
        BOOST_REQUIRE(naive.continuations(sequence).contains(next));
        BOOST_REQUIRE(!naive.is_doomed(next, players, turn));
      }
    });
    if (rules.no_repeats && verdict.ended_by_word()) {
      words.erase(std::string{verdict.word.view()});
      naive = {rules.variant.name, words};
    }
  }
  return safe_turns;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(the_champion_in_the_variants)

BOOST_AUTO_TEST_CASE(it_keeps_every_safe_round_and_catches_every_word_and_bluff) {
  int safe_turns = 0;
  for (std::uint64_t seed = 0; seed < 32; ++seed) {
    Random random{seed};
    const Rules rules{.players = 2 + random.below(3),
                      .lives = 2,
                      .opening = random.below(2),
                      .completion = static_cast<Completion>(random.below(2)),
                      .no_repeats = random.chance(0.5),
                      .variant = four_variants[seed % 4]};
    BOOST_TEST_INFO_SCOPE(rules.variant.name << " with seed " << seed);
    WordSet words = longer_words(random, 12, 4);
    const WordList list = list_from(words);
    Arena arena{rules, list, seed, {{"edcba"}, {*words.begin()}}};
    words.erase(words.begin());
    words.insert("edcba");
    arena.add(make_strategy("champion"));
    // With other words than the referee's, they bluff and overlook words.
    const auto others = std::make_shared<Dictionary>(list_from(longer_words(random, 12, 4)), 4);
    arena.add(make_strategy("random"), {rules, seed % 3 == 0 ? others : arena.game().dictionary()});
    arena.fill("minimax");
    arena.play(rules.players,
               [&](const Referee& referee) { safe_turns += check_replies(arena, referee, words); });
  }
  BOOST_TEST(safe_turns > 200);
}

BOOST_AUTO_TEST_CASE(a_plan_is_the_best_response_to_its_model) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Random random{seed};
    const Rules rules{.players = 2 + random.below(3), .variant = graph_variants[seed % 2]};
    const WordSet words = longer_words(random, 15, 4);
    const auto graph = FragmentGraph::build(Dictionary{list_from(words), 4}, rules.variant);
    const bool against_minimax = random.chance(0.5);
    champion::TableModel table{.players = rules.players, .turn = random.below(rules.players)};
    table.models.fill({against_minimax ? champion::Style::minimax : champion::Style::random});
    const auto plan = champion::make_fragment_plan(*graph, {rules, table});

    NaiveSolver naive{rules.variant.name, words};
    NaiveBestResponse best{naive, rules.players, table.turn, against_minimax};
    for (FragmentId id = 0; id < graph->size(); ++id) {
      const auto losers = champion::planned_losers(plan, rules.players, id).value_or(-1);
      const double exact = best.loss(std::string{graph->text(id).view()});
      // A plan mixes in a little of the other style at each turn.
      BOOST_REQUIRE_SMALL(losers[champion::our_offset] - exact, 0.02);
      BOOST_REQUIRE_SMALL(losers.sum() - 1, 0.001F);
    }
  }
}

BOOST_AUTO_TEST_CASE(it_nears_the_best_response_without_being_told_whom_it_plays) {
  for (const Variant& variant : four_variants) {
    for (const std::string_view others : {"random", "minimax"}) {
      Random random{3};
      const WordSet words = longer_words(random, 10, 6);
      const WordList list = list_from(words);
      Arena arena{{.players = 3, .rounds = 1, .variant = variant}, list};
      arena.add(make_strategy("champion"));
      arena.fill(others);
      NaiveSolver naive{variant.name, words};
      double best = 0;
      for (int turn = 0; turn < 3; ++turn) {
        best += 100 * NaiveBestResponse{naive, 3, turn, others == "minimax"}.loss("") / 3;
      }
      arena.play(30);
      BOOST_TEST(arena.play(600).percent_lost() < best + 5, variant.name << " against " << others);
    }
  }
}

BOOST_AUTO_TEST_CASE(it_hurts_the_leader_with_either_kind_of_dictionary) {
  for (const Variant& variant : variants) {
    for (const Disclosure disclosure : {Disclosure::open, Disclosure::withheld}) {
      SeatedChampion seated{
          {.players = 3, .rounds = 4, .disclosure = disclosure, .variant = variant},
          "aaaaa bbbbbb"};
      for (const auto& [trailing, letter] : {std::pair{Seat{1}, 'b'}, {Seat{2}, 'a'}}) {
        Participant us = seated.join();
        const Round round = seated.round_after("");
        for (const Seat loser : {trailing, trailing, Seat{0}}) {
          us.on_verdict({round, loser, Reason::late});
        }
        BOOST_TEST(std::get<Move>(us.reply_to(round)).letter() == letter, variant.name);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(it_learns_a_private_referees_words_and_keeps_them_over_a_restart) {
  const WordList words = list_of("ghoul");
  for (const Variant& variant : four_variants) {
    BOOST_TEST_INFO_SCOPE(variant.name);
    const Rules rules{.rounds = 1, .disclosure = Disclosure::withheld, .variant = variant};
    const SolvedGame ours{rules, std::make_shared<Dictionary>(list_of("aaaaa bbbb"), 4)};
    Arena first{rules, words};
    first.add(make_strategy("champion"), ours);
    first.fill("minimax");
    BOOST_TEST(first.play(10).rounds_lost > 5);

    TextFile memory{"memory.txt", first.strategy(0).memory()()};
    auto restarted = make_strategy("champion");
    restarted->recall(memory);
    Arena second{rules, words};
    second.add(std::move(restarted), ours);
    second.fill("minimax");
    // Whoever opens must finish the only word.
    BOOST_TEST(second.play(10).rounds_lost == 5);
    first.play(100);
    BOOST_TEST(first.play(10).rounds_lost == 5);
  }
}

BOOST_AUTO_TEST_CASE(it_does_not_name_a_refused_word_again) {
  for (const Variant& variant : four_variants) {
    SeatedChampion seated{{.disclosure = Disclosure::withheld, .variant = variant}, "ahost bhost"};
    Round round = seated.round_after("ho");
    round.play(variant.move_adding(round.sequence, 's'));
    round.play(Move::challenge());
    Participant us = seated.join();
    const Sequence refused = std::get<Sequence>(us.reply_to(round));
    us.on_verdict({round, Seat{0}, Reason::no_word, refused});
    const std::string_view other = refused.view() == "ahost" ? "bhost" : "ahost";
    BOOST_TEST(std::get<Sequence>(us.reply_to(round)).view() == other);
    BOOST_TEST(std::get<Sequence>(seated.join().reply_to(round)).view() == other);
  }
}

BOOST_AUTO_TEST_CASE(a_player_may_think_on_one_thread_while_the_champion_works_on_another) {
  for (const Variant& variant : four_variants) {
    SeatedChampion seated{{.players = 3, .lives = 100, .variant = variant},
                          "ghost host hostel most"};
    Participant us = seated.join();
    auto thinking = std::async(std::launch::async, [&] {
      for (int number = 0; number < 30; ++number) {
        Round round = seated.round_after("os");
        round.play(std::get<Move>(us.reply_to(round)));
        round.play(Move::challenge());
        us.on_verdict({round, Seat{1}, Reason::failed_challenge, Sequence{"ghost"}});
      }
    });
    for (int time = 0; time < 10; ++time) {
      finish_tasks(*seated.champion);
      seated.champion->memory();
      seated.join();
    }
    seated.champion->enter({}, seated.dictionary);
    thinking.get();
    BOOST_TEST(!us.player_failed());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
