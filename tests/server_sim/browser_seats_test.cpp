#include "server_sim/web/browser_seats.hpp"

#include <boost/json/parse.hpp>
#include <boost/test/unit_test.hpp>

#include "engine/random.hpp"
#include "tests/support/by_hand.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;
using sim::BrowserSeats;

/// Ann's seat, and one for visitors.
struct OfferedSeats {
  OfferedSeats() { seats.on_start(std::array<net::Link*, 2>{&anns_bot, &visitors_bot}); }

  bool is_seated(RecordingLink& page) {
    seats.on_bytes(page, "ping", now);
    return page.tape.find("seat {") != std::string::npos;
  }
  RecordingLink& open(const std::string& secret) {
    BOOST_REQUIRE(admits(secret));
    seats.on_open(pages.emplace_back(), "/seats/" + secret, now);
    return pages.back();
  }
  bool admits(const std::string& secret) const { return seats.admits("/seats/" + secret, now); }
  static std::string secret_of(const RecordingLink& page) {
    const std::size_t start = page.tape.find("seat {") + 5;
    const std::string greeting = page.tape.substr(start, page.tape.find('\n', start) - start);
    return std::string{boost::json::parse(greeting).at("secret").as_string()};
  }

  net::Time now = start_time;
  RecordingLink anns_bot;
  RecordingLink visitors_bot;
  std::list<RecordingLink> pages;
  BrowserSeats seats{{.seats = {{"ann", "hush"}, {"visitor", ""}}}};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(browser_seats, OfferedSeats)

BOOST_AUTO_TEST_CASE(a_seat_needs_its_whole_secret) {
  for (const char* wrong : {"", "hus", "hush/", "HUSH", "ann"}) BOOST_TEST(!admits(wrong));
  BOOST_TEST(!seats.admits("/other/hush", now));
  open("free");
  now += 24h;
  open("free");
  BOOST_TEST(anns_bot.tape.empty());
  BOOST_TEST(admits("hush"));
}

BOOST_AUTO_TEST_CASE(a_second_page_takes_the_seat_from_the_first) {
  const RecordingLink& first = open("hush");
  RecordingLink& second = open("hush");
  BOOST_TEST((first.closed && first.tape.ends_with("\nreplaced\n")));
  seats.on_bytes(second, "answer 1 a", now);
  seats.on_bytes(second, "ping", now);
  BOOST_TEST(anns_bot.tape == "sync\nsync\nanswer 1 a\n");
  seats.on_close(anns_bot, now);
  BOOST_TEST((second.closed && second.tape.ends_with("\npong\nend\n")));
  BOOST_TEST(!admits("hush"));
}

BOOST_AUTO_TEST_CASE(a_page_gets_only_whole_lines_however_they_are_cut) {
  const std::string lines = "table {}\nmove żó match=1\n\nend\n";
  RecordingLink& page = open("hush");
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    page.tape.clear();
    Random random{seed};
    for (std::string_view rest = lines; !rest.empty();) {
      const std::string_view piece = rest.substr(0, 1 + random.below(12));
      seats.on_bytes(anns_bot, piece, now);
      rest.remove_prefix(piece.size());
      BOOST_TEST((page.tape.empty() || page.tape.ends_with('\n')));
    }
    BOOST_TEST(page.tape == lines);
  }
}

BOOST_AUTO_TEST_CASE(a_page_that_floods_or_does_not_read_is_cut_off) {
  RecordingLink& two_lines = open("hush");
  seats.on_bytes(two_lines, "sync\nsync", now);
  BOOST_TEST(two_lines.closed);

  RecordingLink& not_reading = open("hush");
  not_reading.backlog = BrowserSeats::max_unsent_bytes + 1;
  seats.on_bytes(anns_bot, "table {}\n", now);
  BOOST_TEST(not_reading.closed);

  RecordingLink& flooding = open("hush");
  now += 1s;
  for (int sent = 0; sent <= BrowserSeats::max_messages; ++sent) {
    BOOST_REQUIRE(!flooding.closed);
    seats.on_bytes(flooding, "sync", now);
  }
  BOOST_TEST(flooding.closed);
}

BOOST_AUTO_TEST_CASE(a_visitor_keeps_the_seat_until_another_needs_it) {
  RecordingLink& first = open("free");
  const std::string secret = secret_of(first);
  seats.on_close(first, now);
  now += BrowserSeats::kept_when_closed - 1s;
  RecordingLink& next = open("free");
  BOOST_TEST(!is_seated(next));

  RecordingLink& back = open(secret);
  now += BrowserSeats::kept_when_unused - 1s;
  seats.on_bytes(back, "ping", now);
  BOOST_TEST(!is_seated(next));
  now += 1s;
  BOOST_TEST((is_seated(next) && secret_of(next) != secret));
  BOOST_TEST((back.closed && back.tape.ends_with("\nexpired\n")));
  BOOST_TEST(!admits(secret));
  BOOST_TEST(visitors_bot.tape == "reset\nsync\nreset\n");
}

BOOST_AUTO_TEST_CASE(visitors_get_a_seat_in_the_order_in_which_they_came) {
  RecordingLink& playing = open("free");
  RecordingLink& leaving = open("free");
  RecordingLink& early = open("free");
  RecordingLink& late = open("free");
  BOOST_TEST(late.tape == "queue 3\n");
  seats.on_close(leaving, now);
  seats.on_close(playing, now);
  now += BrowserSeats::kept_when_closed;
  BOOST_TEST((!is_seated(late) && late.tape.ends_with("queue 1\n")));
  BOOST_TEST(is_seated(early));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
