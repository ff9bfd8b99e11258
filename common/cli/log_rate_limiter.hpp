// Limits the rate of log lines that peers trigger, so that they cannot flood the log.
#pragma once

#include <chrono>
#include <cstdint>

#include "common/cli/log.hpp"

namespace ghost::cli {

class LogRateLimiter {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// `subject` is a constant that says what the lines are about, in the plural.
  LogRateLimiter(const Log& log, std::string_view subject, std::uint64_t lines_per_minute = 200)
      : log_{&log}, subject_{subject}, lines_per_minute_{lines_per_minute} {}

  /// The log, or a silent one if this minute's limit has been reached.
  const Log& at(Time now) {
    if (now >= minute_end_) {
      minute_end_ = now + std::chrono::minutes{1};
      lines_ = 0;
    }
    if (++lines_ == lines_per_minute_ + 1) {
      log_->warning("too many {} to list them all this minute", subject_);
    }
    return lines_ <= lines_per_minute_ ? *log_ : silent_;
  }

 private:
  const Log* log_;
  Log silent_;
  std::string_view subject_;
  std::uint64_t lines_per_minute_;
  Time minute_end_ = Time::min();
  std::uint64_t lines_ = 0;
};

}  // namespace ghost::cli
