#include "server_sim/cipher/jobs.hpp"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>

#include "common/text/cryptogram_file.hpp"
#include "engine/cipher/cryptogram.hpp"
#include "engine/cipher/solver.hpp"
#include "engine/contest/decipher_format.hpp"
#include "engine/text/strings.hpp"

namespace ghost::sim {
namespace {

using JobVerdict = cipher::Verdict;

/// Work is limited by counting the solver's stop checks, which does not depend on machine speed.
constexpr int polls_for_a_generated_job = 2'000;
constexpr int polls_for_a_file_job = 1'000'000;

cipher::Answer solve(const cipher::Lexicon& lexicon, const CipherJob& job, int polls) {
  return cipher::decide(lexicon, job.ciphertext, job.key, [&polls] { return --polls < 0; });
}

class JobMaker {
 public:
  JobMaker(const CipherPlan& plan, const WordList& words, std::uint64_t seed)
      : plan_{plan}, words_{words}, lexicon_{words}, random_{seed} {}

  CipherJob next() {
    constexpr int attempts = 12;
    const JobVerdict aim = draw_aim();
    for (int attempt = 1;; ++attempt) {
      // A text of few words is more often ambiguous, and the solver always decides a single word.
      const int most_words = aim == JobVerdict::ambiguous || attempt > attempts
                                 ? std::max(1, 6 - attempt / 2)
                                 : contest_candidates / 2;
      const std::string plaintext = draw_plaintext(most_words);
      CipherJob job{cipher::substitute(cipher::random_key(plan_.key, random_), plaintext),
                    plan_.key};
      if (aim == JobVerdict::none) garble(job.ciphertext);
      job.truth = solve(lexicon_, job, polls_for_a_generated_job);
      const JobVerdict found = job.truth.verdict;
      if (found == JobVerdict::unknown || (found != aim && attempt < attempts)) continue;
      if (plan_.candidates == CandidateSource::in_job)
        job.candidates = shortlist(plaintext, job.truth);
      return job;
    }
  }

 private:
  static constexpr int contest_candidates = 20;
  static constexpr std::size_t contest_line = 79;

  JobVerdict draw_aim() {
    const int percentile = random_.below(100);
    if (percentile < 55) return JobVerdict::unique;
    return percentile < 90 ? JobVerdict::ambiguous : JobVerdict::none;
  }

  std::string_view draw_word() { return words_[random_.below(words_.size())]; }

  /// Running text has shorter words than a dictionary.
  std::string_view draw_short_word() {
    return std::ranges::min({draw_word(), draw_word(), draw_word()}, {}, &std::string_view::size);
  }

  std::string draw_plaintext(int most_words) {
    std::string text{draw_short_word()};
    for (int count = 1; count < most_words; ++count) {
      const std::string_view word = draw_short_word();
      if (text.size() + 1 + word.size() <= contest_line) text.append(" ").append(word);
    }
    return text;
  }

  void garble(std::string& text) {
    char& c = text[random_.below(text.size())];
    if (c != ' ') c = random_.pick(cipher::all_letters);
  }

  /// A subset of the dictionary that contains the known readings, and so gives the same verdict.
  std::vector<std::string> shortlist(std::string_view plaintext, const cipher::Answer& truth) {
    std::set<std::string_view> chosen;
    for (const std::string& reading : truth.readings) {
      for (const std::string_view word : split(reading, " ")) chosen.insert(word);
    }
    std::set<std::string> patterns;
    for (const std::string_view word : split(plaintext, " ")) {
      if (std::ssize(chosen) < contest_candidates) chosen.insert(word);
      patterns.insert(cipher::Shape{word}.pattern);
    }
    for (int draw = 0; draw < 200 && std::ssize(chosen) < contest_candidates; ++draw) {
      const std::string_view decoy = draw_short_word();
      if (patterns.contains(cipher::Shape{decoy}.pattern)) chosen.insert(decoy);
    }
    return {chosen.begin(), chosen.end()};
  }

