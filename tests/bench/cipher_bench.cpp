// Measures the cipher solvers against their targets.
//
//   cipher_bench             everything, with sentences from Debian's fortunes
//   cipher_bench text FILE   cryptograms made of another English text
//   cipher_bench climb SEED  a longer search for slow datasets, which it prints

#include <optional>

#include <fmt/format.h>
#include <sys/resource.h>

#include "bot/commands/time_limit.hpp"
#include "engine/cipher/whole_text.hpp"
#include "tests/bench/cipher/climber.hpp"
#include "tests/bench/cipher/passages.hpp"
#include "tests/bench/cipher/sentences.hpp"
#include "tests/support/slow_datasets.hpp"

namespace ghost::bench {
namespace {

using namespace std::chrono_literals;
using cipher::KeyKind;

constexpr auto time_limit = 2s;

class Report {
 public:
  void at_least(std::string_view what, double figure, double target) {
    print(what, figure, fmt::format("at least {}", target), figure >= target);
  }
  void under(std::string_view what, double figure, double target) {
    print(what, figure, fmt::format("under {}", target), figure < target);
  }
  bool all_met() const { return all_met_; }

 private:
  void print(std::string_view what, double figure, std::string_view target, bool is_met) {
    fmt::print("  {:<46}{:>9.3f}  {:<13}{}\n", what, figure, target, is_met ? "met" : "MISSED");
    all_met_ = all_met_ && is_met;
  }

