// Decides when a line bot's program is ready, although it may print a banner first.
#pragma once

#include <string>
#include <vector>

#include "common/net/link.hpp"
#include "engine/rules/rules.hpp"

namespace ghost::bot {

/// Any line may be the answer to `start`. After one that could also be a banner, the program is
/// asked for a practice move, and is ready once it has made that.
class Startup {
 public:
  /// Sends `start`. `link` must outlive it.
  Startup(net::Link& link, const Rules& rules, net::Duration move_time);

  /// For a line that is no remark.
  void on_line(std::string_view line, net::Time now);
  void on_time(net::Time now);
  net::Time next_wake() const { return is_ready_ ? net::never : next_look_; }

  bool is_ready() const { return is_ready_; }
  bool wants_verdicts() const { return wants_verdicts_; }
  /// Once it is ready: the first line that was one too many, if any.
  const std::string* banner() const { return made_move_ && lines_ > 2 ? &first_line_ : nullptr; }

 private:
  net::Link* link_;
  Rules rules_;
  net::Duration move_time_;
  std::string first_line_;
  std::size_t lines_ = 0;
  bool wants_verdicts_ = false;
  bool has_read_practice_ = false;
  bool made_move_ = false;
  bool is_ready_ = false;
  net::Time next_look_ = net::never;
};

}  // namespace ghost::bot
