// What storing results, and serving the live page, cost a tournament over TCP.
#include <algorithm>
#include <chrono>
#include <map>

#include <fmt/core.h>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {
namespace {

constexpr int matches = 100'000;
constexpr int repeats = 7;

double matches_per_second(const Words& options) {
  Words command{"ghost-sim", "run", "--bot",    "minimax", "--bot",     "random",
                "--opening", "2",   "--rounds", "1",       "--matches", std::to_string(matches)};
  command.insert(command.end(), options.begin(), options.end());
  const auto start = std::chrono::steady_clock::now();
  const Outcome outcome = run(command);
  if (outcome.status != 0) throw std::runtime_error{outcome.err};
  return matches / std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

void compare() {
  std::map<std::string, std::vector<double>> rates;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const TempFolder folder;
    rates["plain"].push_back(matches_per_second({}));
    rates["with --db"].push_back(matches_per_second({"--db", folder.path("results.db")}));
    rates["with --http"].push_back(matches_per_second({"--http", "0"}));
  }
  fmt::print("{} one-round matches over TCP, the median of {} alternating runs\n", matches,
             repeats);
  for (auto& [name, runs] : rates) std::ranges::sort(runs);
  for (const auto& [name, runs] : rates) {
    fmt::print("{:12} {:7.0f} matches a second, {:.2f} of plain\n", name, runs[repeats / 2],
               runs[repeats / 2] / rates["plain"][repeats / 2]);
  }
}

}  // namespace
}  // namespace ghost::test

int main() try { ghost::test::compare(); } catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
