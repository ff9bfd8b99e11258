// The champion with an open dictionary.

#include <boost/test/unit_test.hpp>

#include "engine/strategy/champion/memory/memory.hpp"
#include "engine/strategy/champion/tables/no_repeats_solver.hpp"
#include "tests/engine/arena.hpp"
#include "tests/engine/champion_games.hpp"
#include "tests/engine/expected_losses.hpp"

namespace ghost::test {
namespace {

/// Plays as `minimax`, but never challenges a word, or never a bluff.
class Careless final : public Strategy {
 public:
  explicit Careless(bool misses_words) : misses_words_{misses_words} {}
  std::unique_ptr<Player> join(const MatchSetup& /*setup*/, MatchView& /*view*/) override {
    return std::make_unique<SwitchingPlayer>(misses_words_);
  }

 private:
  struct SwitchingPlayer final : Player {
    explicit SwitchingPlayer(bool words) : misses_words{words} {}
    Move move(const MatchView& view) override {
      const Move move = BaselinePlayer{Baseline::minimax}.move(view);
      const bool is_word = view.words().is_word(view.words().cursor());
      return move.is_challenge() && is_word == misses_words ? Move::add('q') : move;
    }
    bool misses_words;
  };

  bool misses_words_;
};

/// Plays as `random`, but one time in ten challenges for no reason.
class Whimsical final : public Strategy {
 public:
  std::unique_ptr<Player> join(const MatchSetup& /*setup*/, MatchView& /*view*/) override {
    return std::make_unique<SwitchingPlayer>();
  }

