#include <algorithm>
#include <map>

#include <boost/test/unit_test.hpp>

#include "engine/rules/referee.hpp"
#include "tests/engine/naive_solver.hpp"
#include "tests/engine/small_games.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

constexpr std::string_view table_words = "cat catch catcher ghost ghoul plea pleased";

std::string describe(const Verdict& verdict) {
  return std::to_string(index(verdict.loser)) + ' ' + std::string{to_string(verdict.reason)} +
         (verdict.word.empty() ? "" : " ") + std::string{verdict.word.view()};
}

/// Plays a script of letters, `?` for a challenge and `=word` for an answer, with spaces between
/// its parts. Returns each verdict as its loser, reason and word.
std::string play_script(Referee& referee, std::string_view script) {
  for (const std::string_view part : split(script, " ")) {
    if (part.starts_with('=')) {
      referee.name_word(part.substr(1));
      continue;
    }
    for (const char move : part) referee.play(move == '?' ? Move::challenge() : Move::add(move));
  }
  std::string verdicts;
  for (const Verdict& verdict : referee.verdicts()) {
    verdicts += (verdicts.empty() ? "" : ", ") + describe(verdict);
  }
  return verdicts;
}

std::string verdicts_of(std::string_view script, const Rules& rules = {},
                        const HouseWords& house = {}) {
  const Game game{rules, list_of(table_words), house};
  Referee referee{game, 0};
  return play_script(referee, script);
}

Scoreboard after_losses(const Rules& rules, std::initializer_list<int> losers) {
  Scoreboard scoreboard{rules};
  for (const int loser : losers) scoreboard.lose_round(static_cast<Seat>(loser));
  return scoreboard;
}

std::string places(const Scoreboard& scoreboard, int players) {
  std::string text;
  for (const Seat seat : SeatSet::first(players)) text += std::to_string(scoreboard.place(seat));
  return text;
}

/// Plays a match at random, and holds the referee to the rules as strings and sets spell them.
class Playthrough {
 public:
  Playthrough(const Game& game, WordSet words, std::uint64_t seed)
      : rules_{game.rules()},
        words_{std::move(words)},
        lives_(rules_.players, rules_.lives),
        referee_{game, seed},
        random_{seed} {}

  void check() {
    int rounds = 0;
    while (std::ranges::count(lives_, 0) < rules_.players - 1 &&
           (rules_.rounds == 0 || rounds++ < rules_.rounds)) {
      BOOST_TEST_REQUIRE(!referee_.finished());
      check_round();
    }
    BOOST_TEST_REQUIRE(referee_.finished());
    for (const Seat seat : SeatSet::first(rules_.players)) {
      BOOST_TEST_REQUIRE(referee_.scoreboard().lives(seat) == lives_[index(seat)]);
    }
  }

 private:
  int next_in(int seat) const {
    seat = (seat + 1) % rules_.players;
    return lives_[seat] > 0 ? seat : next_in(seat);
  }

  /// The first word that the sequence is, or else nothing.
  static std::string word_made(const NaiveSolver& game, const std::string& sequence) {
    for (const std::string& word : game.words_for(sequence)) {
      if (word.size() == sequence.size()) return word;
    }
    return "";
  }

  /// Mostly a legal one, and otherwise any rearrangement.
  std::string draw_sequence(const std::set<std::string>& legal) {
    std::string sequence = *std::next(legal.begin(), random_.below(std::ssize(legal)));
    if (random_.chance(0.1)) std::swap(sequence[random_.below(sequence.size())], sequence.back());
    return sequence;
  }

  void check_round() {
    const NaiveSolver game{rules_.variant.name, words_};
    std::string sequence{referee_.round().sequence.view()};
    BOOST_TEST_REQUIRE((sequence.empty() || !game.words_for(sequence).empty()));
    for (int last_mover = -1;; last_mover = std::exchange(mover_, next_in(mover_))) {
      BOOST_TEST_REQUIRE(index(referee_.asked()) == mover_);
      BOOST_TEST_REQUIRE(referee_.round().sequence.view() == sequence);
      if (random_.chance(last_mover < 0 ? 0.02 : 0.3))
        return check_challenge(game, sequence, last_mover);

      const std::set<std::string> legal = game.moves(sequence, random_word(random_, 1).front());
      const std::string typed = draw_sequence(legal);
      const Verdict* verdict = referee_.take(move_reply(Sequence{typed}, referee_.round(), rules_));
      sequence = game.written(typed);
      if (!legal.contains(sequence)) return expect(verdict, mover_, Reason::illegal, "");
      if (rules_.completion == Completion::automatic && game.is_word(sequence)) {
        return expect(verdict, mover_, Reason::completed_word, word_made(game, sequence));
      }
      BOOST_TEST_REQUIRE(verdict == nullptr);
    }
  }

