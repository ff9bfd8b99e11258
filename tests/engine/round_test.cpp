#include "engine/rules/round.hpp"

#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "engine/random.hpp"

namespace ghost::test {

BOOST_AUTO_TEST_CASE(a_round_keeps_its_history_wherever_letters_were_put) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random{seed};
    const std::string opening(random.below(4), 'o');
    Round round = Round::start(Scoreboard{{.players = 3}}, opening);
    std::vector<std::string> history{opening};
    while (round.can_add_letter() && random.chance(0.97)) {
      std::string next = history.back();
      const int letters_after = random.below(round.sequence.size() + 1);
      const char letter = random.pick(Alphabet{}.letters());
      next.insert(next.size() - letters_after, 1, letter);
      history.push_back(next);
      round.play(Move::insert(letter, letters_after));
    }
    round.play(Move::challenge());

    BOOST_TEST(round.sequence.view() == history.back());
    BOOST_TEST(round.opening_length() == std::ssize(opening));
    std::vector<std::string> replayed;
    round.replay([&](const Round& before, Move /*move*/) {
      BOOST_TEST(index(before.to_move()) == std::ssize(replayed) % 3);
      replayed.emplace_back(before.sequence.view());
    });
    BOOST_TEST(replayed == history);
  }
}

BOOST_AUTO_TEST_CASE(ghost_allows_letters_only_at_the_end) {
  const Round round = Round::start(Scoreboard{Rules{}}, "era");
  BOOST_TEST(round.allows(Move::add('s'), Rules{}));
  BOOST_TEST(!round.allows(Move::insert('b', 3), Rules{}));
}

}  // namespace ghost::test
