// A person's seat at the terminal.
#pragma once

#include "bot/person/console.hpp"
#include "bot/person/person_seat.hpp"

namespace ghost::bot {

/// It reads a line only when it has asked for one, so a person or a pipe may type ahead.
class TerminalView final : public PersonView {
 public:
  /// What follows when the person quits.
  struct Quitting {
    std::function<void()> notify;
    /// Whether the substitute finishes the match at once, so that the others need not wait.
    bool leaves_match = true;
  };

  TerminalView(Console console, Quitting quitting)
      : console_{std::move(console)}, quitting_{std::move(quitting)} {}

  void on_change() override { next_look_ = Time{}; }
  void on_time(PersonSeat& seat, Time now) override;
  Time next_wake() const override { return next_look_; }
  void on_end(const PersonSeat& seat, Time now) override;

 private:
  enum class State { present, away, called_back, gone };

  void report(const PersonSeat& seat);
  void report_match();
  void report_round(const ShownMatch::PastRound& past);
  void await_return();
  void prompt(const PersonSeat& seat, Time now);
  void take(std::string_view line, PersonSeat& seat, Time now);
  void quit();
  std::string hinted_rounds_text() const;
  const std::string& name(Seat seat) const { return names_[index(seat)]; }

  Console console_;
  Quitting quitting_;
  State state_ = State::present;
  Time next_look_ = net::never;
  std::optional<std::uint64_t> prompted_;  // the question whose prompt is the last thing shown
  // How much has been told of the match.
  std::shared_ptr<const ShownMatch> match_;
  std::vector<std::string> names_;
  int rounds_ = 0;
  int substitutions_ = 0;
  SeatSet away_;
};

}  // namespace ghost::bot
