// A person's seat on a page in a browser.
//
// The page gets `table JSON` whenever anything changes, and at last `end`. It sends
// `play OPPONENT`, `leave`, `hint QUESTION`, and `answer QUESTION LINE` with a line bot's answer.
// One for a closed question is dropped, and an illegal one is refused.
#pragma once

#include "bot/person/person_seat.hpp"
#include "bot/session/line_splitter.hpp"

namespace ghost::bot {

/// A page may come and go, so it is always sent all that it shows.
class PageView final : public PersonView {
 public:
  explicit PageView(net::Link& page) : page_{&page} {}

  bool shows_turns() const override { return true; }
  void on_change() override { has_changed_ = true; }
  void on_time(PersonSeat& seat, Time now) override { send_table(seat, now); }
  Time next_wake() const override { return has_changed_ ? next_table_ : net::never; }
  void on_end(const PersonSeat& seat, Time now) override;

  bool owns(const net::Link& link) const override { return &link == page_; }
  void on_bytes(PersonSeat& seat, std::string_view bytes, Time now) override;
  void on_close() override { page_ = nullptr; }

 private:
  void on_line(PersonSeat& seat, std::string_view line, Time now);
  bool shows_match(const PersonSeat& seat) const;
  void send_table(const PersonSeat& seat, Time now);

  net::Link* page_;
  LineSplitter input_;
  std::shared_ptr<const ShownMatch> hidden_;  // the match of the seat's previous visitor
  bool has_changed_ = false;
  Time next_table_;
};

}  // namespace ghost::bot
