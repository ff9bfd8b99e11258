#include <boost/test/unit_test.hpp>

#include "tests/engine/arena.hpp"
#include "tests/engine/small_games.hpp"

namespace ghost::test {
namespace {

/// A hash of every round of some matches.
std::uint64_t signature_of(Arena& arena) {
  std::uint64_t signature = 0;
  arena.play(30, [&](const Referee& referee) {
    for (const Verdict& verdict : referee.verdicts()) {
      signature = mix(mix(signature, verdict.round.sequence.view()), index(verdict.loser));
    }
  });
  return signature;
}

std::uint64_t signature_of(std::string_view strategy) {
  Arena arena{{.players = 3, .opening = 1, .no_repeats = true}, american_words()};
  arena.fill(strategy);
  return signature_of(arena);
}

class Faulty final : public Strategy {
 public:
  explicit Faulty(bool throws) : throws_{throws} {}
  std::unique_ptr<Player> join(const MatchSetup& /*setup*/, MatchView& /*view*/) override {
    return std::make_unique<SwitchingPlayer>(throws_);
  }

 private:
  struct SwitchingPlayer final : Player {
    explicit SwitchingPlayer(bool should_throw) : throws{should_throw} {}
    Move move(const MatchView& /*view*/) override {
      if (throws) throw std::runtime_error{"a fault"};
      return Move::add('?');
    }
    bool throws;
  };

  bool throws_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(strategies)

BOOST_AUTO_TEST_CASE(each_yardstick_picks_among_the_letters_that_define_it) {
  const Dictionary dictionary{list_of("xxxa xxxbb xxxccc xxxcd xxxeeee xxxf yyyy"), 4};
  const MatchTrie words{dictionary};
  const Cursor choice = words.find("xxx");
  BOOST_TEST(spelled(random_letters(words, choice)) == "bce");
  BOOST_TEST(spelled(minimax_letters(words, choice)) == "be");
  BOOST_TEST(spelled(contest_letters(words, choice)) == "b");
  const Cursor lost = words.find("yyy");
  BOOST_TEST(spelled(random_letters(words, lost)) == "y");
  BOOST_TEST(spelled(minimax_letters(words, lost)) == "y");
  BOOST_TEST(spelled(contest_letters(words, lost)) == "a");
}

// Results are compared across versions, so the baselines' play must never change.
BOOST_AUTO_TEST_CASE(the_yardsticks_keep_their_signatures) {
  BOOST_TEST(signature_of("random") == 15846552862401614673U);
  BOOST_TEST(signature_of("contest") == 3764907908622078689U);
  BOOST_TEST(signature_of("minimax") == 6376258750058342745U);
}

// Elsewhere, fused multiplications round its odds differently.
#ifdef __x86_64__
// A change that is meant to alter its play updates these, and the figures in docs/performance.md.
BOOST_AUTO_TEST_CASE(the_champion_keeps_its_signatures) {
  const WordList words = american_words().sample(0.1, 1);
  const auto signature_under = [&](Disclosure disclosure, double knows) {
    Arena arena{{.players = 3, .disclosure = disclosure, .no_repeats = true}, words};
    for (const char* name : {"champion", "minimax", "random"})
      arena.add(make_strategy(name), knows);
    return signature_of(arena);
  };
  BOOST_TEST(signature_under(Disclosure::open, 1) == 5424027596428037048U);
  BOOST_TEST(signature_under(Disclosure::withheld, 0.5) == 3607803356249622114U);
}
#endif

BOOST_AUTO_TEST_CASE(play_agrees_with_the_exact_odds) {
  Arena arena{{.players = 3, .rounds = 1}, american_words()};
  arena.add(make_strategy("contest"));
  arena.fill("minimax");
  BOOST_TEST(std::abs(arena.play(9000).percent_lost() - 58.2) < 2);
}

BOOST_AUTO_TEST_CASE(a_strategy_that_throws_or_breaks_a_rule_still_moves) {
  const Rules rules;
  const Dictionary dictionary{list_of("ghost plea"), 4};
  const std::array<std::string_view, 2> names{"a", "b"};
  for (const bool throws : {false, true}) {
    Faulty strategy{throws};
    Participant participant{strategy, {rules, dictionary, {}, names, Seat{}, 0}};
    BOOST_TEST(std::get<Move>(participant.reply_to({.seats = SeatSet::first(2)})).letter() == 'p');
    BOOST_TEST(participant.player_failed());
  }
}

BOOST_AUTO_TEST_CASE(casual_bluffs_and_overlooks_and_each_level_beats_the_one_below) {
  for (const auto& [stronger, weaker] :
       {std::pair{"casual", "casual-novice"}, {"casual-expert", "casual"}}) {
    Arena arena{{}, american_words()};
    arena.add(make_strategy(stronger));
    arena.fill(weaker);
    int bluffs = 0;
    int oversights = 0;
    const Totals score = arena.play(200, [&](const Referee& referee) {
      for (const Verdict& verdict : referee.verdicts()) {
        const std::string_view sequence = verdict.round.sequence.view();
        const MatchTrie& words = arena.game().words();
        if (verdict.reason == Reason::no_word) ++bluffs;
        if (words.is_word(words.find(sequence.substr(0, sequence.size() - 1)))) ++oversights;
      }
    });
    BOOST_TEST(score.percent_won() > 65, stronger);
    BOOST_TEST(bluffs > 20);
    BOOST_TEST(oversights > 5);
  }
}

BOOST_AUTO_TEST_CASE(every_strategy_plays_legally_under_any_rules) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random{seed};
    Rules rules = random_rules(random);
    rules.disclosure = static_cast<Disclosure>(random.below(2));
    WordSet words = random_words(random, 1 + random.below(80), 7);
    words.insert(std::string(64, 'e'));
    const WordList list = list_from(words);
    Arena arena{rules, list, seed, {{"daaa", random_word(random, 5)}, {random_word(random, 4)}}};
    for (int seat = 0; seat < rules.players; ++seat) {
      // Each casual reads the lists of common words, so one is enough.
      const std::string_view other =
          seat == 1 && seed % 8 == 0 ? "casual" : to_string(baselines[random.below(3)]);
      arena.add(make_strategy(seat == 0 || seat == 2 ? "champion" : other),
                random.chance(0.3) ? 0.5 : 1);
    }
    BOOST_CHECK_NO_THROW(arena.play(rules.players > 10 ? 2 : 30));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
