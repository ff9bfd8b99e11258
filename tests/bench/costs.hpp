// The time and memory that a command takes, measured in turn with another's.
#pragma once

#include <array>
#include <utility>

#include "tests/support/measuring.hpp"

namespace ghost::test {

struct Cost {
  double seconds = 0;
  double kib = 0;
};

inline Cost cost_of(const Words& line) {
  ProgramResult outcome;
  const double seconds = seconds_for([&] { outcome = run(line); });
  if (outcome.status != 0) throw std::runtime_error{outcome.err};
  return {seconds, static_cast<double>(outcome.peak_kib)};
}

/// The median costs of two jobs, which are done in turn.
std::pair<Cost, Cost> alternate(const auto& one, const auto& other, int repeats) {
  std::array<std::vector<double>, 4> samples;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const Cost first = one();
    const Cost second = other();
    for (std::size_t index = 0;
         const double sample : {first.seconds, first.kib, second.seconds, second.kib}) {
      samples[index++].push_back(sample);
    }
  }
  return {{median(samples[0]), median(samples[1])}, {median(samples[2]), median(samples[3])}};
}

inline std::pair<Cost, Cost> compare(const Words& one, const Words& other, int repeats) {
  return alternate([&] { return cost_of(one); }, [&] { return cost_of(other); }, repeats);
}

}  // namespace ghost::test
