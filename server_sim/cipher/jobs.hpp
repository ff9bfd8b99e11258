// Generates or reads a tournament's cipher jobs, and judges the answers to them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/plan/plan.hpp"
#include "common/store/records.hpp"
#include "engine/cipher/cipher.hpp"
#include "engine/text/text_file.hpp"
#include "engine/words/word_list.hpp"

namespace ghost::sim {

struct CipherJob {
  std::string ciphertext;  // passes cipher::is_ciphertext
  cipher::KeyKind key = cipher::KeyKind::pairs;
  /// Sorted and distinct. If empty, the candidates are all the words of the tournament's list.
  std::vector<std::string> candidates;
  /// Never unknown, and never sent to a bot.
  cipher::Answer truth;
};

/// `plan.jobs_per_bot` jobs from a list that is not empty: as far as its words allow, about 55% are
/// unique, 35% ambiguous and 10% without a reading. They depend on the arguments alone.
std::vector<CipherJob> make_jobs(const CipherPlan& plan, const WordList& words, std::uint64_t seed);

/// Every job of a file: datasets of the `decipher` format, or else one ciphertext a line for the
/// tournament's words. Each fits a frame. Only the plan's kind of key is used. Throws InputError.
std::vector<CipherJob> read_jobs(TextFile file, const CipherPlan& plan, const WordList& words);

/// Correct, wrong or gave up. Checks the readings without the solver, and only the first eight, so
/// that a long answer takes no longer.
CipherOutcome judge(const CipherJob& job, const WordList& dictionary, const cipher::Answer& answer);

}  // namespace ghost::sim
