#include <array>
#include <cmath>

#include <boost/json/parse.hpp>
#include <boost/test/unit_test.hpp>

#include "common/cli/log.hpp"
#include "common/cli/progress.hpp"
#include "common/text/duration.hpp"
#include "common/text/json_text.hpp"
#include "common/text/table.hpp"
#include "common/text/unicode.hpp"
#include "engine/random.hpp"
#include "tests/support/expect.hpp"

namespace ghost::cli {
namespace {

using namespace std::chrono_literals;
using test::contains, test::refusal_of;

Log log_into(std::string& lines, Level level, LogFormat format) {
  return {"ghost", level, format, [&lines](std::string_view line) { lines += line; }};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(output)

BOOST_AUTO_TEST_CASE(json_has_numbers_as_people_write_them) {
  const boost::json::array numbers{321.536, 0.0, -0.0, 2e4, -0.00005, 1e-30, 7, NAN, HUGE_VAL};
  BOOST_TEST(json_text(numbers) == "[321.536,0,0,20000,-0.00005,1e-30,7,null,null]");
  constexpr std::string_view nested = R"({"a\"\n":[{},[],{"1E0":"2E0 é"}],"b":true,"c":null})";
  BOOST_TEST(json_text(boost::json::parse(nested)) == nested);

  Random random{1};
  for (int trial = 0; trial < 2000; ++trial) {
    const double number = (random.fraction() - 0.5) * std::pow(10, random.below(50) - 25);
    BOOST_REQUIRE_EQUAL(std::stod(json_text(boost::json::value(number))), number);
  }
}

BOOST_AUTO_TEST_CASE(durations_carry_units) {
  BOOST_CHECK(parse_duration("1.5s") == 1500ms);
  BOOST_CHECK(parse_duration("250 µs") == 250us);
  BOOST_CHECK(parse_duration("2MIN") == 2min);
  BOOST_CHECK(parse_duration("0") == 0s);
  for (const char* text : {"", "5", "s", "-1s", "1.2.3s", "1,5s", "1h30m", "nans"}) {
    BOOST_TEST(contains(refusal_of([&] { parse_duration(text); }), "is not a duration"));
  }
  BOOST_TEST(contains(refusal_of([] { parse_duration("99999999999999999999h"); }), "a year"));
}

BOOST_AUTO_TEST_CASE(a_duration_reads_back_as_it_is_written) {
  BOOST_TEST(format_duration(90s) == "90s");
  BOOST_TEST(format_duration(120s) == "2m");
  Random random{3};
  for (const auto unit : std::array<std::chrono::nanoseconds, 4>{1ns, 1us, 1ms, 1s}) {
    for (int trial = 0; trial < 100; ++trial) {
      const auto duration = unit * random.below(100'000);
      BOOST_CHECK(parse_duration(format_duration(duration)) == duration);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_measurement_has_three_figures) {
  BOOST_TEST(format_measured(12'345ns) == "12.3 µs");
  BOOST_TEST(format_measured(123'456us) == "123 ms");
  BOOST_TEST(format_measured(1234ms) == "1.23 s");
}

BOOST_AUTO_TEST_CASE(a_log_keeps_to_its_level_and_to_one_line_a_message) {
  std::string lines;
  const Log log = log_into(lines, Level::info, LogFormat::text);
  log_into(lines, Level::warning, LogFormat::text).info("hidden");
  log.info("{} joined", "a\nb\x1b[2J");
  log.warning("late");
  BOOST_TEST(lines == "ghost: a\\x0ab\\x1b[2J joined\nghost: warning: late\n");
}

BOOST_AUTO_TEST_CASE(a_json_log_is_valid_whatever_the_message) {
  std::string line;
  log_into(line, Level::debug, LogFormat::json).error("{}", "\"é\" caf\xe9 \xc2\x9b");
  const boost::json::value entry = boost::json::parse(line);
  BOOST_CHECK(entry.at("level") == "error");
  BOOST_CHECK(entry.at("program") == "ghost");
  BOOST_CHECK(entry.at("message") == R"("é" caf\xe9 \xc2\x9b)");
  BOOST_TEST(entry.at("time").as_string().ends_with('Z'));
}

BOOST_AUTO_TEST_CASE(only_whole_and_harmless_characters_are_printable) {
  BOOST_TEST(printable("aé€😀") == "aé€😀");
  BOOST_TEST(printable("\xe2\x82") == R"(\xe2\x82)");
  BOOST_TEST(printable("\xc0\x80\xed\xa0\x80") == R"(\xc0\x80\xed\xa0\x80)");
  BOOST_TEST(printable("é\x9b") == R"(é\x9b)");
}

BOOST_AUTO_TEST_CASE(a_table_aligns_characters_and_not_bytes) {
  TextTable table{{"<Bot", "Time"}};
  table.add({"a\tb", "12 µs"});
  table.add({"short"});
  BOOST_TEST(table.render() ==
             "Bot      Time\n"
             "a\\x09b  12 µs\n"
             "short\n");
}

BOOST_AUTO_TEST_CASE(progress_shows_the_share_done_and_the_time_to_go) {
  BOOST_TEST(progress_bar(1000, 4000, "matches", 5s) ==
             "[######                  ] 1,000/4,000 matches, 15 s to go");
  BOOST_TEST(progress_bar(4, 4, "jobs", 5s) == "[########################] 4/4 jobs, 0 s to go");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::cli
