// Limits the rate of log lines that peers trigger, so that they cannot flood the log.
#pragma once

#include "common/cli/log.hpp"
#include "common/net/link.hpp"

namespace ghost::sim {

class LogRateLimiter {
 public:
  explicit LogRateLimiter(const cli::Log& log) : log_{&log} {}

  /// The log, or a silent one if this period's limit has been reached.
  const cli::Log& at(net::Time now) {
    if (now >= period_end_) {
      period_end_ = now + period;
      lines_ = 0;
    }
    if (++lines_ == lines_per_period + 1) {
      log_->warning("too many comings and goings to list them all this minute");
    }
    return lines_ <= lines_per_period ? *log_ : silent_;
  }

 private:
  static constexpr std::chrono::minutes period{1};
  static constexpr std::uint64_t lines_per_period = 200;

  const cli::Log* log_;
  cli::Log silent_;
  net::Time period_end_ = net::Time::min();
  std::uint64_t lines_ = 0;
};

}  // namespace ghost::sim
