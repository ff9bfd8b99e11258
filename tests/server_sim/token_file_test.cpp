#include "server_sim/tokens/token_file.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "common/text/unicode.hpp"
#include "engine/random.hpp"
#include "tests/support/expect.hpp"

namespace ghost::sim {
namespace {

/// The logins as "name:token|", or the refusal. In both, ~ stands for enough to make a token long.
std::string logins_in(const std::string& text) try {
  const std::string padding(min_token_length - 1, '~');
  std::string logins;
  for (const auto& [name, token] :
       read_token_file({"tokens", boost::replace_all_copy(text, "~", padding)}).logins) {
    logins += fmt::format("{}:{}|", name, boost::replace_all_copy(token, padding, "~"));
  }
  return logins;
} catch (const InputError& error) {
  return error.what();
}

std::string as_saved(std::string_view cell, char separator, bool always_quotes) {
  if (!always_quotes && cell.find_first_of(std::string{'"', separator}) == std::string_view::npos) {
    return std::string{cell};
  }
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

BOOST_AUTO_TEST_SUITE(token_files)

BOOST_AUTO_TEST_CASE(typed_lines_and_cells_are_read) {
  for (const auto& [text, logins] : std::vector<std::pair<std::string, std::string>>{
           {"Mary Ann ~c\nann=~a\nR2 D2 ~==", "Mary Ann:~c|ann:~a|R2 D2:~==|"},
           {"\xef\xbb\xbf# bots\r\n\r\n ann\t ~a \r\nBob Two = ~b", "ann:~a|Bob Two:~b|"},
           {"Name,Token\n\"ann\",\"~a\"\n,\nBob;~b;\nann,~a\n", "ann:~a|Bob:~b|"},
           {"Club tokens\nname\tpassword\nann\u00a0~a\nBob Two\t~b\n", "ann:~a|Bob Two:~b|"},
           {R"("Mary Ann" "~a")", "Mary Ann:~a|"},
           {"ann\t\t~a", "ann:~a|"},
           {R"("The ""Boo""",~b)", R"(The "Boo":~b|)"},
           {"sep=;\n\"# a; b\";\nTeam name;API key\nann;~a", "ann:~a|"},
           {"Name;Token\nLee, Ann;~a\nbob ~b", "Lee, Ann:~a|bob:~b|"},
           {"Token,Name\n~a,ann", "ann:~a|"},
           {"Name;Bot;Token;Paid\nLee, Ann;boo;~a;\n;;;\n;cy;~c;yes", "boo:~a|cy:~c|"}}) {
    BOOST_TEST(logins_in(text) == logins);
  }
}

BOOST_AUTO_TEST_CASE(lines_above_the_first_login_are_a_title) {
  for (const std::string title : {"Spring Cup 2025-26", "Bot,Token1", "Spieler;Kennwort",
                                  "Spring tournament,", "bob 123456789012345"}) {
    const TokenFile file = read_token_file({"tokens", title + "\nann 1234567890123456\n"});
    BOOST_TEST((file.logins == std::vector<Login>{{"ann", "1234567890123456"}}), title);
    BOOST_TEST(file.title_lines == std::vector<std::size_t>{1});
  }
}

BOOST_AUTO_TEST_CASE(a_bad_line_is_refused_by_its_number_and_never_quoted) {
  for (const auto& [line, advice] : std::vector<std::pair<std::string, std::string>>{
           {"Mary Ann", "has no token"},
           {"Mary,", "has no token"},
           {"Mary,#N/A", "has no token"},
           {"Mary 123456789012345", "has no token"},
           {"Mary ~m paid", "has no token"},
           {"Bot,Password", "has no token"},
           {"Mary,~m,paid", "more than a name and a token"},
           {",~m", "the name is not"},
           {"\"Mary,~m", "not closed"},
           {"\u3164,~m", "something visible"},
           {"Rene\u0301,~m", "looks the same"},
           {"Ren\u00e9,~m", "another token"}}) {
    const std::string refusal = logins_in("Ren\u00e9,~r\n" + line);
    BOOST_TEST(test::contains(refusal, "tokens:2: "));
    BOOST_TEST(test::contains(refusal, advice));
    for (const char* part : {"~", "Mary"}) BOOST_TEST(!test::contains(refusal, part));
  }
  BOOST_TEST(test::contains(logins_in("Bot,Token\nMary,Ann,~m"), "more cells than headings"));
  BOOST_TEST(test::contains(logins_in("Name,Team,Token\nMary,boo,~m"), "several columns"));
}

BOOST_AUTO_TEST_CASE(a_file_can_take_any_further_login) {
  for (const std::string text : {"", "ann 1234567890123456\n", "Token;Paid;Bot\n"}) {
    const TokenFile file = read_token_file({"tokens", text});
    for (const char* name : {"bob", "Lee, Ann", "#1", "a=b", "the \"Boo\""}) {
      const Login login{name, "abcdefghijklmnop"};
      BOOST_TEST((read_token_file({"tokens", text + file.line_for(login)}).logins.back() == login));
    }
  }
}

BOOST_AUTO_TEST_CASE(any_sheet_with_headings_is_read_back) {
  Random random{1};
  for (int sheet = 0; sheet < 300; ++sheet) {
    const char separator = ",;\t"[random.below(3)];
    const bool always_quotes = random.chance(0.3);
    std::vector order{0, 1, 2};
    random.shuffle(order);
    std::string text = random.chance(0.5) ? "\xef\xbb\xbf" : "";
    const auto add_row = [&](const std::array<std::string, 3>& cells) {
      for (const int column : order) {
        text += as_saved(cells[column], separator, always_quotes);
        text += column == order.back() ? "\r\n" : std::string{separator};
      }
    };
    const auto random_text = [&](std::string_view characters) {
      std::string made;
      for (int left = random.below(6); left > 0; --left) {
        made += characters[random.below(characters.size())];
      }
      return made;
    };
    add_row({"Bot", "Token", "Notes"});
    std::string logins;
    for (int bot = 0; bot < 4; ++bot) {
      const std::string name = fmt::format("b{}{}", random_text("a \",;="), bot);
      const std::string token = "~t" + random_text("a1\",;=");
      add_row({name, token, random_text("a \",;")});
      logins += fmt::format("{}:{}|", name, token);
    }
    BOOST_TEST(logins_in(text) == logins);
  }
}

BOOST_AUTO_TEST_CASE(texts_that_look_alike_have_one_visible_form) {
  BOOST_TEST(visible_form("Rene\u0301") == "Ren\u00e9");
  BOOST_TEST(visible_form("\uff42o\u00ado\u200d") == "boo");
  BOOST_TEST(visible_form(" Mary\u00a0\u2003Ann\u2800") == "Mary Ann");
  BOOST_TEST(visible_form("Boo") == "Boo");
  for (const char* blank : {"", "\u3164", "\u2800\u2060", "\xff"}) {
    BOOST_TEST(visible_form(blank).empty());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
