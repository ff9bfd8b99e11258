#include "common/cli/options.hpp"

#include <cstdlib>

#include <boost/test/unit_test.hpp>
#include <fmt/ranges.h>

#include "common/cli/program.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"

namespace ghost::cli {
namespace {

using namespace std::chrono_literals;
using test::contains, test::refusal_of;
using Arguments = std::vector<std::string>;

constexpr const char* name_variable = "GHOST_OPTIONS_TEST_NAME";

/// A command's worth of options, one of each kind.
struct Parsed {
  explicit Parsed(const Arguments& arguments) {
    options.positional("FILE", file, "");
    options.text("name", "NAME", name, "").environment = name_variable;
    options.texts("bot", "SPEC", bots, "");
    options.number("lives", lives, 1, 9, "");
    options.duration("move-time", move_time, "", 1ms);
    options.flag("once", once, "");
    common.declare(options);
    options.parse(arguments);
  }

  Options options;
  CommonOptions common;
  std::string file;
  std::string name = "default";
  std::vector<std::string> bots;
  int lives = 5;
  std::chrono::nanoseconds move_time = 1s;
  bool once = false;
};

Parsed with_config(std::string_view content, Arguments arguments = {}) {
  const test::TempFolder folder;
  arguments.push_back("--config=" + folder.write("club.ini", content));
  return Parsed{arguments};
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs
struct NameInEnvironment {
  explicit NameInEnvironment(const char* value) { setenv(name_variable, value, 1); }
  ~NameInEnvironment() { unsetenv(name_variable); }
};
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace

BOOST_AUTO_TEST_SUITE(options)

BOOST_AUTO_TEST_CASE(flags_set_values_and_leave_the_other_defaults) {
  const Parsed parsed{
      {"in.txt", "--bot", "a", "b", "--lives=2", "--bot", "c", "--once", "--log-level", "DEBUG"}};
  BOOST_TEST(parsed.file == "in.txt");
  BOOST_TEST(parsed.bots == (Arguments{"a", "b", "c"}));
  BOOST_TEST(parsed.lives == 2);
  BOOST_TEST(parsed.once);
  BOOST_CHECK(parsed.common.log_level == Level::debug);
  BOOST_CHECK(parsed.move_time == 1s);
  BOOST_TEST(parsed.options.given("lives"));
  BOOST_TEST(!parsed.options.given("move-time"));
}

BOOST_AUTO_TEST_CASE(a_bad_flag_is_refused_with_its_cause) {
  for (const auto& [arguments, message] : std::vector<std::pair<Arguments, const char*>>{
           {{"--live", "2"}, "'--live'"},
           {{"--lives"}, "is missing"},
           {{"--lives", "10"}, "--lives: '10' is not a whole number from 1 to 9"},
           {{"--lives", "2x"}, "is not a whole number"},
           {{"--lives", "2", "--lives", "3"}, "--lives: is given twice"},
           {{"--move-time", "5"}, "give a unit"},
           {{"--move-time", "5us"}, "must be at least 1ms"},
           {{"--log-format", "xml"}, "'xml' is not one of text, json"},
           {{"one", "two"}, "too many"},
           {{"--config", "/no/such.ini"}, "/no/such.ini: cannot be read"}}) {
    BOOST_TEST(contains(refusal_of([given = arguments] { return Parsed{given}; }), message));
  }
}

BOOST_AUTO_TEST_CASE(a_flag_beats_the_environment_which_beats_the_config) {
  BOOST_TEST(with_config("").name == "default");
  BOOST_TEST(with_config("name = config").name == "config");
  const NameInEnvironment variable{"environment"};
  BOOST_TEST(with_config("name = config").name == "environment");
  BOOST_TEST(with_config("name = config", {"--name", "flag"}).name == "flag");
}

BOOST_AUTO_TEST_CASE(an_empty_variable_is_not_set) {
  const NameInEnvironment variable{""};
  BOOST_TEST(with_config("name = config").name == "config");
}

BOOST_AUTO_TEST_CASE(a_list_comes_whole_from_one_source) {
  BOOST_TEST(with_config("bot = a\nbot = b\n").bots == (Arguments{"a", "b"}));
  BOOST_TEST(with_config("bot = a\nbot = b\n", {"--bot", "c"}).bots == Arguments{"c"});
}

BOOST_AUTO_TEST_CASE(a_qualifier_stays_with_its_own_subject) {
  const auto read = [](std::string_view content, Arguments arguments) {
    const test::TempFolder folder;
    arguments.push_back("--config=" + folder.write("club.ini", content));
    Arguments seen;
    std::string config;
    Options options;
    options.text("config", "FILE", config, "");
    for (const char* name : {"bot", "line-bot"}) options.texts(name, "X", seen, "");
    options.texts("as", "X", seen, "").qualifies = {"bot", "line-bot"};
    options.parse(arguments);
    return fmt::format("{}", fmt::join(seen, " "));
  };
  BOOST_TEST(read("bot = a\nas = A\n", {"--bot", "b"}) == "b");
  BOOST_TEST(read("line-bot = a\nas = A\n", {"--bot", "b", "--as", "B"}) == "b B a A");
  BOOST_TEST(contains(refusal_of([&] { read("as = A\n", {"--bot", "b"}); }), "must follow"));
}

BOOST_AUTO_TEST_CASE(configs_read_the_same_however_they_were_saved) {
  for (const char* content : {
           "name = Old Bot\nmove-time = 20ms\nonce = true\n",
           "\xef\xbb\xbfname=Old Bot\r\n\r\nmove-time=20ms\r\nonce=1",
           "# club\n; night\n  NAME\t= Old Bot  \nMove-Time = 20 MS # quick\nonce = Yes\n",
           "name = \"Old Bot\"\nmove_time = '20ms' ; quick\nonce = on\n",
       }) {
    BOOST_TEST_INFO_SCOPE(content);
    const Parsed parsed = with_config(content);
    BOOST_TEST(parsed.name == "Old Bot");
    BOOST_CHECK(parsed.move_time == 20ms);
    BOOST_TEST(parsed.once);
  }
}

BOOST_AUTO_TEST_CASE(quotes_keep_a_value_whole) {
  BOOST_TEST(with_config("name = \" a # b ; c\" # note").name == " a # b ; c");
  BOOST_TEST(with_config("name = 'my bot' --depth '3'").name == "'my bot' --depth '3'");
  BOOST_TEST(with_config("name = cd bot; ./run").name == "cd bot; ./run");
}

BOOST_AUTO_TEST_CASE(a_bad_config_is_refused_at_its_line) {
  for (const auto& [content, message] : std::vector<std::pair<const char*, const char*>>{
           {"\nlives 3", "club.ini:2: expected 'name = value'"},
           {"lifes = 3", "club.ini:1: 'lifes' is not a setting"},
           {"config = other.ini", "club.ini:1: 'config' is not a setting"},
           {"[game]\nlives = 3", "club.ini:1: sections are not used"},
           {"lives = 3\nlives = 4", "club.ini:2: lives: is given twice"},
           {"lives =", "club.ini:1: lives: '' is not a whole number"},
           {"once = maybe", "club.ini:1: once: 'maybe' is neither true nor false"},
           {"name = a ; note", "club.ini:1: ';' starts no comment"},
           {"name = C#", "club.ini:1: '#' starts a comment"}}) {
    BOOST_TEST(contains(refusal_of([text = content] { with_config(text); }), message));
  }
}

BOOST_AUTO_TEST_CASE(a_broken_line_is_not_repeated_as_it_may_hold_a_token) {
  for (const char* content : {"name s3cret", "name = s3cret#1", "name: s3cret==", "s3cret=="}) {
    const std::string message = refusal_of([&] { with_config(content); });
    BOOST_TEST(contains(message, "club.ini:1:"));
    BOOST_TEST(!contains(message, "s3cret"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::cli