  void check_challenge(const NaiveSolver& game, const std::string& sequence, int challenged) {
    const Verdict* verdict = referee_.play(Move::challenge());
    if (challenged < 0) {
      expect(verdict, mover_, Reason::illegal, "");
    } else if (game.is_word(sequence)) {
      expect(verdict, challenged, Reason::completed_word, word_made(game, sequence));
    } else {
      BOOST_TEST_REQUIRE((verdict == nullptr && index(referee_.asked()) == challenged));
      const std::vector<std::string> good = game.words_for(sequence);
      const std::string word =
          !good.empty() && random_.chance(0.4)
              ? good[random_.below(good.size())]
              : (random_.chance(0.5) ? sequence : "") + random_word(random_, 3);
      const bool holds = std::ranges::count(good, word) > 0;
      expect(referee_.name_word(word), holds ? mover_ : challenged,
             holds ? Reason::failed_challenge : Reason::no_word, word);
    }
  }

  void expect(const Verdict* verdict, int loser, Reason reason, const std::string& word) {
    BOOST_TEST_REQUIRE(verdict != nullptr);
    BOOST_TEST_REQUIRE(
        describe(*verdict) ==
        describe({.loser = static_cast<Seat>(loser), .reason = reason, .word = Sequence{word}}));
    if (rules_.no_repeats && reason != Reason::no_word) words_.erase(word);
    mover_ = --lives_[loser] > 0 ? loser : next_in(loser);
  }

