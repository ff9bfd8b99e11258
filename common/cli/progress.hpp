// A line on the terminal that shows how a long run is going.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace ghost::cli {

/// `done` is from 1 to `total`.
std::string progress_bar(std::uint64_t done, std::uint64_t total, std::string_view things,
                         std::chrono::duration<double> elapsed);

/// Writes to standard error, and only if that is a terminal. The line is erased at the end.
class Progress {
 public:
  explicit Progress(bool wanted = true);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// Whether it is time to draw again. Short runs never show the line.
  bool due() const;
  void show(std::string_view line);
  /// If a redraw is due, shows a bar with the remaining time.
  void show(std::uint64_t done, std::uint64_t total, std::string_view things);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool enabled_;
  bool visible_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace ghost::cli
