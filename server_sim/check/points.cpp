// The points of the protocol that `check_bot` tests.
#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "engine/text/strings.hpp"
#include "proto/convert.hpp"
#include "server_sim/check/checker.hpp"
#include "server_sim/cipher/job_set.hpp"
#include "server_sim/lobby/refused.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

/// A point that does not apply to this bot.
class NotApplicable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

constexpr std::string_view first_words =
    "able about above apple baker beach bread candle castle cloud dance dream eagle early field "
    "flame ghost ghosts glass grape heart house island jelly kettle lemon light magic mouse night "
    "ocean plant queen river stone table under voice water xylem young zebra";
constexpr std::string_view second_words =
    "anchor basket bishop carpet dragon engine forest garden hammer insect jungle kitten ladder "
    "marble needle orange pencil rabbit saddle tunnel velvet window yellow";

/// The points' words and positions are written in a-z. They move to the last letters of a longer
/// alphabet, which a bot is likeliest to get wrong, and wrap round in a shorter one.
std::string respelled(std::string_view text, const Alphabet& alphabet) {
  const int shift = std::max(0, alphabet.size() - Alphabet{}.size());
  std::string letters;
  for (const char letter : text)
    letters += letter_at((letter_index(letter) + shift) % alphabet.size());
  return letters;
}

WordList respelled_list(std::string_view words, const Alphabet& alphabet) {
  WordList::Builder list{words.size(), alphabet};
  for (const std::string_view word : split(words, " ")) list.add(respelled(word, alphabet));
  return std::move(list).finish();
}

CheckMatch start_at(Checker& checker, std::string_view played, bool challenged = false) {
  return checker.start(respelled(played, checker.words().alphabet()), challenged);
}

/// Field 1000, which no version of the protocol has, with `size` bytes in it.
void add_unknown_field(proto::Message& message, std::size_t size) {
  const std::string field =
      "\xc2\x3e" + proto::varint(static_cast<std::uint32_t>(size)) + std::string(size, 'x');
  if (!message.MergeFromString(field)) throw std::logic_error{"an unknown field was not kept"};
}

void ask_with_unknown_field(Checker& checker, std::size_t size) {
  CheckMatch match = start_at(checker, "g");
  v1::ServerMessage request = checker.request(match);
  add_unknown_field(*request.mutable_request(), size);
  checker.connection().send(request);
  checker.judge(match, checker.await_reply());
}

