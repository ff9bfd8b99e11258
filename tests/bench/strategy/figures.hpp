// Means with their 95% intervals, and the lines that set them against their targets.
#pragma once

#include <cmath>
#include <numeric>
#include <vector>

#include <fmt/format.h>

namespace ghost::bench {

/// From ten or more independent runs, or batches of one run.
struct Figure {
  static Figure of(const std::vector<double>& values) {
    const auto samples = static_cast<double>(values.size());
    const double mean = std::reduce(values.begin(), values.end()) / samples;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const double students_t = 1.96 + 2.7 / (samples - 1);
    return {mean, students_t * std::sqrt(squares / (samples - 1) / samples)};
  }

  static Figure of(int samples, const auto& measure) {
    std::vector<double> values(samples);
    for (double& value : values) value = measure();
    return of(values);
  }

  double mean = 0;
  double margin = 0;
};

inline void heading(std::string_view text) {
  fmt::print("\n{}\n", text);
}

inline void note(std::string_view what, Figure figure, std::string_view remark = "") {
  fmt::print("  {:<48}{:>7.2f} ± {:<6.2f}{}\n", what, figure.mean, figure.margin, remark);
  std::fflush(stdout);
}

inline void check(std::string_view what, Figure figure, std::string_view target, bool is_met) {
  note(what, figure, fmt::format("{}: {}", target, is_met ? "met" : "MISSED"));
}

inline void check_at_most(std::string_view what, Figure figure, double limit) {
  check(what, figure, fmt::format("at most {}", limit), figure.mean <= limit);
}

}  // namespace ghost::bench
