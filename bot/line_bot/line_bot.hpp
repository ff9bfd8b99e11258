// Plays through a program that reads a line and prints a line, asking it one thing at a time.
#pragma once

#include <deque>

#include "bot/session/external_player.hpp"
#include "bot/session/line_splitter.hpp"

namespace ghost::bot {

struct LineProgram {
  /// Starts the program with a file of these words. The link's events come to the session.
  std::function<net::Link&(std::string_view words)> start;
  /// Takes each line that is no answer.
  std::function<void(std::string_view)> log_remark;
  /// Whether to start it again when it fails. Otherwise the session ends, and its caller decides.
  bool restarts = true;
};

class LineBot final : public ExternalPlayer {
 public:
  /// A program that has not answered this long after the deadline is taken to hang.
  static constexpr std::chrono::seconds hang_time{2};

  static Factory factory(LineProgram program);

  LineBot(LineProgram program, Replies& replies)
      : program_{std::move(program)}, replies_{&replies} {}

  /// Starts the program unless it runs for this game already.
  bool prepare(const std::shared_ptr<const SolvedGame>& game, Duration move_time) override;
  std::shared_ptr<AsyncPlayer> join(const v1::MatchStart& start, const MatchSetup& setup,
                                    const MatchView& view,
                                    const std::shared_ptr<const SolvedGame>& game) override;
  void cancel_requests() override;
  void stop() override;
  bool is_down() const override { return is_down_; }

  bool owns(const net::Link& link) const override { return &link == link_; }
  void on_bytes(std::string_view bytes, Time now) override;
  Failure on_close(int status) override;
  std::optional<Failure> on_time(Time now) override;
  Time next_wake() const override {
    return open_ ? open_->request->deadline + hang_time : net::never;
  }

 private:
  class LinePlayer;

  struct Line {
    std::string text;
    std::optional<PendingRequest> request;  // none for a verdict
  };

  void queue(Line line, Time now);
  void send_queued(Time now);
  void on_line(std::string_view line, Time now);
  void answer(std::string_view line, Time now);

  LineProgram program_;
  Replies* replies_;
  net::Link* link_ = nullptr;
  std::shared_ptr<const SolvedGame> game_;
  LineSplitter output_;
  bool is_ready_ = false;
  bool is_down_ = false;
  bool was_ever_ready_ = false;
  bool wants_verdicts_ = false;
  int failures_in_a_row_ = 0;
  std::deque<Line> queued_;
  std::size_t queued_bytes_ = 0;
  /// It stays open until it is answered, so a late answer is never taken for the next one.
  std::optional<Line> open_;
  bool open_is_cancelled_ = false;
};

}  // namespace ghost::bot
