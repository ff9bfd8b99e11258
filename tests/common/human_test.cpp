#include "common/cli/human.hpp"

#include <deque>

#include <boost/test/unit_test.hpp>

#include "engine/match/participant.hpp"
#include "engine/text/strings.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

/// A person whose lines are either already waiting, or typed when the program waits for one.
struct Person {
  std::optional<std::string> listen(std::chrono::microseconds time) {
    std::deque<std::string>& lines = waiting.empty() && time.count() > 0 ? will_type : waiting;
    if (lines.empty()) return std::nullopt;
    std::string line = lines.front();
    lines.pop_front();
    return line;
  }

  /// Each turn is in a match of its own. For a person who is away, `minimax` plays 'g'.
  char letter_played() const {
    const std::array<std::string_view, 2> names{"a", "b"};
    Participant seat{*strategy, {rules, dictionary, {}, names, Seat{0}, 0}};
    return std::get<Move>(seat.reply_to({.seats = SeatSet::first(2)}, std::chrono::hours{1}))
        .letter();
  }

  std::deque<std::string> waiting;
  std::deque<std::string> will_type;
  std::string screen;
  Rules rules;
  Dictionary dictionary{WordList{split("ghost", " ")}, 4};
  std::unique_ptr<Strategy> strategy =
      cli::make_human({[this](std::string_view text) { screen += text; },
                       [this](auto time) { return listen(time); }});
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(a_person, Person)

BOOST_AUTO_TEST_CASE(may_type_ahead) {
  waiting = {"x", "y"};
  BOOST_TEST(letter_played() == 'x');
  BOOST_TEST(letter_played() == 'y');
}

BOOST_AUTO_TEST_CASE(lines_typed_after_the_time_ran_out_are_not_played) {
  BOOST_TEST(letter_played() == 'g');
  waiting = {"x", "y"};
  will_type = {"z"};
  BOOST_TEST(letter_played() == 'z');
  BOOST_TEST(contains(screen, "is not played"));
}

BOOST_AUTO_TEST_CASE(a_late_line_is_not_played_even_if_the_next_turn_has_begun) {
  BOOST_TEST(letter_played() == 'g');
  will_type = {"x", "z", "y"};
  BOOST_TEST(letter_played() == 'z');
  BOOST_TEST(letter_played() == 'y');
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
