// The requests that wait for a bot's reply: finds one by its id, and knows which times out next.
#pragma once

#include <deque>

#include <boost/intrusive/list.hpp>

#include "engine/rules/game.hpp"
#include "server_sim/lobby/client.hpp"

namespace ghost::sim {

/// Carries one request at a time. While none is open, its owner may keep it in a list of its own.
struct RequestSlot : boost::intrusive::list_base_hook<> {
  std::size_t number = 0;
  std::uint64_t id = 0;
  Client* asked = nullptr;  // null unless a request is open
  Time sent;
  Time deadline;

  bool is_open() const { return asked != nullptr; }
};

/// `Slot` derives from RequestSlot. An id holds its slot's number, so a reply needs no search.
template <class Slot>
class RequestTable {
 public:
  std::deque<Slot>& slots() { return slots_; }
  const std::deque<Slot>& slots() const { return slots_; }
  std::size_t open_count() const { return open_.size(); }
  Time next_deadline() const { return open_.empty() ? net::never : open_.front().deadline; }

  Slot& add_slot(const Game& game) {
    Slot& slot = slots_.emplace_back(game);
    slot.number = slots_.size() - 1;
    return slot;
  }

  /// The list is in the order of the deadlines. A bot's request passes only those of people.
  void open(Slot& slot, Client& client, Time now, Duration time) {
    slot.id = ++serial_ * id_stride + slot.number;
    slot.asked = &client;
    slot.sent = now;
    slot.deadline = now + time;
    auto later = open_.end();
    while (later != open_.begin() && std::prev(later)->deadline > slot.deadline) --later;
    open_.insert(later, slot);
  }

  void close(Slot& slot) {
    open_.erase(open_.iterator_to(slot));
    slot.asked = nullptr;
  }

  /// Null unless that request is open, and was sent to this client.
  Slot* find(const Client& client, std::uint64_t id) {
    Slot* const slot = id % id_stride < slots_.size() ? &slots_[id % id_stride] : nullptr;
    return slot != nullptr && slot->id == id && slot->asked == &client ? slot : nullptr;
  }

  /// A request whose time is up, if there is one. The caller must close it.
  Slot* overdue(Time now) {
    return open_.empty() || next_deadline() > now ? nullptr : &open_.front();
  }

 private:
  static constexpr std::size_t id_stride = std::size_t{1} << 18;
  static_assert(max_concurrency <= id_stride);

  std::deque<Slot> slots_;
  boost::intrusive::list<Slot> open_;
  std::uint64_t serial_ = 0;
};

}  // namespace ghost::sim
