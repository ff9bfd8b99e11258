// `report --bot` and `check --replay`, on tournaments that real processes played.
#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

/// The released example bot, changed to spell out the first word that fits. QUIRK runs before each
/// reply, and may change `reply`.
constexpr std::string_view speller_source = R"(
import os, sys, time
sys.dont_write_bytecode = True
sys.path[:0] = sys.argv[1:]
import bot
pb = bot.pb

def choose(self, request):
    sequence = request.sequence
    word = self.first_word(sequence)
    reply = pb.Reply(id=request.id, action=pb.Reply.ACTION_LETTER, text=word[len(sequence):][:1] or "e")
    if request.kind == pb.Request.KIND_WORD:
        reply = pb.Reply(id=request.id, action=pb.Reply.ACTION_WORD, text=word)
    elif request.played_by and word in ("", sequence):
        reply = pb.Reply(id=request.id, action=pb.Reply.ACTION_CHALLENGE)
    QUIRK
    return reply

def answer(self, message, inner=bot.Session.answer):
    if "TRACE" in os.environ:
        with open(os.environ["TRACE"], "a") as trace:
            kind = message.WhichOneof("body")
            print(kind if kind in ("request", "welcome") else message, file=trace)
    return inner(self, message)

bot.Player.choose = choose
bot.Session.answer = answer
bot.main()
)";

struct StoredSpellers {
  std::string speller(std::string_view name, std::string_view quirk = "pass") {
    std::string source{speller_source};
    source.replace(source.find("QUIRK"), 5, quirk);
    // The example's first line names the Python that has protobuf.
    const std::string example = read_file(example_bot());
    return "GHOST_NAME=" + std::string{name} + ' ' + example.substr(2, example.find('\n') - 2) +
           ' ' + folder.write("speller" + std::to_string(++scripts) + ".py", source) + ' ' +
           source_file("tests/compatibility/release-1.0").string() + ' ' +
           program_file("../example").string();
  }
  void play(const std::string& options, Words bots = {}) const {
    bots.insert(bots.end(), {"--db", database, "--words", words});
    json_of(run(command("ghost-sim run --json --seed 5 --move-time 1m " + options, bots)));
  }
  /// Each round spells GHOST, so the first seat loses both. Returns the name of the bot there.
  std::string play_two_rounds(std::string_view quirk = "pass") {
    play("--matches 2 --lives 2",
         {"--bot-command", speller("ann", quirk), "--bot-command", speller("bob", quirk)});
    return std::string{json_of(report("--match 0 --json")).at_pointer("/seats/0/name").as_string()};
  }
  ProgramResult report(const std::string& options) const {
    return run(command("ghost-sim report " + options, {database}));
  }
  ProgramResult replay(const std::string& options, Words more = {}) const {
    more.insert(more.end(), {"--replay", database});
    return run(command("ghost-sim check " + options, more));
  }
  static std::string results_of(const boost::json::value& json) {
    std::string results;
    for (const auto& position : json.at("positions").as_array()) {
      results.append(position.at("result").as_string()).append(" ");
    }
    return results;
  }

