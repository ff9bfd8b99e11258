// Lets a page in to the seat whose secret it has, and passes lines between it and the seat's bot.
//
// The WebSocket is at /seats/SECRET. Besides the bot's lines, the page gets `seat JSON`,
// `awaited JSON`, `queue PLACE` and `pong`, or `replaced` or `expired` when it has lost the seat.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "common/http/socket_handler.hpp"
#include "common/plan/plan.hpp"

namespace ghost::sim {

struct SeatOffer {
  struct Seat {
    std::string name;
    std::string secret;  // empty for a seat that any visitor may take
  };

  struct Opponent {
    std::string name;
    std::string_view level;  // as in "easy"; empty if that is not known
  };

  bool has_visitors() const { return !seats.empty() && seats.front().secret.empty(); }

  std::vector<Seat> seats;
  std::vector<Opponent> opponents;  // that a visitor may choose from
};

/// Each seat is played by a `ghost-bot`, which knows the game. This knows only who sits where.
class BrowserSeats final : public http::SocketHandler {
 public:
  /// A visitor's seat may go to another once its page is closed, or is not used, for this long.
  static constexpr std::chrono::minutes kept_when_closed{1};
  static constexpr std::chrono::minutes kept_when_unused{15};
  /// A page that sends more messages than this within a second is cut off.
  static constexpr int max_messages = 50;
  static constexpr std::size_t max_unsent_bytes = 1 << 20;

  static constexpr std::size_t max_queued_visitors = 100;

  /// `labels` says how opponents are shown now.
  explicit BrowserSeats(
      const SeatOffer& offer, std::function<Labels()> labels = [] { return Labels{}; });

  void on_start(std::span<net::Link* const> programs) override;
  bool admits(std::string_view path, net::Time now) const override;
  void on_open(net::Link& socket, std::string_view path, net::Time now) override;
  void on_bytes(net::Link& link, std::string_view bytes, net::Time now) override;
  void on_close(net::Link& link, net::Time now) override;

 private:
  struct Seat {
    std::string name;
    std::string secret;
    bool is_for_visitors = false;
    net::Time free_at = net::Time::min();
    net::Link* bot = nullptr;
    net::Link* page = nullptr;
    std::string partial_line;  // from the bot
    bool is_ready = false;     // its person has asked for a match
    net::Time second_ends;
    int messages = 0;  // from the page, in that second
  };

  /// Past the last seat if the path leads to none.
  std::size_t seat_at(std::string_view path, net::Time now) const;
  /// Null for a visitor in the queue.
  Seat* seat_of(const net::Link& link);
  void open_seat(Seat& seat, net::Link& page, bool is_new_visitor, net::Time now);
  void advance_queue(net::Time now, bool has_changed);
  void note_table(Seat& seat, std::string_view lines);
  void send_awaited() const;
  static void take_from_page(Seat& seat, std::string_view message, net::Time now);
  void take_from_bot(Seat& seat, std::string_view bytes, net::Time now);
  static void close_page(Seat& seat, net::Time now);
  static void forget_page(Seat& seat, net::Time now);

  std::vector<Seat> seats_;
  std::vector<SeatOffer::Opponent> opponents_;
  std::function<Labels()> labels_;
  std::deque<net::Link*> queue_;  // the visitors who wait for a seat
};

}  // namespace ghost::sim