  Rules rules_;
  WordSet words_;
  std::vector<int> lives_;
  Referee referee_;
  Random random_;
  int mover_ = 0;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(rules)

BOOST_AUTO_TEST_CASE(a_challenge_is_judged_by_the_words) {
  BOOST_TEST(verdicts_of("ghost?") == "0 completed_word ghost");
  BOOST_TEST(verdicts_of("gho? =ghoul") == "1 failed_challenge ghoul");
  BOOST_TEST(verdicts_of("ghx? =") == "0 no_word");
  BOOST_TEST(verdicts_of("gho? =ghoti") == "0 no_word ghoti");
  BOOST_TEST(verdicts_of("gho? =catch") == "0 no_word catch");
  BOOST_TEST(verdicts_of("gh? =ghost", {.players = 3}) == "2 failed_challenge ghost");
}

BOOST_AUTO_TEST_CASE(short_entries_do_not_exist) {
  BOOST_TEST(verdicts_of("cat? =catch") == "1 failed_challenge catch");
  BOOST_TEST(verdicts_of("ca? =cat") == "1 no_word cat");
  BOOST_TEST(verdicts_of("cat?", {.min_length = 3}) == "0 completed_word cat");
}

BOOST_AUTO_TEST_CASE(a_finished_word_must_be_called_unless_completion_is_automatic) {
  BOOST_TEST(verdicts_of("pleas? =pleased") == "1 failed_challenge pleased");
  BOOST_TEST(verdicts_of("plea", {.completion = Completion::automatic}) == "1 completed_word plea");
}

BOOST_AUTO_TEST_CASE(an_illegal_answer_loses_the_round) {
  for (const std::string_view script : {"?", "G", "=ghost", "g? h", "g? ?", "g? =Ghost"}) {
    BOOST_TEST(verdicts_of(script) == "0 illegal", script);
  }
  BOOST_TEST(verdicts_of("g? =" + std::string(65, 'g')) == "0 illegal");
}

BOOST_AUTO_TEST_CASE(at_64_letters_only_a_challenge_is_legal) {
  BOOST_TEST(verdicts_of(std::string(65, 'x')) == "0 illegal");
  BOOST_TEST(verdicts_of(std::string(64, 'x') + "? =") == "1 no_word");
}

BOOST_AUTO_TEST_CASE(a_forfeit_falls_on_the_seat_that_was_asked) {
  const Game game{{}, list_of(table_words)};
  Referee referee{game, 0};
  play_script(referee, "g");
  BOOST_TEST(describe(*referee.forfeit(Reason::late)) == "1 late");
  play_script(referee, "g?");
  BOOST_TEST(describe(*referee.forfeit(Reason::disconnected)) == "1 disconnected");
}

BOOST_AUTO_TEST_CASE(house_words_come_on_top_and_a_ban_wins) {
  const HouseWords house{.allowed = {"ghoti", "zzzz"}, .banned = {"ghost", "zzzz"}};
  BOOST_TEST(verdicts_of("ghoti?", {}, house) == "0 completed_word ghoti");
  BOOST_TEST(verdicts_of("ghost? =ghost", {}, house) == "0 no_word ghost");
  BOOST_TEST(verdicts_of("z? =zzzz", {}, house) == "0 no_word zzzz");
}

BOOST_AUTO_TEST_CASE(no_repeats_bans_a_word_that_was_finished_or_named) {
  BOOST_TEST(verdicts_of("ghost? ghost?") == "0 completed_word ghost, 0 completed_word ghost");
  BOOST_TEST(verdicts_of("ghost? g? =ghost g? =ghoul g? =ghoul", {.no_repeats = true}) ==
             "0 completed_word ghost, 0 no_word ghost, 1 failed_challenge ghoul, 1 no_word ghoul");
}

BOOST_AUTO_TEST_CASE(openings_are_uniform_and_pass_through_no_word) {
  const Game game{{.opening = 4}, list_of(table_words)};
  std::map<std::string, int> drawn;
  for (std::uint64_t seed = 0; seed < 900; ++seed) {
    ++drawn[std::string{Referee{game, seed}.round().sequence.view()}];
  }
  BOOST_TEST(drawn.size() == 3U);
  for (const char* opening : {"catc", "ghos", "ghou"}) BOOST_TEST(drawn[opening] > 250);
  BOOST_TEST(verdicts_of("?", {.opening = 2}) == "0 illegal");
}

BOOST_AUTO_TEST_CASE(an_opening_that_is_used_up_is_not_drawn) {
  const Game game{{.opening = 2, .no_repeats = true}, list_of("ghost")};
  Referee referee{game, 0};
  BOOST_TEST(play_script(referee, "ost?") == "0 completed_word ghost");
  BOOST_TEST(referee.round().sequence.empty());
}

BOOST_AUTO_TEST_CASE(rules_that_leave_nothing_to_play_are_refused) {
  const auto refusal = [](const Rules& rules) {
    return refusal_of([&] { const Game game{rules, list_of(table_words)}; });
  };
  BOOST_TEST(contains(refusal({.min_length = 8}), "--min-length"));
  BOOST_TEST(contains(refusal({.opening = 5}), "--opening"));
}

BOOST_AUTO_TEST_CASE(the_loser_opens_or_else_the_next_seat_still_in) {
  const Rules rules{.players = 4, .lives = 2};
  BOOST_TEST(index(after_losses(rules, {3}).next_opener()) == 3);
  BOOST_TEST(index(after_losses(rules, {0, 0, 3, 3}).next_opener()) == 1);
}

BOOST_AUTO_TEST_CASE(places_go_by_elimination_and_then_by_lives) {
  const Scoreboard played_out = after_losses({.players = 3, .lives = 1}, {1, 0});
  BOOST_TEST(played_out.finished());
  BOOST_TEST(places(played_out, 3) == "231");
  const Scoreboard cut_short = after_losses({.players = 4, .lives = 2, .rounds = 3}, {2, 2, 0});
  BOOST_TEST(cut_short.finished());
  BOOST_TEST(places(cut_short, 4) == "3141");
}

BOOST_AUTO_TEST_CASE(a_restarted_referee_keeps_nothing_of_the_last_match) {
  const Game game{{.lives = 2, .no_repeats = true}, list_of("plea zinc")};
  Referee referee{game, 0};
  const std::string first = play_script(referee, "plea? zinc?");
  referee.start(0);
  BOOST_TEST(referee.scoreboard().lives(Seat{1}) == 2);
  BOOST_TEST(play_script(referee, "plea? zinc?") == first);
}

BOOST_AUTO_TEST_CASE(random_playthroughs_keep_to_every_set_of_rules) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random{seed};
    Rules rules = random_rules(random);
    rules.variant = variants[seed % variants.size()];
    WordSet words = random_words(random, 60, 5);
    const HouseWords house{{"daaa", random_word(random, 5)}, {random_word(random, 4)}};
    const Game game{rules, list_from(words), house};
    words.insert(house.allowed.begin(), house.allowed.end());
    words.erase(house.banned.front());
    std::erase_if(words, [&](const auto& word) { return std::ssize(word) < rules.min_length; });
    BOOST_TEST_CONTEXT("seed " << seed) {
      Playthrough{game, words, seed}.check();
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
