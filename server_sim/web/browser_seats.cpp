#include "server_sim/web/browser_seats.hpp"

#include <algorithm>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "common/net/crypto.hpp"
#include "common/text/json_text.hpp"

namespace ghost::sim {
namespace {

constexpr std::string_view seats_path = "/seats/";
constexpr std::string_view free_seat_path = "/seats/free";

}  // namespace

BrowserSeats::BrowserSeats(const SeatOffer& offer, std::function<Labels()> labels)
    : opponents_{offer.opponents}, labels_{std::move(labels)} {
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

bool BrowserSeats::admits(std::string_view path, net::Time now) const {
  if (path != free_seat_path) return seat_at(path, now) < seats_.size();
  return queue_.size() < max_queued_visitors && std::ranges::any_of(seats_, &Seat::is_for_visitors);
}

void BrowserSeats::on_open(net::Link& socket, std::string_view path, net::Time now) {
  // Others may have come first during the handshake.
  if (!admits(path, now)) return socket.close();
  if (path != free_seat_path) return open_seat(seats_[seat_at(path, now)], socket, false, now);
  queue_.push_back(&socket);
  advance_queue(now, true);
}

/// The pings of those who wait make this happen every few seconds.
void BrowserSeats::advance_queue(net::Time now, bool has_changed) {
  for (; !queue_.empty() && seat_at(free_seat_path, now) < seats_.size(); has_changed = true) {
    open_seat(seats_[seat_at(free_seat_path, now)], *queue_.front(), true, now);
    queue_.pop_front();
  }
  for (std::size_t place = 0; has_changed && place < queue_.size(); ++place)
    queue_[place]->send(fmt::format("queue {}\n", place + 1));
}

void BrowserSeats::open_seat(Seat& seat, net::Link& page, bool is_new_visitor, net::Time now) {
  if (seat.page != nullptr) {
    seat.page->send(is_new_visitor ? "expired\n" : "replaced\n");
    close_page(seat, now);
  }
  if (is_new_visitor) seat.secret = net::random_secret();
  seat.page = &page;
  seat.free_at = now + kept_when_unused;
  const Labels labels = labels_();
  boost::json::array opponents;
  for (const auto& [name, level] : opponents_) {
    const Label label = labels.contains(name) ? labels.at(name) : Label{name};
    if (label.is_hidden) continue;
    opponents.emplace_back(
        boost::json::object{{"login", name}, {"name", label.name}, {"level", level}});
  }
  const boost::json::object greeting{
      {"name", seat.name}, {"secret", seat.secret}, {"opponents", std::move(opponents)}};
  page.send("seat " + json_text(greeting) + '\n');
  send_awaited();
  take_from_page(seat, is_new_visitor ? "reset" : "sync", now);
}

void BrowserSeats::on_bytes(net::Link& link, std::string_view bytes, net::Time now) {
  if (Seat* const seat = seat_of(link))
    return &link == seat->bot ? take_from_bot(*seat, bytes, now)
                              : take_from_page(*seat, bytes, now);
  if (link.unsent() > max_unsent_bytes) {
    link.close();
    return on_close(link, now);
  }
  link.send("pong\n");
  advance_queue(now, false);
}

void BrowserSeats::on_close(net::Link& link, net::Time now) {
  Seat* const seat = seat_of(link);
  if (seat == nullptr) return advance_queue(now, std::erase(queue_, &link) > 0);
  if (&link == seat->page) return forget_page(*seat, now);
  seat->bot = nullptr;
  if (seat->page == nullptr) return;
  seat->page->send("end\n");
  close_page(*seat, now);
}

BrowserSeats::Seat* BrowserSeats::seat_of(const net::Link& link) {
  const auto found = std::ranges::find_if(
      seats_, [&](const Seat& seat) { return &link == seat.bot || &link == seat.page; });
  return found == seats_.end() ? nullptr : &*found;
}

void BrowserSeats::note_table(Seat& seat, std::string_view lines) {
  // Inside a JSON string, its quotes would be escaped.
  constexpr std::string_view key = R"("is_waiting":)";
  const std::size_t at = lines.rfind(key);
  if (at == std::string_view::npos) return;
  const bool is_ready = lines.substr(at + key.size()).starts_with("true");
  if (std::exchange(seat.is_ready, is_ready) != is_ready) send_awaited();
}

/// Tells the people who are ready which of their friends are not.
void BrowserSeats::send_awaited() const {
  boost::json::array names;
  for (const Seat& seat : seats_) {
    if (!seat.is_for_visitors && !seat.is_ready) names.emplace_back(seat.name);
  }
  for (const Seat& seat : seats_) {
    if (seat.is_ready && seat.page != nullptr && !seat.is_for_visitors)
      seat.page->send("awaited " + json_text(names) + '\n');
  }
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
  note_table(seat, std::string_view{seat.partial_line}.substr(0, whole));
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