  bool all_met_ = true;
};

double milliseconds_for(const auto& action) {
  const auto start = Clock::now();
  action();
  return Milliseconds{Clock::now() - start}.count();
}

double percentile(std::vector<double> values, std::size_t percent) {
  std::ranges::sort(values);
  return values[(values.size() - 1) * percent / 100];
}

struct Trials {
  double percent_right = 0;
  std::vector<double> ranking_ms;
  std::vector<double> verdict_ms;
};

Trials crack_all(const cipher::Cracker& cracker, const std::vector<std::string>& sentences,
                 KeyKind kind) {
  Trials trials;
  Random random{1};
  for (const std::string& sentence : sentences) {
    const std::string ciphertext = substitute(random_key(kind, random), sentence);
    cipher::Ranking ranking;
    trials.ranking_ms.push_back(milliseconds_for([&] {
      const cipher::Puzzle puzzle{ciphertext, cipher::PartialKey{kind}};
      ranking = cracker.crack(puzzle, 5, bot::stop_within(time_limit));
    }));
    trials.verdict_ms.push_back(milliseconds_for(
        [&] { decide(cracker.lexicon(), ciphertext, kind, bot::stop_within(time_limit)); }));
    if (!ranking.readings.empty() && substitute(ranking.readings[0].key, ciphertext) == sentence) {
      trials.percent_right += 100.0 / static_cast<double>(sentences.size());
    }
  }
  return trials;
}

/// Short words of random letters, several of which may be unlisted, use up all the time.
double milliseconds_to_give_up(const cipher::Cracker& cracker) {
  Random random{2};
  std::string text(16 * 4 - 1, ' ');
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (index % 4 < 3) text[index] = random.pick(cipher::all_letters);
  }
  return milliseconds_for([&] {
    const cipher::Puzzle puzzle{text, cipher::PartialKey{KeyKind::any}, 5};
    if (cracker.crack(puzzle, 5, bot::stop_within(time_limit)).is_complete) {
      throw std::logic_error{"the text for testing the time limit is too easy"};
    }
  });
}

struct WholeTrials {
  double percent_right = 0;
  double mean_unlisted_percent = 0;
  std::vector<double> ms;
};

/// Passages of `size` words, of which at most `unlisted_percent` are unlisted. Empty if the text
/// has few such passages.
std::optional<WholeTrials> crack_passages(const cipher::Cracker& cracker,
                                          const std::vector<std::string_view>& tokens,
                                          std::size_t size, double unlisted_percent, KeyKind kind) {
  constexpr int wanted = 100;
  WholeTrials trials;
  Random random{3};
  for (int draws = 0; trials.ms.size() < wanted; ++draws) {
    if (draws == 20 * wanted) return std::nullopt;
    const Passage passage = random_passage(tokens, size, cracker.lexicon(), random);
    if (passage.unlisted_percent > unlisted_percent) continue;
    const std::string ciphertext = substitute(random_key(kind, random), passage.text);
    std::vector<cipher::Reading> readings;
    trials.ms.push_back(milliseconds_for([&] {
      const std::string words = cipher::words_of(ciphertext);
      const cipher::Puzzle puzzle{words, cipher::PartialKey{kind}};
      readings = crack_whole(cracker, puzzle, 5, bot::stop_within(time_limit)).ranking.readings;
    }));
    if (!readings.empty() && substitute(readings[0].key, ciphertext) == passage.text) {
      trials.percent_right += 100.0 / wanted;
    }
    trials.mean_unlisted_percent += passage.unlisted_percent / wanted;
  }
  return trials;
}

void measure_whole_texts(Report& report, const cipher::Cracker& cracker, std::string_view text) {
  struct Case {
    std::size_t size;
    double unlisted_percent;
    double target_percent;
  };
  const auto tokens = split(text, " \t\r\n");
  for (const auto [size, unlisted, target] :
       {Case{2000, 5, 99}, Case{2000, 100, 95}, Case{200, 100, 85}, Case{30, 100, 70}}) {
    for (const KeyKind kind : {KeyKind::pairs, KeyKind::any}) {
      const auto trials = crack_passages(cracker, tokens, size, unlisted, kind);
      fmt::print("Whole texts of {} words, {}, up to {}% unlisted: ", with_commas(size),
                 kind == KeyKind::pairs ? "pair keys" : "any key", unlisted);
      if (!trials) {
        fmt::print("the text has too few\n");
        continue;
      }
      fmt::print("{:.1f}% on average\n", trials->mean_unlisted_percent);
      report.at_least("every letter right, %", trials->percent_right, target);
      report.under("median ms", percentile(trials->ms, 50), 200);
      report.under("longest ms", percentile(trials->ms, 100), 700);
    }
  }
}

void measure_cryptograms(Report& report, std::string_view text) {
  const WordFile list = read_word_file(TextFile::open(default_word_file));
  const Commonness commonness = Commonness::from_scowl();
  const cipher::Cracker cracker{list, commonness, cipher::Apostrophes::add};
  const std::vector<std::string> sentences = sentences_in(text, list.words);
  if (sentences.empty()) throw InputError{"the text has no sentence of 60 to 80 characters"};

  fmt::print("Pair keys, {} sentences\n", with_commas(sentences.size()));
  const Trials pairs = crack_all(cracker, sentences, KeyKind::pairs);
  report.at_least("first reading right, %", pairs.percent_right, 95);
  report.under("verdict, median ms", percentile(pairs.verdict_ms, 50), 0.5);
  report.under("verdict, p99 ms", percentile(pairs.verdict_ms, 99), 5);
  report.under("verdict and ranking, median ms", percentile(pairs.ranking_ms, 50), 0.5);
  report.under("verdict and ranking, p99 ms", percentile(pairs.ranking_ms, 99), 5);

  fmt::print("Any key, the same sentences\n");
  const Trials any = crack_all(cracker, sentences, KeyKind::any);
  const double limit_ms = Milliseconds{time_limit}.count();
  report.at_least("first reading right, %", any.percent_right, 80);
  report.under("verdict and ranking, median ms", percentile(any.ranking_ms, 50), 5);
  report.under("verdict and ranking, longest ms", percentile(any.ranking_ms, 100), limit_ms);
  report.under("giving up on random letters, ms", milliseconds_to_give_up(cracker), limit_ms);

  measure_whole_texts(report, cracker, text);

  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  report.under("peak memory, MiB", static_cast<double>(usage.ru_maxrss) / 1024, 100);
}

std::vector<TimedDataset> slowest_known_datasets() {
  std::vector<TimedDataset> datasets;
  for (const test::SlowDataset& dataset : test::slow_datasets) {
    const auto candidates = split(dataset.candidates, " ");
    const auto words = split(dataset.ciphertext, " ");
    datasets.push_back({{candidates.begin(), candidates.end()}, {words.begin(), words.end()}});
  }
  return datasets;
}

double longest_ms(const std::vector<TimedDataset>& datasets) {
  return std::ranges::max(datasets, {}, &TimedDataset::time).time.count();
}

void measure_datasets(Report& report) {
  fmt::print("Contest datasets, the longest time\n");
  std::vector<TimedDataset> known = slowest_known_datasets();
  for (int timing = 0; timing < 100; ++timing) std::ranges::for_each(known, &TimedDataset::measure);
  report.under(fmt::format("the {} slowest known, ms", known.size()), longest_ms(known), 1);

  Climber climber{1};
  std::vector<TimedDataset> climbed(20);
  for (TimedDataset& dataset : climbed) dataset = climber.climb(climber.random_dataset(), 500ms);
  report.under("20 random ones, hill-climbed, ms", longest_ms(climbed), 1);
}

void print_slower_datasets(std::uint64_t seed) {
  Climber climber{seed};
  std::vector<TimedDataset> datasets = slowest_known_datasets();
  for (int count = 0; count < 10; ++count) datasets.push_back(climber.random_dataset());
  for (const TimedDataset& start : datasets) {
    const TimedDataset slowest = climber.climb(start, 2s);
    fmt::print("{:.3f} ms  {{\"{}\", \"{}\"}},\n", slowest.time.count(),
               fmt::join(slowest.candidates, " "), slowest.ciphertext());
  }
}

bool run(const std::vector<std::string>& arguments) {
  Report report;
  if (arguments.empty()) {
    measure_cryptograms(report, read_fortunes());
    measure_datasets(report);
  } else if (arguments.size() == 2 && arguments[0] == "text") {
    measure_cryptograms(report, read_file(arguments[1]));
  } else if (arguments.size() == 2 && arguments[0] == "climb") {
    print_slower_datasets(std::stoull(arguments[1]));
  } else {
    throw InputError{"usage: cipher_bench [text FILE | climb SEED]"};
  }
  return report.all_met();
}

}  // namespace
}  // namespace ghost::bench

int main(int argc, char** argv) try {
  return ghost::bench::run({argv + 1, argv + argc}) ? 0 : 3;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputc('\n', stderr);
  return 2;
}