  TempFolder folder;
  std::string database = folder.path("club.db");
  // The only safe opening is H, and after G the only safe move is H.
  std::string words = folder.write("words.txt", "ghost\nghoul\ngoat\ngong\nhost\nhostel\nhotel\n");
  int scripts = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(why_lost, StoredSpellers)

BOOST_AUTO_TEST_CASE(the_report_names_the_losing_move) {
  const std::string loser = play_two_rounds();
  const auto json = json_of(report("--json --bot " + loser));
  BOOST_TEST(json.at("lost_matches") == boost::json::parse("[0]"));
  BOOST_TEST(json.at_pointer("/lost_match_details/0/first_blunder") ==
             boost::json::parse(R"({"round": 0, "request": "move", "sequence": "", "move": "g",
                                    "safe_moves": ["h"]})"));
  BOOST_TEST(contains(report("--bot " + loser).out, "1  move at the start  G          H\n"));
  BOOST_TEST(contains(report("--bot eve").err, "there are 'ann', 'bob'"));
  for (const std::string other : {"--csv rounds", "--all-matches", "--match 0", "--html x.html"}) {
    BOOST_TEST(report("--bot ann " + other).status == 2);
  }
}

BOOST_AUTO_TEST_CASE(a_released_file_is_read_unchanged_and_says_what_it_lacks) {
  const std::string before =
      read_file(source_file("tests/compatibility/release-1.0/finished.sqlite"));
  folder.write("club.db", before);
  const auto json = json_of(report("--json --bot sleepy"));
  BOOST_TEST(json.at("forfeits") == 18);
  BOOST_TEST(json.at_pointer("/forfeited_rounds/0") ==
             boost::json::parse(R"({"match": 3, "round": 0, "reason": "late", "request": "move",
                                    "sequence": "ca", "sent": null, "too_old": true})"));
  BOOST_TEST(contains(report("--bot sleepy").out, "the file is too old"));
  const auto again = json_of(replay("--json --match 3 --move-time 1m --bot minimax,name=sleepy"));
  BOOST_TEST(again.at_pointer("/positions/0/recorded_forfeit") == "late");
  BOOST_TEST(results_of(again) == "differs differs ");
  BOOST_TEST((read_file(database) == before));
}

BOOST_AUTO_TEST_CASE(the_seat_follows_the_name_unless_one_is_given) {
  const std::string loser = play_two_rounds();
  const auto results = [&](const std::string& name, const std::string& options) {
    return results_of(
        json_of(replay("--json --match 0 " + options, {"--bot-command", speller(name)})));
  };
  const std::string first = "unsafe same same unsafe same same ";
  const std::string second = "same same same same same same ";
  BOOST_TEST(results(loser, "") == first);
  BOOST_TEST(results(loser, "--seat 1") == second);
  BOOST_TEST(results("eve", "") == first + second);
  const ProgramResult text = replay("--match 0 --seat 0 --bot minimax");
  BOOST_TEST(text.status == 0);
  BOOST_TEST(contains(text.out, "2  move at the start  G         H    differs\n"));
  BOOST_TEST(contains(replay("--match 0 --seat 2 --bot random").err, "seats 0 to 1"));
  BOOST_TEST(contains(replay("--match 2 --bot random").err, "has no finished match 2"));
  BOOST_TEST(contains(replay("--bot random").err, "needs --match"));
  BOOST_TEST(run(command("ghost-sim check --bot random --match 0")).status == 2);
}

BOOST_AUTO_TEST_CASE(a_bot_is_told_all_that_it_was_told_in_the_tournament) {
  const auto traced = [&](const std::string& file) {
    return "TRACE=" + folder.path(file) + ' ' + speller("ann");
  };
  play(
      "--matches 1 --players 3 --lives 2 --opening 1 --no-repeats --allow gnat --ban gong --bot "
      "random --bot minimax",
      {"--bot-command", traced("played")});
  const auto json = json_of(replay("--json --match 0", {"--bot-command", traced("replayed")}));
  BOOST_TEST(json.at_pointer("/counts/differs") == 0);
  const std::string replayed = read_file(folder.path("replayed"));
  BOOST_TEST(contains(replayed, "round_end"));
  BOOST_TEST(
      contains(read_file(folder.path("played")), replayed.substr(0, replayed.rfind("request"))));
}

BOOST_AUTO_TEST_CASE(a_seeded_bot_repeats_itself_with_private_words) {
  play(
      "--matches 3 --players 3 --opening 1 --no-repeats --dictionary private --bot "
      "random,knows=0.8 --bot minimax --bot casual");
  const auto json = json_of(replay("--json --match 1 --bot random,knows=0.8"));
  BOOST_TEST(json.at("positions").as_array().size() > 3U);
  for (const auto& position : json.at("positions").as_array()) {
    BOOST_TEST(position.at("answer") == position.at("recorded"));
  }
  const auto refused = json_of(replay("--json --match 1", {"--bot-command", speller("ann")}), 3);
  BOOST_TEST(contains(refused.at("stopped").as_string(), "FEATURE_PRIVATE_DICTIONARY"));
}

BOOST_AUTO_TEST_CASE(a_failing_bot_is_asked_the_other_positions) {
  play_two_rounds();
  const auto with_quirk = [&](std::string_view quirk, const std::string& options = "") {
    return json_of(
        replay("--json --match 0 --seat 1 " + options, {"--bot-command", speller("eve", quirk)}),
        3);
  };
  const auto nonsense = with_quirk("if sequence == 'g': reply.action, reply.text = 0, 'hm\\x1b'");
  BOOST_TEST(results_of(nonsense) == "illegal same same illegal same same ");
  BOOST_TEST(contains(nonsense.at_pointer("/positions/0/detail").as_string(),
                      "it printed 'hm\\x1b'; legal is one letter, the whole new sequence, or '!'"));
  const auto crashes = with_quirk("if sequence == 'gho': os._exit(7)");
  BOOST_TEST(results_of(crashes) == "same missing same same missing same ");
  const auto always = with_quirk("os._exit(7)");
  BOOST_TEST(always.at_pointer("/counts/missing") == 5);
  BOOST_TEST(always.at_pointer("/counts/not_asked") == 1);
  const auto hangs = with_quirk("if (request.round, sequence) == (1, 'ghost'): time.sleep(600)",
                                "--move-time 10ms");
  BOOST_TEST(hangs.at_pointer("/positions/5/answer").is_null());
  BOOST_TEST(hangs.at_pointer("/positions/5/result") == "missing");
  BOOST_TEST(
      json_of(replay("--json --match 0 --bot-command true"), 3).at_pointer("/counts/not_asked") ==
      12);
}

BOOST_AUTO_TEST_CASE(a_bot_that_connects_by_itself_may_come_back) {
  play_two_rounds();
  Process check{command("ghost-sim check --json --match 0 --seat 1 --listen 127.0.0.1:0 --replay",
                        {database})};
  const std::string address{split(check.await_log("listening on "), " ,;").at(0)};
  const Process bot{
      {"/bin/sh", "-c",
       "exec env GHOST_SERVER=" + address + ' ' +
           speller("eve", "if (request.round, sequence) == (1, 'g'): raise OSError('dropped')")}};
  BOOST_TEST(results_of(json_of(check.finish(), 3)) == "same same same missing same same ");
}

BOOST_AUTO_TEST_CASE(check_opens_many_matches_before_it_asks_one_by_one) {
  // The point "many" starts 32 matches. It asks in the first only after it has started the last.
  const std::string trace = folder.path("trace");
  run(command("ghost-sim check --move-time 1m --bot-command",
              {"TRACE=" + trace + ' ' + speller("eve")}));
  std::string requests;
  for (int count = 0; count < 32; ++count) requests += "request\n";
  BOOST_TEST(contains(read_file(trace), requests));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
