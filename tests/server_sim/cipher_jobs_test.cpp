#include <map>

#include <boost/test/unit_test.hpp>

#include "engine/cipher/solver.hpp"
#include "engine/text/strings.hpp"
#include "engine/word_files/word_file.hpp"
#include "server_sim/cipher/jobs.hpp"
#include "tests/support/expect.hpp"

namespace ghost::sim {
namespace {

using cipher::KeyKind;
using enum cipher::Verdict;

WordList cipher_words() {
  return WordList{{"at", "cat", "cot", "dog", "noon", "to"}};
}

std::vector<CipherJob> jobs_in(std::string content, KeyKind key = KeyKind::pairs) {
  return read_jobs({"jobs", std::move(content)}, {.key = key}, cipher_words());
}

bool is_judged(CipherOutcome outcome, const CipherJob& job, const cipher::Answer& answer) {
  return judge(job, cipher_words(), answer) == outcome;
}

/// As a bot would, from what it is sent.
cipher::Answer answer_to(const CipherJob& job, const cipher::Lexicon& dictionary) {
  const cipher::Lexicon own{WordList{{job.candidates.begin(), job.candidates.end()}}};
  return decide(job.candidates.empty() ? dictionary : own, job.ciphertext, job.key,
                [] { return false; });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cipher_jobs)

BOOST_AUTO_TEST_CASE(generated_jobs_mix_the_verdicts_and_can_be_answered) {
  const WordList words = read_word_file(TextFile::open(default_word_file)).words.sample(0.3, 1);
  const cipher::Lexicon lexicon{words};
  for (const KeyKind key : {KeyKind::pairs, KeyKind::any}) {
    for (const CandidateSource source : {CandidateSource::in_job, CandidateSource::dictionary}) {
      std::map<cipher::Verdict, int> seen;
      for (const CipherJob& job : make_jobs({60, key, source}, words, 7)) {
        BOOST_TEST(cipher::is_ciphertext(job.ciphertext));
        BOOST_TEST(job.candidates.empty() == (source == CandidateSource::dictionary));
        BOOST_TEST(job.candidates.size() <= 20);
        BOOST_CHECK(judge(job, words, answer_to(job, lexicon)) == CipherOutcome::correct);
        ++seen[job.truth.verdict];
      }
      BOOST_TEST(seen[unique] >= 20);
      BOOST_TEST(seen[ambiguous] >= 10);
      BOOST_TEST(seen[none] >= 1);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_seed_decides_the_jobs_even_with_one_word) {
  const WordList words{{"ghost"}};
  const auto texts = [&](std::uint64_t seed) {
    std::string all;
    for (const CipherJob& job : make_jobs({20}, words, seed)) all += job.ciphertext + '\n';
    return all;
  };
  BOOST_TEST(split(texts(1), "\n").size() == 20);
  BOOST_TEST(texts(1) == texts(1));
  BOOST_TEST(texts(1) != texts(2));
}

BOOST_AUTO_TEST_CASE(a_file_holds_datasets_or_one_ciphertext_a_line) {
  const auto datasets = jobs_in("2\r\nAZ\r\nAY\r\nZA.\r\n2\r\nAA\r\nBB\r\nCC.\r\n");
  BOOST_REQUIRE(datasets.size() == 2);
  BOOST_TEST(datasets[0].candidates == (std::vector<std::string>{"ay", "az"}));
  BOOST_TEST(datasets[0].truth.readings == std::vector<std::string>{"az"});
  BOOST_CHECK(datasets[1].truth.verdict == ambiguous);

  const auto lines = jobs_in("\n1. \u201cXyyx\u201d,\u00a0 yz!\n\nabcdefg\n", KeyKind::any);
  BOOST_REQUIRE(lines.size() == 2);
  BOOST_TEST(lines[0].ciphertext == "xyyx yz");
  BOOST_TEST(lines[0].candidates.empty());
}

BOOST_AUTO_TEST_CASE(a_file_that_cannot_be_sent_is_refused) {
  using test::contains, test::refusal_of;
  BOOST_TEST(contains(refusal_of([] { jobs_in("abc\n123\n"); }), "jobs:2: a ciphertext needs"));
  BOOST_TEST(contains(refusal_of([] { jobs_in("ab'c\n"); }), "jobs:1: a job's words cannot"));
  BOOST_TEST(contains(refusal_of([] { jobs_in("caf\u00e9\n"); }), "jobs:1: a job's words cannot"));
  BOOST_TEST(contains(refusal_of([] { jobs_in("0\n"); }), "has no cipher job"));

  std::string huge = "17576\n";
  for (int word = 0; word < 17576; ++word) {
    huge += std::string(60, 'A');
    for (const int digit : {word % 26, word / 26 % 26, word / 676})
      huge += static_cast<char>('A' + digit);
    huge += '\n';
  }
  BOOST_TEST(contains(refusal_of([&] { jobs_in(huge + "A.\n"); }), "1 MiB frame"));
}

BOOST_AUTO_TEST_CASE(only_true_claims_with_true_readings_are_correct) {
  using enum CipherOutcome;
  const CipherJob several = jobs_in("xyz\n").front();
  BOOST_TEST(is_judged(correct, several, {ambiguous, {"dog", "cot"}}));
  BOOST_TEST(is_judged(gave_up, several, {unknown, {"dog"}}));
  BOOST_TEST(is_judged(wrong, several, {unique, {"cat"}}));
  BOOST_TEST(is_judged(wrong, several, {none, {}}));
  for (const char* second : {"cat", "cow", "to", "CAT", "c t", "do\xff", ""}) {
    BOOST_TEST(is_judged(wrong, several, {ambiguous, {"cat", second}}), second);
  }

  // With a pair key, "at" would need t to stand for both a and x.
  const CipherJob one = jobs_in("tx\n").front();
  BOOST_TEST(is_judged(correct, one, {unique, {"to"}}));
  BOOST_TEST(is_judged(wrong, one, {ambiguous, {"to", "at"}}));
  BOOST_TEST(is_judged(correct, jobs_in("tx\n", KeyKind::any).front(), {ambiguous, {"to", "at"}}));
  BOOST_TEST(is_judged(wrong, one, {unique, {}}));

  const CipherJob hopeless = jobs_in("xx\n").front();
  BOOST_TEST(is_judged(correct, hopeless, {none, {}}));
  BOOST_TEST(is_judged(wrong, hopeless, {ambiguous, {"at", "to"}}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
