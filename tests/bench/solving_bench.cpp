// What it costs to read a word list and solve each game on it, compared with sorting the same file.
#include <cstdlib>

#include "engine/word_files/word_file.hpp"
#include "tests/bench/against_sort.hpp"

namespace ghost::test {
namespace {

constexpr const char* polish_file = "/usr/share/dict/polish";

struct SolvingTarget {
  std::string_view variant;
  double times_sort;
  double mib;
};

constexpr std::array<SolvingTarget, 4> solving_targets{
    {{"superghost", 4, 150}, {"superduperghost", 4, 150}, {"xghost", 10, 250}, {"spook", 40, 250}}};

void whole_analyses(const std::string& list) {
  fmt::print("On {}:\n", list);
  show_at_most("  against sort", against_sort(list, "--variant ghost", 41).seconds, 0.8, "times");
  for (const auto& [variant, times_sort, mib] : solving_targets) {
    const Cost cost = against_sort(list, fmt::format("--variant {}", variant), 11);
    show_at_most("  against sort", cost.seconds, times_sort, "times");
    show_at_most("  memory", cost.kib / 1024, mib, "MiB");
  }
  fmt::print("On {}:\n", polish_file);
  const Cost cost = against_sort(polish_file, "--alphabet pl", 5);
  show_at_most("  against sort", cost.seconds, 2, "times");
  show_at_most("  memory", cost.kib / 1024, 400, "MiB");
}

void opening_lists(const std::string& list) {
  fmt::print("One round between random players, on {}:\n", list);
  for (const SolvingTarget& target : solving_targets) {
    for (const int opening : {0, 3, 6}) {
      const std::string options = fmt::format("--variant {} --opening {}", target.variant, opening);
      const Cost cost = cost_of(command(
          fmt::format("ghost-sim run --bot random --bot random --transport direct --matches 1 "
                      "--rounds 1 {} --words",
                      options),
          {list}));
      show("run " + options, cost.seconds, fmt::format("s in {:.0f} MiB", cost.kib / 1024));
    }
  }
}

/// Ten copies of a list, each with the alphabet shifted by one more letter.
std::string ten_times(const std::string& list) {
  const std::string words = read_word_file(TextFile::open(list)).words.text();
  std::string text;
  for (int shift = 0; shift < 10; ++shift) {
    for (const char c : words) text += c == '\n' ? c : letter_at((letter_index(c) + shift) % 26);
  }
  return text;
}

/// An analysis that runs out of time must say so, both in its output and by its status.
void large_list(std::string_view name, const std::string& list, std::string_view options) {
  fmt::print("On {}:\n", name);
  const double sort_seconds = cost_of(sorting(list)).seconds;
  show("sort", sort_seconds, "s");
  for (const SolvingTarget& target : solving_targets) {
    const std::string own =
        fmt::format("--variant {} --time-limit 30s {}", target.variant, options);
    ProgramResult outcome;
    const double seconds = seconds_for([&] { outcome = run(analyzing(list, own + " --json")); });
    const auto report = json_of(outcome, outcome.status == 1 ? 1 : 0);
    if (report.at("complete").as_bool() != (outcome.status == 0)) {
      throw std::runtime_error{"the status of analyze " + own + " contradicts its output"};
    }
    show("analyze " + own, seconds, outcome.status == 0 ? "s, complete" : "s, INCOMPLETE");
    show("  against sort", seconds / sort_seconds, "times");
    show("  memory", static_cast<double>(outcome.peak_kib) / 1024, "MiB");
  }
}

}  // namespace
}  // namespace ghost::test

/// Runs the part that is named, or all of them.
int main(int argc, char** argv) {
  using namespace ghost::test;
  return run_benchmark([&] {
    const std::string_view part = argc > 1 ? argv[1] : "";
    if (!part.empty() && part != "whole" && part != "openings" && part != "large") {
      throw std::runtime_error{"the parts are whole, openings and large\n"};
    }
    // NOLINTNEXTLINE(concurrency-mt-unsafe): never set
    const bool has_enable = std::getenv("GHOST_TEST_DATA") != nullptr;
    const std::string list =
        has_enable ? outside_file("words/enable1.txt").string() : ghost::default_word_file;
    if (part.empty() || part == "whole") whole_analyses(list);
    if (part.empty() || part == "openings") opening_lists(list);
    if (part.empty() || part == "large") {
      const TempFolder folder;
      large_list("ten times " + list, folder.write("words.txt", ten_times(list)), "");
      large_list(polish_file, polish_file, "--alphabet pl");
    }
  });
}
