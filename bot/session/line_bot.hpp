// Plays through a program that reads a line and prints a line, asking it one thing at a time.
#pragma once

#include <deque>

#include "bot/session/async_strategy.hpp"

namespace ghost::bot {

struct LineProgram {
  /// Starts the program with a file of these words. The link's events come to the session.
  std::function<net::Link&(std::string_view words)> start;
  /// Takes each line that is no answer.
  std::function<void(std::string_view)> log_remark;
  /// Whether to start it again when it fails. Otherwise the session ends, and its caller decides.
  bool restarts = true;
};

class LineBot : public AsyncStrategy {
 public:
  /// A program that has not answered this long after the deadline is taken to hang.
  static constexpr std::chrono::seconds hang_time{2};
  /// The rest of a longer line is dropped.
  static constexpr std::size_t max_line_bytes = 1000;

  LineBot(LineProgram program, Replies& replies)
      : program_{std::move(program)}, replies_{&replies} {}

  /// Starts the program unless it runs for this game already. Returns whether it is ready.
  virtual bool prepare(const std::shared_ptr<const SolvedGame>& game, Duration move_time);
  std::shared_ptr<AsyncPlayer> join(std::uint64_t match_id, const MatchSetup& setup,
                                    const MatchView& view,
                                    const std::shared_ptr<const SolvedGame>& game) override;
  /// The server has forgotten its requests. The answer to the open one will be dropped.
  virtual void cancel_requests();
  /// Ends the program, if it runs.
  virtual void stop();
  virtual void on_time(Time /*now*/) {}
  virtual Time next_wake() const { return hangs_at(); }

  bool owns(const net::Link& link) const { return &link == link_; }
  void on_bytes(std::string_view bytes, Time now);
  Time hangs_at() const { return open_ ? open_->request->deadline + hang_time : net::never; }
  /// Whether the program failed, and the server has not forgotten its requests since.
  bool is_down() const { return is_down_; }
  bool has_only_open_request() const;
  /// The program has ended, or has been stopped for hanging. Returns whether it may start again.
  bool on_failure(std::string_view why);

 protected:
  virtual void on_line(std::string_view line, Time now);
  /// Does nothing unless the program runs.
  void send(std::string_view lines);

  /// The request that the program was asked and has not answered, or null.
  const PendingRequest* open_request() const { return open_ ? &*open_->request : nullptr; }
  /// Closes the open request, and sends the server what `line` says.
  void answer(std::string_view line, bool is_fallback, Time now);
  /// Both do nothing unless a request is open.
  void send_question(Time now);
  void forget_question() { open_.reset(); }

 private:
  class LinePlayer;

  struct Line {
    std::string text;
    std::optional<PendingRequest> request;  // none for a verdict
  };

  void queue(Line line, Time now);
  void send_queued(Time now);

  LineProgram program_;
  Replies* replies_;
  net::Link* link_ = nullptr;
  std::shared_ptr<const SolvedGame> game_;
  std::string partial_line_;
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
