#include "server_sim/tokens/invitations.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "common/text/unicode.hpp"
#include "engine/random.hpp"
#include "tests/support/expect.hpp"

namespace ghost::sim {
namespace {

/// The logins as "name:token|", or the refusal.
std::string logins_in(const std::string& text) try {
  std::string logins;
  for (const auto& [name, token] : read_invitations({"tokens", text})) {
    logins += fmt::format("{}:{}|", name, token);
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
           {"Mary Ann cccc3333\nann=tok\ncasper one", "Mary Ann:cccc3333|ann:tok|casper:one|"},
           {"casper one\nbob b2\ncy c3", "casper:one|bob:b2|cy:c3|"},
           {"ann,aaaa1111\nbob,two", "ann:aaaa1111|bob:two|"},
           {"Name,Token\nBob,Secret\nann,aaaa1111", "Bob:Secret|ann:aaaa1111|"},
           {"ann,one\nbob,two", "ann:one|bob:two|"},
           {"Class 2024 aaaa1111\t\nR2 D2 x9", "Class 2024:aaaa1111|R2 D2:x9|"},
           {R"("Mary Ann" "a1")", "Mary Ann:a1|"},
           {"ann\t\ta1", "ann:a1|"},
           {R"("The ""Boo""",bbbb2222)", R"(The "Boo":bbbb2222|)"},
           {"Bot,Password\ncasper,aaaa1111", "casper:aaaa1111|"},
           {"sep=;\n\"# a; b\";\nTeam name;API key\nann;a1", "ann:a1|"},
           {"Name;Token\nLee, Ann;a1\nbob b2", "Lee, Ann:a1|bob:b2|"},
           {"Token,Name\na1,ann", "ann:a1|"},
           {"Name,Token\nSpieler,Kennwort\nann,a1", "Spieler:Kennwort|ann:a1|"},
           {"Name;Bot;Token;Paid\nLee, Ann;boo;a1;\n;;;\n;cy;c3;yes", "boo:a1|cy:c3|"}}) {
    BOOST_TEST(logins_in(text) == logins);
  }
}

BOOST_AUTO_TEST_CASE(a_line_in_doubt_is_refused_by_its_number_and_never_quoted) {
  struct Case {
    std::string text;
    int line;
    std::string advice;
  };
  for (const auto& [text, line, advice] :
       std::vector<Case>{{"Spring tournament,\ncasper,aaaa1111", 1, "put '#' before a title"},
                         {"bob b2\ncasper one paid", 2, "could be the token"},
                         {"casper,aaaa1111\nMary Ann,", 2, "fill in the missing one"},
                         {"casper\taaaa1111\nMary Ann2\t", 2, "fill in the missing one"},
                         {"casper,aaaa1111\nMary Ann,,paid", 2, "fill in the missing one"},
                         {"bob,b2\n,aaaa1111,paid", 2, "fill in the missing one"},
                         {"Bot,Token,Paid\ncasper,,yes", 2, "fill in the missing one"},
                         {"Bot,Token,Paid\nMary,Ann,aaaa1111,yes", 2, "more cells than headings"},
                         {"casper aaaa1111 paid", 1, "remove what follows the token"},
                         {"casper aaaa1111 2025-01-31", 1, "remove what follows the token"},
                         {"casper,aaaa1111,paid", 1, "under headings"},
                         {"\nSpieler;Kennwort\ncasper;aaaa1111", 2, "put '#' before it"},
                         {"Equipo,Clave\ncasper,one", 1, "put '#' before it"},
                         {"Nom;Mot de passe\ncasper;aaaa1111", 1, "put '#' before it"},
                         {"Spring tournament\ncasper aaaa1111", 1, "put '#' before it"},
                         {"Spring Cup 2025\ncasper aaaa1111", 1, "put '#' before it"},
                         {"spring tournament\ncasper,one", 1, "put '#' before it"},
                         {"Name,Token\nMary Ann", 2, "fill in the missing one"},
                         {"casper aaaa1111\nMary Ann", 2, "no token like"},
                         {"casper,aaaa1111\nTotal,1", 2, "no token like"},
                         {"casper,aaaa1111\nMary,#N/A", 2, "no token like"},
                         {"casper,aaaa1111\nSaved,2025-01-31", 2, "no token like"},
                         {"Column1,Column2\ncasper,aaaa1111", 1, "no token like"},
                         {"casper,aaaa1111\nBot,Password", 2, "not on top"},
                         {"Name,Team,Token\nMary,casper,aaaa1111", 1, "several columns"},
                         {"\"casper,aaaa1111", 1, "not closed"},
                         {"\u3164,aaaa1111", 1, "something visible"},
                         {"Ren\u00e9,a1\nRene\u0301,aaaa1111", 2, "looks the same"},
                         {"casper,a1\ncas\u200dper,a1", 2, "looks the same"}}) {
    const std::string refusal = logins_in(text);
    BOOST_TEST(test::contains(refusal, fmt::format("tokens:{}: ", line)));
    BOOST_TEST(test::contains(refusal, advice));
    for (const char* part : {"aaaa", "casper", "Mary"}) BOOST_TEST(!test::contains(refusal, part));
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
      const std::string token = "t" + random_text("a1\",;=");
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
