// Gives every reader of users' files the same bytes. Each must refuse them with an InputError, or
// return what its header promises.

#include <cstdint>
#include <cstdlib>
#include <set>

#include "common/cli/program.hpp"
#include "common/cli/settings_sources.hpp"
#include "common/text/cryptogram_file.hpp"
#include "common/text/published_list.hpp"
#include "common/text/unicode.hpp"
#include "engine/cipher/cracker.hpp"
#include "engine/cipher/cryptogram.hpp"
#include "engine/cipher/whole_text.hpp"
#include "engine/contest/decipher_format.hpp"
#include "engine/contest/turn_format.hpp"
#include "proto/limits.hpp"
#include "server_sim/cipher/jobs.hpp"
#include "server_sim/tokens/token_file.hpp"

namespace ghost {
namespace {

void require(bool promise) {
  if (!promise) std::abort();
}

std::function<bool()> stop_after(int polls) {
  return [polls]() mutable { return --polls < 0; };
}

const WordFile& few_words() {
  static const WordFile list = read_word_file({"few", "a\ni\nat\nto\nbe\ncat\ndog\nthe\nnoon\n"});
  return list;
}

void read_word_list(TextFile file) {
  static const std::array alphabets{Alphabet{}, Alphabet{"de"}, Alphabet{"uk"}};
  const std::size_t choice = file.size();
  const ListOptions options{.alphabet = alphabets[choice % 3],
                            .column = {static_cast<WordColumn::Kind>(choice % 5 % 4), choice % 2}};
  const WordFile list = read_published_list(std::move(file), options);
  require(!list.words.empty() && WordList::from_text(list.words.text(), options.alphabet));
  require(list.counts.empty() || list.counts.size() == list.words.size());
  require(list.summary == printable(list.summary));
  if (list.counts.empty() || !options.alphabet.is_a_to_z()) return;
  const cipher::Lexicon lexicon = weighted_lexicon(list, {}, cipher::Apostrophes::leave_out);
  require(lexicon.cost(0) >= 0 && lexicon.highest_cost() < 100 * cipher::nat);
}

void answer_scenarios(TextFile file) {
  while (const auto scenario = read_scenario(file)) {
    require(scenario->players >= 2 && is_a_to_z(scenario->sequence));
    require(!answer_scenario(*scenario, ShortWords::count, Preference::guaranteed).empty());
  }
}

void decide_datasets(TextFile file) {
  while (const auto dataset = read_dataset(file)) {
    const sim::CipherJob job{dataset->ciphertext,
                             cipher::KeyKind::pairs,
                             {},
                             decide(cipher::Lexicon{dataset->candidates}, dataset->ciphertext,
                                    cipher::KeyKind::pairs, stop_after(20))};
    require(judge(job, dataset->candidates, job.truth) != CipherOutcome::wrong);
  }
}

void crack_lines(TextFile file) {
  static const Commonness no_levels;
  static const cipher::Cracker cracker{few_words(), no_levels, cipher::Apostrophes::add};
  while (const auto line = read_cryptogram(file)) {
    const std::string words = cipher::words_of(*line);
    cipher::Puzzle puzzle{words, cipher::PartialKey{static_cast<cipher::KeyKind>(line->size() % 2)},
                          static_cast<int>(line->size() % 3)};
    if (line->find('=') != std::string_view::npos) apply_clue(puzzle.key, *line);
    for (const cipher::Reading& reading : cracker.crack(puzzle, 2, stop_after(5)).readings) {
      require(substitute(reading.key, *line).size() == line->size());
    }
    for (const auto& reading : crack_whole(cracker, puzzle, 2, stop_after(50)).ranking.readings) {
      require(substitute(reading.key, words).find(cipher::blank) == std::string::npos);
    }
  }
}

void read_job_file(TextFile file) {
  for (const sim::CipherJob& job : sim::read_jobs(std::move(file), {}, few_words().words)) {
    require(cipher::is_ciphertext(job.ciphertext));
    require(judge(job, few_words().words, job.truth) == CipherOutcome::correct);
  }
}

void apply_config(TextFile file) {
  cli::Options options;
  cli::CommonOptions common;
  common.declare(options);
  std::chrono::nanoseconds time{};
  int lives = 1;
  options.duration("time", time, "");
  options.number("lives", lives, 1, 9, "");
  for (const cli::Setting& setting : read_config(options.all(), std::move(file))) {
    options.all().at(setting.option).assign(setting.value);
  }
  require(time.count() >= 0 && lives >= 1 && lives <= 9);
}

void read_token_file(TextFile file) {
  std::set<std::string> names;
  for (const auto& [name, token] : sim::read_token_file(std::move(file)).logins) {
    require(proto::is_valid_name(name) && names.insert(name).second);
    require(!token.empty() && proto::is_valid_token(token));
  }
  require(!names.empty());
}

bool is_accepted(void (*reader)(TextFile), const std::string& content) try {
  reader({"input", content});
  return true;
} catch (const InputError& error) {
  require(*error.what() != '\0');
  return false;
}

}  // namespace
}  // namespace ghost

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ghost;
  const std::string content(data, data + size);
  for (const auto reader : {read_word_list, answer_scenarios, decide_datasets, crack_lines,
                            read_job_file, apply_config, read_token_file}) {
    is_accepted(reader, content);
  }
  return 0;
}