  const CipherPlan& plan_;
  const WordList& words_;
  cipher::Lexicon lexicon_;
  Random random_;
};

/// Adds the true answer to the job from the line of `file` that was read last.
CipherJob with_truth(CipherJob job, const cipher::Lexicon& lexicon, const TextFile& file) {
  if (!cipher::is_ciphertext(job.ciphertext)) {
    throw file.error(fmt::format(
        "a ciphertext needs words of at most {} letters a-z, and at most {} characters in all",
        max_word_length, cipher::max_ciphertext_length));
  }
  job.truth = solve(lexicon, job, polls_for_a_file_job);
  if (job.truth.verdict == JobVerdict::unknown) {
    throw file.error("the server cannot decide this ciphertext, so could not judge the answers");
  }
  return job;
}

std::vector<CipherJob> read_dataset_jobs(TextFile& file, cipher::KeyKind key) {
  // On the wire a word takes two bytes more than its letters. The rest of a job is under 24 KiB.
  constexpr std::size_t max_candidate_bytes = std::size_t{1000} << 10;
  std::vector<CipherJob> jobs;
  while (const auto dataset = read_dataset(file)) {
    const WordList& words = dataset->candidates;
    const std::string text = words.text();
    if (text.size() + words.size() > max_candidate_bytes) {
      throw file.error("this dataset's candidates do not fit a 1 MiB frame; give them as --words");
    }
    const auto candidates = split(text, "\n");
    jobs.push_back(with_truth({dataset->ciphertext, key, {candidates.begin(), candidates.end()}},
                              cipher::Lexicon{words}, file));
  }
  return jobs;
}

std::vector<CipherJob> read_line_jobs(TextFile& file, cipher::KeyKind key, const WordList& words) {
  const cipher::Lexicon lexicon{words};
  std::vector<CipherJob> jobs;
  while (const auto line = read_cryptogram(file)) {
    std::string text = cipher::words_of(*line);
    if (text.find('\'') != std::string::npos || cipher::has_accents(*line)) {
      throw file.error("a job's words cannot have apostrophes or accents, only letters a-z");
    }
    jobs.push_back(with_truth({std::move(text), key}, lexicon, file));
  }
  return jobs;
}

bool some_key_gives(const CipherJob& job, std::string_view reading) {
  if (reading.size() != job.ciphertext.size()) return false;
  cipher::Key plain_of;
  cipher::Key cipher_of;
  const auto bind = [&](char from, char to) {
    if (plain_of[from] == 0 && cipher_of[to] == 0) {
      plain_of[from] = to;
      cipher_of[to] = from;
    }
    return plain_of[from] == to;
  };
  return std::ranges::equal(job.ciphertext, reading, [&](char from, char to) {
    if (from == ' ') return to == ' ';
    return cipher::is_letter(to) && bind(from, to) &&
           (job.key == cipher::KeyKind::any || bind(to, from));
  });
}

bool is_reading(const CipherJob& job, const WordList& dictionary, std::string_view reading) {
  return some_key_gives(job, reading) &&
         std::ranges::all_of(split(reading, " "), [&](std::string_view word) {
           return job.candidates.empty() ? dictionary.find(word).has_value()
                                         : std::ranges::binary_search(job.candidates, word);
         });
}

void require_a_to_z(const WordList& words) {
  if (words.alphabet().is_a_to_z()) return;
  throw InputError{
      "--alphabet",
      "ciphers are in a-z only, so a game in another alphabet cannot have cipher jobs"};
}

}  // namespace

std::vector<CipherJob> make_jobs(const CipherPlan& plan, const WordList& words,
                                 std::uint64_t seed) {
  if (plan.jobs_per_bot == 0) return {};
  require_a_to_z(words);
  JobMaker maker{plan, words, seed};
  std::vector<CipherJob> jobs(plan.jobs_per_bot);
  for (CipherJob& job : jobs) job = maker.next();
  return jobs;
}

std::vector<CipherJob> read_jobs(TextFile file, const CipherPlan& plan, const WordList& words) {
  require_a_to_z(words);
  const bool has_datasets = parse_number<std::size_t>(file.peek_filled_line()).has_value();
  auto jobs =
      has_datasets ? read_dataset_jobs(file, plan.key) : read_line_jobs(file, plan.key, words);
  if (jobs.empty()) throw InputError{file.name(), "has no cipher job"};
  return jobs;
}

CipherOutcome judge(const CipherJob& job, const WordList& dictionary,
                    const cipher::Answer& answer) {
  if (answer.verdict == JobVerdict::unknown) return CipherOutcome::gave_up;
  const auto checked =
      std::span{answer.readings}.first(std::min<std::size_t>(answer.readings.size(), 8));
  const bool all_fit = std::ranges::all_of(
      checked, [&](const std::string& reading) { return is_reading(job, dictionary, reading); });
  if (!all_fit) return CipherOutcome::wrong;

  // Two valid readings prove ambiguity. The other verdicts are compared with the server's answer.
  const bool is_correct =
      answer.verdict == JobVerdict::ambiguous
          ? std::ranges::adjacent_find(checked, std::not_equal_to{}) != checked.end()
          : answer.verdict == job.truth.verdict && answer.readings == job.truth.readings;
  return is_correct ? CipherOutcome::correct : CipherOutcome::wrong;
}

}  // namespace ghost::sim
