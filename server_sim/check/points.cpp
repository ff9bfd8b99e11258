#include "server_sim/check/points.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "engine/text/strings.hpp"
#include "server_sim/cipher/job_book.hpp"
#include "server_sim/lobby/refused.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;
using Match = Examiner::Match;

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

/// Field 1000, which no version of the protocol has, with `size` bytes in it.
void add_unknown_field(proto::Message& message, std::size_t size) {
  const std::string field = "\xc2\x3e" + proto::with_length(std::string(size, 'x'));
  if (!message.MergeFromString(field)) throw std::logic_error{"an unknown field was not kept"};
}

void ask_with_unknown_field(Examiner& examiner, std::size_t size) {
  Match match = examiner.start("g");
  v1::ServerMessage request = examiner.request(match);
  add_unknown_field(*request.mutable_request(), size);
  examiner.probe().send(request);
  examiner.judge(match, examiner.await_reply());
}

void gets_ready(Examiner& examiner) {
  examiner.enter();
}

void answers_pings(Examiner& examiner) {
  v1::ServerMessage ping;
  ping.mutable_ping()->set_number(123'456'789'012);
  examiner.probe().send(ping);
  const auto number =
      examiner.probe().await(v1::BotMessage::kPong, examiner.move_time()).pong().number();
  if (number != ping.ping().number()) throw Mistake{"the Pong does not have the Ping's number"};
}

void moves(Examiner& examiner) {
  for (const std::string_view played : {"", "g", "gho", "qqq"}) {
    Match match = examiner.start(played);
    examiner.ask(match);
  }
}

void answers_challenges(Examiner& examiner) {
  for (const std::string_view played : {"gho", "qqq"}) {
    Match match = examiner.start_challenged(played);
    examiner.ask(match);
  }
}

void stops_at_the_longest_sequence(Examiner& examiner) {
  Match match = examiner.start(std::string(max_word_length, 'q'));
  examiner.ask(match);
}

void knows_the_words(Examiner& examiner) {
  for (const std::string_view played : {"ghost", "qqq"}) {
    Match match = examiner.start(played);
    if (examiner.ask(match).action() == v1::Reply::ACTION_CHALLENGE) continue;
    throw Mistake{fmt::format("it did not challenge {}, which would have won", quote(played))};
  }
  Match match = examiner.start_challenged("xy");
  if (const std::string word = examiner.ask(match).text(); word != "xylem") {
    throw Mistake{fmt::format("challenged at 'xy', it named {} and not 'xylem'", quote(word))};
  }
}

void joins_split_frames(Examiner& examiner) {
  Match match = examiner.start("b");
  for (const char byte : std::string{proto::encode_frame(examiner.request(match))}) {
    examiner.probe().pause(2ms);
    examiner.probe().send_bytes({&byte, 1});
  }
  examiner.judge(match, examiner.await_reply());
}

void plays_many_at_once(Examiner& examiner) {
  const std::uint32_t wanted = examiner.hello().max_matches();
  std::map<std::uint64_t, Match> open;
  for (std::size_t count = 0; count < (wanted == 0 ? 32 : std::min(wanted, 32U)); ++count) {
    Match match = examiner.start(examiner.words()[count].substr(0, 2));
    examiner.probe().send(examiner.request(match));
    open.emplace(match.request, std::move(match));
  }
  while (!open.empty()) {
    const v1::Reply reply = examiner.await_reply();
    const auto answered = open.extract(reply.id());
    if (!answered) throw Mistake{fmt::format("the id {} is of no open request", reply.id())};
    examiner.judge(answered.mapped(), reply);
  }
}

void ignores_the_unknown(Examiner& examiner) {
  v1::ServerMessage later_kind;
  add_unknown_field(later_kind, 5);
  examiner.probe().send(later_kind);
  ask_with_unknown_field(examiner, 5);
}

void reads_long_frames(Examiner& examiner) {
  ask_with_unknown_field(examiner, proto::max_frame_bytes - 100);
}

void plays_whole_matches(Examiner& examiner) {
  for (const std::string_view played : {"", "a"}) {
    Match match = examiner.start(played);
    examiner.play_out(match);
  }
}

void solves_ciphers(Examiner& examiner) {
  bool takes_any = false;
  for (const auto key : {cipher::KeyKind::pairs, cipher::KeyKind::any}) {
    if (std::ranges::count(examiner.hello().features(), proto::feature_for(key)) == 0) continue;
    takes_any = true;
    for (const auto candidates : {Candidates::in_job, Candidates::dictionary}) {
      const JobBook jobs{make_jobs({6, key, candidates}, examiner.words(), 1), examiner.words()};
      for (int job = 0; job < jobs.size(); ++job) {
        examiner.probe().send(jobs.message(job, job + 1, examiner.move_time()));
        const auto message =
            examiner.probe().await(v1::BotMessage::kCipherAnswer, examiner.move_time());
        const v1::CipherAnswer& answer = message.cipher_answer();
        if (std::cmp_not_equal(answer.id(), job + 1))
          throw Mistake{"the answer lacks the job's id"};
        if (jobs.judge(job, answer) != CipherOutcome::wrong) continue;
        throw Mistake{fmt::format("its answer for {} is wrong; the verdict is {}",
                                  quote(jobs[job].ciphertext), to_string(jobs[job].truth.verdict))};
      }
    }
  }
  if (!takes_any) throw NotApplicable{"it announced no cipher feature"};
}

void resumes(Examiner& examiner) {
  Match match = examiner.start("ca");
  const v1::ServerMessage request = examiner.request(match);
  const std::string key = examiner.hello().resume_key();
  examiner.probe().hang_up();
  if (!examiner.probe().await_connection(5s)) throw Mistake{"it did not connect again within 5s"};
  examiner.greet();
  examiner.enter();
  examiner.announce(match);
  examiner.probe().send(request);
  examiner.judge(match, examiner.await_reply());
  if (key.empty() || key != examiner.hello().resume_key()) {
    throw Mistake{"it does not send one resume_key each time, so a dead link can lock it out"};
  }
}

void plays_another_tournament(Examiner& examiner) {
  v1::ServerMessage end;
  end.mutable_tournament_end();
  examiner.probe().send(end);
  examiner.choose_tournament({.players = 3, .lives = 2, .opening = 2, .no_repeats = true},
                             WordList{split(second_words, " ")}, {{"quartz"}, {"dragon"}});
  try {
    examiner.enter();
  } catch (const Mistake&) {
    if (examiner.probe().is_connected()) throw;
    throw NotApplicable{"it left at the end of the first"};
  }
  plays_whole_matches(examiner);
}

void accepts_a_refusal(Examiner& examiner) {
  examiner.probe().send(Refused{v1::Refusal::REASON_SHUTTING_DOWN, "the check is over"}.message());
  examiner.probe().hang_up();
  if (examiner.probe().await_connection(2s))
    throw Mistake{"it connected again, though retry was false"};
}

struct Point {
  std::string_view key;
  std::string_view claim;
  void (*examine)(Examiner&);
  Grade on_mistake = Grade::failed;
};

constexpr std::array opening_points{
    Point{"hello", "starts with a Hello that has the version, a name and the token",
          [](Examiner& examiner) { examiner.greet(); }},
    Point{"ready", "fetches the dictionary in pieces, and sends Ready", gets_ready}};

constexpr std::array playing_points{
    Point{"ping", "answers a Ping", answers_pings},
    Point{"move", "answers a move request legally, with its id", moves},
    Point{"challenge", "answers a challenge", answers_challenges},
    Point{"longest", "challenges at 64 letters", stops_at_the_longest_sequence},
    Point{"words", "plays by the dictionary", knows_the_words, Grade::advice},
    Point{"split", "reads a frame that comes byte by byte", joins_split_frames},
    Point{"many", "plays many matches at once", plays_many_at_once},
    Point{"unknown", "ignores fields and messages that it does not know", ignores_the_unknown},
    Point{"long", "reads a frame of nearly 1 MiB", reads_long_frames},
    Point{"match", "plays whole matches from each seat", plays_whole_matches},
    Point{"cipher", "answers the cipher jobs that it announced", solves_ciphers},
    Point{"resume", "comes back after a lost link, and answers the open request", resumes,
          Grade::advice},
    Point{"next", "plays the next tournament, with three seats and openings",
          plays_another_tournament},
    Point{"refusal", "stays away after a refusal without retry", accepts_a_refusal}};

Finding examine(const Point& point, Examiner& examiner) {
  try {
    point.examine(examiner);
    return {point.key, point.claim, Grade::ok};
  } catch (const NotApplicable& reason) {
    return {point.key, point.claim, Grade::skipped, reason.what()};
  } catch (const Mistake& mistake) {
    return {point.key, point.claim, point.on_mistake, mistake.what()};
  }
}

/// After a mistake, so that it is not counted again under the next point.
void recover(Examiner& examiner) {
  Probe& probe = examiner.probe();
  probe.pause(100ms);
  probe.clear();
  if (probe.is_connected() || !probe.await_connection(2s)) return;
  for (const Point& point : opening_points) examine(point, examiner);
}

}  // namespace

void check_bot(Examiner& examiner, const std::function<void(const Finding&)>& report) {
  examiner.choose_tournament({.lives = 2}, WordList{split(first_words, " ")});
  bool can_go_on = true;
  const auto walk = [&](const Point& point) {
    const Finding finding =
        can_go_on ? examine(point, examiner)
                  : Finding{point.key, point.claim, Grade::skipped, "it is not in play"};
    report(finding);
    return finding.grade;
  };
  for (const Point& point : opening_points) can_go_on = walk(point) == Grade::ok;
  for (const Point& point : playing_points) {
    const Grade grade = walk(point);
    if (grade == Grade::failed || grade == Grade::advice) recover(examiner);
    can_go_on = examiner.is_ready();
  }
}

}  // namespace ghost::sim
