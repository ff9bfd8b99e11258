// Searches for contest datasets that are slow to decide, by hill-climbing on the time they take.
#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "engine/cipher/solver.hpp"
#include "engine/random.hpp"

namespace ghost::bench {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

struct TimedDataset {
  std::vector<std::string> candidates;
  std::vector<std::string> cipher_words;
  Milliseconds time = Milliseconds::max();  // the shortest so far, as noise only adds to it

  std::string ciphertext() const { return fmt::format("{}", fmt::join(cipher_words, " ")); }

  bool is_within_contest_limits() const {
    const auto fits = [](const std::string& word) { return !word.empty() && word.size() <= 20; };
    return candidates.size() <= 20 && ciphertext().size() < 80 &&
           std::ranges::all_of(candidates, fits) && std::ranges::all_of(cipher_words, fits);
  }

  /// Times all that `decipher` does for a dataset that it has read.
  void measure() {
    const std::string text = ciphertext();
    const auto start = Clock::now();
    decide(cipher::Lexicon{WordList{{candidates.begin(), candidates.end()}}}, text,
           cipher::KeyKind::pairs, [] { return false; });
    time = std::min<Milliseconds>(time, Clock::now() - start);
  }
};

class Climber {
 public:
  explicit Climber(std::uint64_t seed) : random_{seed} {}

  /// Short words leave the most freedom.
  TimedDataset random_dataset() {
    const int shortest = 1 + random_.below(3);
    const int lengths = 1 + random_.below(2);
    const auto draw_word = [&] {
      std::string word(shortest + random_.below(lengths), ' ');
      for (char& c : word) c = random_.pick(cipher::all_letters);
      return word;
    };
    TimedDataset dataset{std::vector<std::string>(20),
                         std::vector<std::string>(5 + random_.below(10))};
    std::ranges::generate(dataset.candidates, draw_word);
    std::ranges::generate(dataset.cipher_words, draw_word);
    return dataset;
  }

  /// The slowest dataset met on the way up from `current`.
  TimedDataset climb(TimedDataset current, Milliseconds duration) {
    constexpr int timings = 3;
    constexpr double tolerance = 0.97;  // small steps down lead off a plateau
    for (int timing = 0; timing < timings; ++timing) current.measure();
    TimedDataset slowest = current;
    for (const auto start = Clock::now(); Clock::now() - start < duration;) {
      TimedDataset next{current.candidates, current.cipher_words};
      do mutate(random_.chance(0.5) ? next.candidates : next.cipher_words);
      while (random_.chance(0.3));
      if (!next.is_within_contest_limits()) continue;
      const auto is_slow = [&] { return next.time > current.time * tolerance; };
      for (int timing = 0; timing < timings && is_slow(); ++timing) next.measure();
      if (is_slow()) current = next;
      if (current.time > slowest.time) slowest = current;
    }
    return slowest;
  }

 private:
  void mutate(std::vector<std::string>& words) {
    const auto chosen = words.begin() + random_.below(std::ssize(words));
    const std::size_t position = random_.below(chosen->size() + 1);
    const char letter = random_.pick(cipher::all_letters);
    const int kind = random_.below(10);
    if (kind == 0) {
      if (words.size() > 1) words.erase(chosen);
    } else if (kind == 1) {
      words.push_back(std::string{*chosen}.replace(position, 1, 1, letter));
    } else if (kind == 2) {
      chosen->erase(position, 1);
    } else if (kind == 3) {
      std::ranges::reverse(*chosen);
    } else {
      chosen->replace(position, 1, 1, letter);
    }
  }

  Random random_;
};

}  // namespace ghost::bench
