#include "server_sim/web/browser_seats.hpp"

#include <algorithm>

#include <boost/json/value.hpp>

#include "common/net/crypto.hpp"
#include "common/text/json_text.hpp"

namespace ghost::sim {
namespace {

constexpr std::string_view seats_path = "/seats/";
constexpr std::string_view free_seat_path = "/seats/free";

}  // namespace

BrowserSeats::BrowserSeats(const SeatOffer& offer) : opponents_{offer.opponents} {
  for (const auto& [name, secret] : offer.seats) seats_.push_back({name, secret, secret.empty()});
}

void BrowserSeats::on_start(std::span<net::Link* const> programs) {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) seats_[seat].bot = programs[seat];
}

std::size_t BrowserSeats::seat_at(std::string_view path, net::Time now) const {
  if (!path.starts_with(seats_path)) return seats_.size();
  const auto fits = [&](const Seat& seat) {
    if (seat.bot == nullptr) return false;
    if (path == free_seat_path) return seat.is_for_visitors && seat.free_at <= now;
    return !seat.secret.empty() && net::same_secret(seat.secret, path.substr(seats_path.size()));
  };
  // Of the free seats, the one whose last visitor is the least likely to come back.
  const auto best = std::ranges::min_element(
      seats_, {}, [&](const Seat& seat) { return std::pair{!fits(seat), seat.free_at}; });
  return best != seats_.end() && fits(*best) ? best - seats_.begin() : seats_.size();
}

void BrowserSeats::on_open(net::Link& socket, std::string_view path, net::Time now) {
  // Another visitor may have taken the last seat during the handshake.
  if (!admits(path, now)) return socket.close();
  Seat& seat = seats_[seat_at(path, now)];
  const bool is_new_visitor = path == free_seat_path;
  if (seat.page != nullptr) {
    seat.page->send(is_new_visitor ? "expired\n" : "replaced\n");
    close_page(seat, now);
  }
  if (is_new_visitor) seat.secret = net::random_secret();
  seat.page = &socket;
  seat.free_at = now + kept_when_unused;
  const boost::json::object greeting{
      {"name", seat.name},
      {"secret", seat.secret},
      {"opponents", boost::json::array(opponents_.begin(), opponents_.end())}};
  socket.send("seat " + json_text(greeting) + '\n');
  take_from_page(seat, is_new_visitor ? "reset" : "sync", now);
}

void BrowserSeats::on_bytes(net::Link& link, std::string_view bytes, net::Time now) {
  Seat& seat = seat_of(link);
  (&link == seat.bot ? take_from_bot : take_from_page)(seat, bytes, now);
}

void BrowserSeats::on_close(net::Link& link, net::Time now) {
  Seat& seat = seat_of(link);
  if (&link == seat.page) return forget_page(seat, now);
  seat.bot = nullptr;
  if (seat.page == nullptr) return;
  seat.page->send("end\n");
  close_page(seat, now);
}

BrowserSeats::Seat& BrowserSeats::seat_of(const net::Link& link) {
  return *std::ranges::find_if(
      seats_, [&](const Seat& seat) { return &link == seat.bot || &link == seat.page; });
}

void BrowserSeats::take_from_page(Seat& seat, std::string_view message, net::Time now) {
  if (now >= seat.second_ends) {
    seat.second_ends = now + std::chrono::seconds{1};
    seat.messages = 0;
  }
  const bool is_one_line = message.find('\n') == std::string_view::npos;
  if (++seat.messages > max_messages || !is_one_line ||
      std::max(seat.bot->unsent(), seat.page->unsent()) > max_unsent_bytes) {
    return close_page(seat, now);
  }
  // A script cannot see the WebSocket's own pings, so it has these to tell that we still answer.
  if (message == "ping") return seat.page->send("pong\n");
  seat.free_at = now + kept_when_unused;
  seat.bot->send(std::string{message} + '\n');
}

void BrowserSeats::take_from_bot(Seat& seat, std::string_view bytes, net::Time now) {
  seat.partial_line += bytes;
  const std::size_t whole = seat.partial_line.rfind('\n') + 1;
  if (seat.page != nullptr && whole > 0) {
    seat.page->send(std::string_view{seat.partial_line}.substr(0, whole));
    if (seat.page->unsent() > max_unsent_bytes) close_page(seat, now);
  }
  seat.partial_line.erase(0, whole);
}

void BrowserSeats::close_page(Seat& seat, net::Time now) {
  seat.page->close();
  forget_page(seat, now);
}

void BrowserSeats::forget_page(Seat& seat, net::Time now) {
  seat.page = nullptr;
  seat.free_at = now + kept_when_closed;
}

}  // namespace ghost::sim