 private:
  struct SwitchingPlayer final : Player {
    Move move(const MatchView& view) override {
      const bool has_whim = Random{view.random().next()}.chance(0.1);
      if (has_whim && view.round().can_challenge()) return Move::challenge();
      return BaselinePlayer{Baseline::random}.move(view);
    }
  };
};

/// What the first entrant, a champion, makes of the second.
champion::OpponentModel model_of_opponent(Arena& arena) {
  const champion::Memory memory = memory_in(arena.strategy(0).memory()());
  const auto* profile = memory.find_profile(champion::opponent_named("bot-1"), Disclosure::open);
  BOOST_REQUIRE(profile != nullptr);
  return profile->model;
}

int naive_bans_to_flip(const WordSet& words) {
  const auto loser = [](const WordSet& left) {
    const Dictionary dictionary{list_from(left), 1};
    return dictionary.solution(2).doomed(Trie::root).bits();
  };
  int fewest = 255;
  for (unsigned banned = 1; banned + 1 < 1U << words.size(); ++banned) {
    WordSet left;
    for (int bit = 0; const std::string& word : words) {
      if ((banned >> bit++ & 1U) == 0) left.insert(word);
    }
    if (loser(left) != loser(words)) fewest = std::min(fewest, std::popcount(banned));
  }
  return fewest;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(the_champion)

BOOST_AUTO_TEST_CASE(in_a_duel_or_a_single_round_it_never_gives_up_a_safe_round) {
  for (int players = 2; players <= 4; ++players) {
    Arena arena{{.players = players, .rounds = players == 2 ? 0 : 1, .no_repeats = true},
                some_words()};
    arena.add(make_strategy("champion"));
    arena.fill("random");
    int safe_turns = 0;
    arena.play(300, [&](const Referee& referee) {
      MatchTrie words = arena.game().words();
      for (const Verdict& verdict : referee.verdicts()) {
        const Round& round = verdict.round;
        words.set_players(round.seats.size());
        round.replay([&](const Round& before, Move move) {
          const LetterSet safe = words.safe_letters(words.find(before.sequence.view()));
          if (move.is_challenge() || before.to_move() != arena.our_seat() || safe.empty()) return;
          ++safe_turns;
          BOOST_TEST_REQUIRE((safe.contains(move.letter()) && verdict.loser != arena.our_seat()));
        });
        if (verdict.ended_by_word()) words.ban(verdict.word.view());
      }
    });
    BOOST_TEST(safe_turns > 100);
  }
}

BOOST_AUTO_TEST_CASE(it_finds_the_best_response_without_being_told_whom_it_plays) {
  for (const LetterPolicy others :
       {random_letters, contest_letters, minimax_letters, last_safe_letter, vowels_first}) {
    Arena arena{{.players = 4, .rounds = 1}, some_words()};
    arena.add(make_strategy("champion"));
    for (int seat = 1; seat < 4; ++seat) arena.add(std::make_unique<PolicyStrategy>(others));
    arena.play(1000);
    const MatchTrie words{*arena.game().dictionary(), 4};
    BOOST_TEST(arena.play(8000).percent_lost() <
               100 * share_of_rounds_lost(words, best_response, others) + 1);
  }
}

BOOST_AUTO_TEST_CASE(it_tries_a_letter_that_looks_worse_than_it_is) {
  // Most replies to `b` beat the opener, but not the one that this opponent always plays.
  const WordList words = list_of("aaaa aeaaa baaa bbaaa bcaaa bdaaa bfaaa bgaaa");
  Arena arena{{.rounds = 1}, words};
  arena.add(make_strategy("champion"));
  arena.add(std::make_unique<PolicyStrategy>(vowels_first));
  arena.play(1000);
  BOOST_TEST(arena.play(1000).percent_lost() < 5);
}

BOOST_AUTO_TEST_CASE(it_follows_a_change_of_style) {
  const auto lost_after_the_change = [](std::string_view strategy) {
    Arena arena{{.players = 3, .rounds = 1}, some_words()};
    arena.add(make_strategy(strategy));
    for (int seat = 1; seat < 3; ++seat) {
      arena.add(
          std::make_unique<PolicyStrategy>(std::vector{contest_letters, random_letters}, 3000));
    }
    arena.play(3000);
    return arena.play(3000).percent_lost();
  };
  BOOST_TEST(lost_after_the_change("champion") < lost_after_the_change("minimax"));
}

BOOST_AUTO_TEST_CASE(a_run_of_luck_makes_it_watch_a_known_style_but_not_give_it_up) {
  auto profile = champion::Profile::unknown_opponent(true);
  const auto see = [&](int choices, const champion::ByStyle& likelihoods) {
    for (; choices > 0; --choices) profile.weigh_styles(likelihoods);
    profile.update_model();
  };
  const champion::ByStyle like_random{0.5F, 0, 0.25F, 0.25F, 0.25F};
  const champion::ByStyle like_minimax{0.25F, 0, 0.5F, 0.25F, 0.25F};
  see(600, like_random);
  BOOST_TEST(profile.is_settled());
  see(15, like_minimax);
  BOOST_TEST(!profile.is_settled());
  BOOST_CHECK(profile.model.style == champion::Style::random);
  see(40, like_minimax);
  BOOST_CHECK(profile.model.style == champion::Style::minimax);
}

BOOST_AUTO_TEST_CASE(it_learns_what_an_opponent_overlooks) {
  const WordList words = list_of("plea zinc");
  for (const bool misses_words : {false, true}) {
    Arena arena{{.rounds = 1}, words};
    arena.add(make_strategy("champion"));
    arena.add(std::make_unique<Careless>(misses_words));
    arena.play(60);
    BOOST_TEST(arena.play(100).rounds_lost == 0);
  }
}

BOOST_AUTO_TEST_CASE(it_tells_a_whim_from_a_word_that_is_not_known) {
  const auto vocabulary_of = [](std::unique_ptr<Strategy> opponent, double knows) {
    Arena arena{{.rounds = 1}, american_words()};
    arena.add(make_strategy("champion"));
    arena.add(std::move(opponent), knows);
    arena.play(10'000);
    return model_of_opponent(arena).vocabulary.chance();
  };
  BOOST_TEST(vocabulary_of(std::make_unique<Whimsical>(), 1) == 1);
  BOOST_TEST(vocabulary_of(make_strategy("random"), 0.5) <= 0.75);
}

BOOST_AUTO_TEST_CASE(of_two_safe_letters_it_takes_the_one_that_hurts_the_leader) {
  const Rules rules{.players = 3, .rounds = 4};
  const auto dictionary = std::make_shared<Dictionary>(list_of("aaaaa bbbbbb"), 4);
  const std::array<std::string_view, 3> names{"a", "b", "c"};
  const auto champion = make_strategy("champion");
  champion->enter(rules, dictionary);
  finish_tasks(*champion);
  for (const auto& [trailing, letter] : {std::pair{Seat{1}, 'b'}, {Seat{2}, 'a'}}) {
    Participant us{*champion, {rules, *dictionary, {}, names, Seat{0}, 0}};
    const Round round{.seats = SeatSet::first(3)};
    for (const Seat loser : {trailing, trailing, Seat{0}})
      us.on_verdict({round, loser, Reason::late});
    BOOST_TEST(std::get<Move>(us.reply_to(round)).letter() == letter);
  }
}

BOOST_AUTO_TEST_CASE(the_bans_that_turn_a_duel_are_counted_exactly) {
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    Random random{seed};
    const WordSet words = random_words(random, 7, 5);
    const Dictionary dictionary{list_from(words), 1};
    BOOST_TEST(champion::NoRepeatsSolver{dictionary}.bans_to_flip(MatchTrie{dictionary}) ==
                   naive_bans_to_flip(words),
               "seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(it_beats_minimax_in_a_duel_by_the_words_that_it_uses_up) {
  // The opener wins by `a`, until either of the first two words is gone.
  const WordList words = list_of("aaaa aaaab abaa abaab acaa acab acac acad acae acaf bbbbb");
  Arena arena{{.no_repeats = true}, words};
  arena.add(make_strategy("champion"));
  arena.fill("minimax");
  BOOST_TEST(arena.play(400).percent_won() > 60);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
