// The pages that are open on a tournament, so that it can wait until each has seen the end.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace ghost::sim {

/// For any thread.
class Viewers {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// A page that has not asked for this long is taken to be closed.
  static constexpr std::chrono::seconds patience{3};

  void await(std::string_view viewer, Time now) {
    constexpr std::size_t max_viewers = 1000;
    const std::scoped_lock lock{mutex_};
    if (last_seen_.size() == max_viewers) forget_silent(now);
    if (last_seen_.size() < max_viewers) last_seen_[std::string{viewer}] = now;
  }
  void forget(std::string_view viewer) {
    const std::scoped_lock lock{mutex_};
    last_seen_.erase(std::string{viewer});
  }
  bool are_awaited(Time now) {
    const std::scoped_lock lock{mutex_};
    forget_silent(now);
    return !last_seen_.empty();
  }

 private:
  void forget_silent(Time now) {
    std::erase_if(last_seen_, [&](const auto& viewer) { return viewer.second + patience < now; });
  }

  std::mutex mutex_;
  std::map<std::string, Time> last_seen_;
};

}  // namespace ghost::sim
