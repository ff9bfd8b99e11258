// Sends the bot's replies, at once or at a set time.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>
#include <variant>

#include "bot/session/session_context.hpp"
#include "engine/rules/round.hpp"
#include "proto/ghost.pb.h"

namespace ghost::bot {

/// A reply, and whether it is `minimax`'s in place of the player's own.
struct Answer {
  Reply reply;
  bool is_fallback = false;
};

class Replies {
 public:
  static constexpr std::size_t max_held = 250'000;

  struct HoldKey {
    Time due;
    std::uint64_t request;

    bool operator<(const HoldKey& other) const {
      return std::tie(due, request) < std::tie(other.due, other.request);
    }
  };

  explicit Replies(SessionContext& context) : context_{&context} {}

  /// `sequence` is that of the request.
  void send(std::uint64_t request, const Sequence& sequence, const Answer& answer,
            Duration spent = {});
  /// Forfeits the round, and tells the server what a line bot printed.
  void send_illegal(std::uint64_t request, std::string_view printed, Duration spent = {});
  void send_stray_line(std::string_view printed);
  /// What `send_illegal` sent for this request, unless that was long ago; otherwise null.
  const std::string* find_illegal(std::uint64_t request) const;
  /// Sends `answer` at `key.due`, or at once if too many are held.
  void hold(HoldKey key, const Sequence& sequence, const Answer& answer, Time asked);
  /// Sends `better` at `earliest` or now in place of the held answer, unless that was already sent.
  void improve(HoldKey key, const Answer& better, Time now, Time earliest);
  void clear() { held_.clear(); }

  /// Learns the lag from how long the server says that our last reply took.
  void note_timing(const v1::Request& request, Time now);

  void on_time(Time now);
  Time next_wake() const { return held_.empty() ? net::never : held_.begin()->first.due; }

 private:
  void send_last(std::uint64_t request, Duration spent);

  struct Held {
    Sequence sequence;
    Answer answer;
    Time asked;
  };

  SessionContext* context_;
  std::map<HoldKey, Held> held_;
  std::deque<std::pair<std::uint64_t, std::string>> illegal_;  // the latest first
  v1::BotMessage last_;
  Duration last_spent_{};
};

}  // namespace ghost::bot
