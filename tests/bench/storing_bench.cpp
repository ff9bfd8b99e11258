// What storing results, and serving the live page, cost a tournament over TCP.
#include "tests/support/measuring.hpp"

namespace ghost::test {
namespace {

constexpr int matches = 50'000;
constexpr int pairs_of_runs = 11;

double matches_per_second(const Words& options) {
  Words command{"ghost-sim", "run", "--bot",    "minimax", "--bot",     "random",
                "--opening", "2",   "--rounds", "1",       "--matches", std::to_string(matches)};
  command.insert(command.end(), options.begin(), options.end());
  command.emplace_back("--json");
  return matches / seconds_for([&] { json_of(run(command)); });
}

void compare_storing() {
  std::vector<double> plain;
  std::vector<double> stored;
  std::vector<double> served;
  for (int repeat = 0; repeat < pairs_of_runs; ++repeat) {
    const TempFolder folder;
    const double with_database = matches_per_second({"--db", folder.path("results.db")});
    plain.push_back(matches_per_second({}));
    stored.push_back(with_database / plain.back());
    served.push_back(matches_per_second({"--http", "0"}) / plain.back());
  }
  fmt::print("{} one-round matches over TCP, medians of {} alternating runs\n", matches,
             pairs_of_runs);
  fmt::print("plain        {:.0f} matches a second\n", median(plain));
  fmt::print("with --db    {:.2f} of that (target: at least 0.80)\n", median(stored));
  fmt::print("with --http  {:.2f} of that\n", median(served));
}

}  // namespace
}  // namespace ghost::test

int main() {
  return ghost::test::run_benchmark(ghost::test::compare_storing);
}
