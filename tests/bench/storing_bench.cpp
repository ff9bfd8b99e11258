// What storing results, and serving the live page, cost a tournament over TCP.
#include <algorithm>
#include <chrono>

#include <fmt/core.h>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {
namespace {

constexpr int matches = 50'000;
constexpr int repeats = 11;

double matches_per_second(const Words& options) {
  Words command{"ghost-sim", "run", "--bot",    "minimax", "--bot",     "random",
                "--opening", "2",   "--rounds", "1",       "--matches", std::to_string(matches)};
  command.insert(command.end(), options.begin(), options.end());
  const auto start = std::chrono::steady_clock::now();
  const Outcome outcome = run(command);
  if (outcome.status != 0) throw std::runtime_error{outcome.err};
  return matches / std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void compare() {
  std::vector<double> plain;
  std::vector<double> stored;
  std::vector<double> served;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const TempFolder folder;
    const double with_database = matches_per_second({"--db", folder.path("results.db")});
    plain.push_back(matches_per_second({}));
    stored.push_back(with_database / plain.back());
    served.push_back(matches_per_second({"--http", "0"}) / plain.back());
  }
  fmt::print("{} one-round matches over TCP, medians of {} alternating runs\n", matches, repeats);
  fmt::print("plain        {:.0f} matches a second\n", median(plain));
  fmt::print("with --db    {:.2f} of that (target: at least 0.80)\n", median(stored));
  fmt::print("with --http  {:.2f} of that\n", median(served));
}

}  // namespace
}  // namespace ghost::test

int main() try { ghost::test::compare(); } catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
