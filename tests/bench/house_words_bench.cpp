// What a ban of 1,000 words costs a tournament, in the processor time of the server and its bots.
#include <fmt/ranges.h>
#include <sys/resource.h>

#include "engine/text/text_file.hpp"
#include "engine/words/letters.hpp"
#include "tests/support/measuring.hpp"

namespace ghost::test {
namespace {

/// Of wamerican, spread over the whole list.
std::string thousand_words() {
  const std::string text = read_file("/usr/share/dict/american-english");
  std::vector<std::string_view> words = split(text, "\n");
  std::erase_if(words, [](std::string_view word) { return word.size() < 4 || !is_a_to_z(word); });
  Random{1}.shuffle(words);
  words.resize(1000);
  return fmt::format("{}", fmt::join(words, ","));
}

double seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double processor_seconds(std::string_view options, const Words& more) {
  const double before = seconds_of_children();
  json_of(run(command(fmt::format("ghost-sim run --json --seed 1 {}", options), more)));
  return seconds_of_children() - before;
}

void compare_house_words() {
  constexpr int pairs_of_runs = 3;
  const std::string words = thousand_words();
  fmt::print("Processor time with --ban over that without, medians of {} alternating pairs\n",
             pairs_of_runs);
  for (const auto& [what, options] : std::vector<std::pair<std::string_view, std::string_view>>{
           {"minimax and random", "--bot minimax --bot random --matches 3000"},
           {"the same, 1,000 matches at once",
            "--bot minimax --bot random --matches 10000 --concurrency 1000"},
           {"the same without sockets",
            "--bot minimax --bot random --matches 100000 --transport direct"},
           {"minimax and random in superghost",
            "--bot minimax --bot random --matches 500 --variant superghost"},
           {"champion and minimax", "--bot champion --bot minimax --matches 2000"},
           {"champion, casual and random at three seats, without repeats",
            "--bot champion --bot casual --bot random --players 3 --no-repeats --matches 600"}}) {
    std::vector<double> ratios;
    ratios.reserve(pairs_of_runs);
    for (int repeat = 0; repeat < pairs_of_runs; ++repeat) {
      const double plain = processor_seconds(options, {});
      ratios.push_back(processor_seconds(options, {"--ban", words}) / plain);
    }
    show_at_most(what, median(ratios), 1.5, "x");
  }
}

}  // namespace
}  // namespace ghost::test

int main() {
  return ghost::test::run_benchmark(ghost::test::compare_house_words);
}
