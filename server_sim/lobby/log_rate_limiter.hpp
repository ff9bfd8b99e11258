// Keeps peers from filling a log: each may cause a line, but only so many lines are written.
#pragma once

#include "common/cli/log.hpp"
#include "common/net/link.hpp"

namespace ghost::sim {

class LogRateLimiter {
 public:
  explicit LogRateLimiter(const cli::Log& log) : log_{&log} {}

  /// The log, or a silent one if the ration is spent.
  const cli::Log& at(net::Time now) {
    if (now >= renewal_) {
      renewal_ = now + period;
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
  net::Time renewal_ = net::Time::min();
  std::uint64_t lines_ = 0;
};

}  // namespace ghost::sim