void answers_pings(Checker& checker) {
  v1::ServerMessage ping;
  ping.mutable_ping()->set_number(123'456'789'012);
  checker.connection().send(ping);
  const auto number =
      checker.connection().await(v1::BotMessage::kPong, checker.move_time()).pong().number();
  if (number != ping.ping().number())
    throw CheckFailure{"the Pong does not have the Ping's number"};
}

void ask_at(Checker& checker, std::initializer_list<std::string> sequences,
            bool challenged = false) {
  for (const std::string& played : sequences) {
    CheckMatch match = start_at(checker, played, challenged);
    checker.ask(match);
  }
}

void knows_the_words(Checker& checker) {
  const Alphabet& alphabet = checker.words().alphabet();
  if (alphabet.size() < Alphabet{}.size())
    throw NotApplicable{"it needs an alphabet of 26 letters"};
  const auto shown = [&](std::string_view text) {
    return quote(alphabet.decode(respelled(text, alphabet)));
  };
  for (const std::string_view played : {"ghost", "qqq"}) {
    CheckMatch match = start_at(checker, played);
    if (checker.ask(match).action() == v1::Reply::ACTION_CHALLENGE) continue;
    throw CheckFailure{fmt::format("it did not challenge {}, which would have won", shown(played))};
  }
  CheckMatch match = start_at(checker, "xy", true);
  if (const std::string word = quote(checker.ask(match).text()); word != shown("xylem")) {
    throw CheckFailure{
        fmt::format("challenged at {}, it named {} and not {}", shown("xy"), word, shown("xylem"))};
  }
}

void joins_split_frames(Checker& checker) {
  CheckMatch match = start_at(checker, "b");
  for (const char byte : std::string{proto::encode_frame(checker.request(match))}) {
    checker.connection().pause(2ms);
    checker.connection().send_bytes({&byte, 1});
  }
  checker.judge(match, checker.await_reply());
}

void plays_many_at_once(Checker& checker) {
  const std::uint32_t wanted = checker.hello().max_matches();
  const bool asks_at_once = checker.takes_concurrent_requests();
  std::map<std::uint64_t, CheckMatch> open;
  for (std::size_t count = 0; count < (wanted == 0 ? 32 : std::min(wanted, 32U)); ++count) {
    CheckMatch match = checker.start(checker.words()[count % checker.words().size()].substr(0, 2));
    const v1::ServerMessage request = checker.request(match);
    if (asks_at_once) checker.connection().send(request);
    open.emplace(match.request, std::move(match));
  }
  if (!asks_at_once) {
    for (auto& [request, match] : open) checker.ask(match);
    return;
  }
  while (!open.empty()) {
    const v1::Reply reply = checker.await_reply();
    const auto answered = open.extract(reply.id());
    if (!answered) throw CheckFailure{fmt::format("the id {} is of no open request", reply.id())};
    checker.judge(answered.mapped(), reply);
  }
}

void ignores_the_unknown(Checker& checker) {
  v1::ServerMessage later_kind;
  add_unknown_field(later_kind, 5);
  checker.connection().send(later_kind);
  ask_with_unknown_field(checker, 5);
}

void reads_long_frames(Checker& checker) {
  ask_with_unknown_field(checker, proto::max_frame_bytes - 100);
}

void plays_whole_matches(Checker& checker) {
  for (const std::string_view played : {"", "a"}) {
    CheckMatch match = start_at(checker, played);
    checker.play_out(match);
  }
}

void solves_ciphers(Checker& checker) {
  if (!checker.words().alphabet().is_a_to_z()) throw NotApplicable{"ciphers are in a-z only"};
  bool takes_any = false;
  for (const auto key : {cipher::KeyKind::pairs, cipher::KeyKind::any}) {
    if (std::ranges::count(checker.hello().features(), proto::feature_for(key)) == 0) continue;
    takes_any = true;
    for (const auto candidates : {CandidateSource::in_job, CandidateSource::dictionary}) {
      const CipherJobSet jobs{make_jobs({6, key, candidates}, checker.words(), 1), checker.words()};
      for (int job = 0; job < jobs.size(); ++job) {
        checker.connection().send(jobs.message(job, job + 1, checker.move_time()));
        const auto message =
            checker.connection().await(v1::BotMessage::kCipherAnswer, checker.move_time());
        const v1::CipherAnswer& answer = message.cipher_answer();
        if (std::cmp_not_equal(answer.id(), job + 1))
          throw CheckFailure{"the answer lacks the job's id"};
        if (jobs.judge(job, answer) != CipherOutcome::wrong) continue;
        throw CheckFailure{fmt::format("its answer for {} is wrong; the verdict is {}",
                                       quote(jobs[job].ciphertext),
                                       to_string(jobs[job].truth.verdict))};
      }
    }
  }
  if (!takes_any) throw NotApplicable{"it announced no cipher feature"};
}

void resumes(Checker& checker) {
  CheckMatch match = start_at(checker, "ca");
  const v1::ServerMessage request = checker.request(match);
  const std::string key = checker.hello().resume_key();
  checker.connection().hang_up();
  if (!checker.connection().await_connection(5s))
    throw CheckFailure{"it did not connect again within 5s"};
  checker.greet();
  checker.enter();
  checker.announce(match);
  checker.connection().send(request);
  checker.judge(match, checker.await_reply());
  if (key.empty() || key != checker.hello().resume_key()) {
    throw CheckFailure{"it does not send one resume_key each time, so a dead link can lock it out"};
  }
}

void plays_another_tournament(Checker& checker) {
  v1::ServerMessage end;
  end.mutable_tournament_end();
  checker.connection().send(end);
  const Rules rules{.players = 3,
                    .lives = 2,
                    .opening = 2,
                    .no_repeats = true,
                    .variant = checker.game().rules().variant,
                    .alphabet = checker.words().alphabet()};
  // The added word brings no opening of its own, so a bot that ignores it can still play legally.
  checker.choose_tournament(
      rules, respelled_list(second_words, rules.alphabet),
      {{respelled("carp", rules.alphabet)}, {respelled("dragon", rules.alphabet)}});
  try {
    checker.enter();
  } catch (const CheckFailure&) {
    if (checker.connection().is_connected()) throw;
    throw NotApplicable{"it left at the end of the first"};
  }
  plays_whole_matches(checker);
}

void accepts_a_refusal(Checker& checker) {
  checker.connection().send(
      Refused{v1::Refusal::REASON_SHUTTING_DOWN, "the check is over"}.message());
  checker.connection().hang_up();
  if (checker.connection().await_connection(2s))
    throw CheckFailure{"it connected again, though retry was false"};
}

void prints_only_answers(Checker& checker) {
  if (const auto& line = checker.connection().stray_line()) {
    throw CheckFailure{fmt::format(
        "it printed {}; start a remark with #, or print it to standard error", quote(*line))};
  }
}

struct Point {
  std::string_view key;
  /// For a protobuf bot and for a line bot. It is empty if the point is not for that kind.
  std::array<std::string_view, 2> claims;
  void (*check)(Checker&);
  CheckResult on_failure = CheckResult::failed;
};

constexpr std::array opening_points{
    Point{"hello",
          {"starts with a Hello that has the version, a name and the token"},
          [](Checker& checker) { checker.greet(); }},
    Point{"ready",
          {"fetches the dictionary in pieces, and sends Ready", "answers the line 'start'"},
          [](Checker& checker) { checker.enter(); }}};

constexpr std::array playing_points{
    Point{"ping", {"answers a Ping"}, answers_pings},
    Point{"move",
          {"answers a move request legally, with its id",
           "answers 'move' with a letter, the new sequence or '!'"},
          [](Checker& checker) { ask_at(checker, {"", "g", "gho", "qqq"}); }},
    Point{"challenge",
          {"answers a challenge", "answers 'word' with a word or an empty line"},
          [](Checker& checker) { ask_at(checker, {"gho", "qqq"}, /*challenged=*/true); }},
    Point{"longest",
          {"challenges at 64 letters", "answers '!' at 64 letters"},
          [](Checker& checker) { ask_at(checker, {std::string(max_word_length, 'q')}); }},
    Point{"words",
          {"plays by the dictionary", "plays by the words in GHOST_WORDS"},
          knows_the_words,
          CheckResult::advice},
    Point{"split", {"reads a frame that comes byte by byte"}, joins_split_frames},
    Point{"many",
          {"plays many matches at once", "answers for many matches in turn"},
          plays_many_at_once},
    Point{"unknown", {"ignores fields and messages that it does not know"}, ignores_the_unknown},
    Point{"long", {"reads a frame of nearly 1 MiB"}, reads_long_frames},
    Point{"match",
          {"plays whole matches from each seat", "plays whole matches from each seat"},
          plays_whole_matches},
    Point{"cipher", {"answers the cipher jobs that it announced"}, solves_ciphers},
    Point{"resume",
          {"comes back after a lost link, and answers the open request"},
          resumes,
          CheckResult::advice},
    Point{"next",
          {"plays the next tournament, with three seats and openings",
           "starts again for another game, with three seats and openings"},
          plays_another_tournament},
    Point{"quiet", {"", "prints nothing but answers and remarks"}, prints_only_answers},
    Point{"refusal", {"stays away after a refusal without retry"}, accepts_a_refusal}};

std::string_view claim_of(const Point& point, Checker& checker) {
  return point.claims[checker.connection().is_line_bot() ? 1 : 0];
}

Finding check(const Point& point, Checker& checker) {
  try {
    point.check(checker);
    return {point.key, claim_of(point, checker), CheckResult::ok};
  } catch (const NotApplicable& reason) {
    return {point.key, claim_of(point, checker), CheckResult::skipped, reason.what()};
  } catch (const CheckFailure& failure) {
    return {point.key, claim_of(point, checker), point.on_failure, failure.what()};
  }
}

/// Resets the connection's state after a failure, so that the next point does not also fail.
void recover(Checker& checker) {
  ScriptedConnection& connection = checker.connection();
  connection.pause(100ms);
  connection.clear();
  if (connection.is_connected() || !connection.await_connection(2s)) return;
  for (const Point& point : opening_points) check(point, checker);
}

}  // namespace

void check_bot(Checker& checker, const Rules& rules,
               const std::function<void(const Finding&)>& report) {
  checker.choose_tournament({.lives = 2, .variant = rules.variant, .alphabet = rules.alphabet},
                            respelled_list(first_words, rules.alphabet));
  bool can_go_on = true;
  const auto run_point = [&](const Point& point) {
    const Finding finding = can_go_on ? check(point, checker)
                                      : Finding{point.key, claim_of(point, checker),
                                                CheckResult::skipped, "it is not in play"};
    if (!finding.claim.empty() || finding.result == CheckResult::failed) report(finding);
    return finding.result;
  };
  for (const Point& point : opening_points) can_go_on = run_point(point) == CheckResult::ok;
  for (const Point& point : playing_points) {
    if (claim_of(point, checker).empty()) continue;
    const CheckResult result = run_point(point);
    if (result == CheckResult::failed || result == CheckResult::advice) recover(checker);
    can_go_on = checker.is_ready();
  }
}

}  // namespace ghost::sim
