// Means with their 95% intervals, and the lines that set them against their targets.
#pragma once

#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include <fmt/format.h>

namespace ghost::bench {

/// From ten or more independent runs, or batches of one run.
struct Figure {
  static Figure of(int samples, const auto& measure) {
    std::vector<double> values(samples);
    for (int sample = 0; sample < samples; ++sample) values[sample] = measure(sample);
    const double mean = std::reduce(values.begin(), values.end()) / samples;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const double students_t = 1.96 + 2.7 / (samples - 1);
    return {mean, students_t * std::sqrt(squares / (samples - 1) / samples)};
  }

  double mean = 0;
  double margin = 0;
};

class Scorecard {
 public:
  static void heading(std::string_view text) { fmt::print("\n{}\n", text); }

  static void note(std::string_view what, Figure figure, std::string_view remark = "") {
    fmt::print("  {:<44}{:>7.2f} ± {:<6.2f}{}\n", what, figure.mean, figure.margin, remark);
    std::fflush(stdout);
  }

  void check(std::string_view what, Figure figure, std::string_view target, bool is_met) {
    note(what, figure, fmt::format("{:<34}{}", target, is_met ? "met" : "MISSED"));
    all_met_ = all_met_ && is_met;
  }
  void at_most(std::string_view what, Figure figure, double limit) {
    check(what, figure, fmt::format("at most {}", limit), figure.mean <= limit);
  }

  int exit_status() const { return all_met_ ? 0 : 3; }

 private:
  bool all_met_ = true;
};

}  // namespace ghost::bench
