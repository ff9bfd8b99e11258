// Plays through a program that reads a line and prints a line, asking it one thing at a time.
#pragma once

#include <deque>

#include "bot/line_bot/startup.hpp"
#include "bot/session/external_player.hpp"
#include "bot/session/line_splitter.hpp"

namespace ghost::bot {

/// What follows when a program fails.
enum class Restarts {
  by_caller,  // the session ends
  few,        // it ends after many failures in a row
  endless,    // after those, the program is tried once a minute
};

struct LineProgram {
  /// Starts the program with a file of these words. The link's events come to the session.
  std::function<net::Link&(std::string_view words)> start;
  /// Takes each line that is no answer.
  std::function<void(std::string_view)> log_remark;
  Restarts restarts = Restarts::few;
};

class LineBot final : public ExternalPlayer {
 public:
  /// A program that has not answered this long after the deadline is taken to hang.
  static constexpr std::chrono::seconds hang_time{2};

  static constexpr std::chrono::seconds most_patience{2};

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
  bool is_running() const override { return link_ != nullptr; }
  bool is_down() const override { return is_down_; }

  bool owns(const net::Link& link) const override { return &link == link_; }
  void on_bytes(std::string_view bytes, Time now) override;
  Failure on_close(int status) override;
  std::optional<Failure> on_time(Time now) override;
  Time next_wake() const override;

 private:
  class LinePlayer;

  struct Line {
    std::string text;
    std::optional<PendingRequest> request;  // none for a verdict
  };

  /// A line that would lose the round. It may be a stray one, with the real answer still to come.
  struct DoubtfulLine {
    std::string text;
    Time until;
  };

  bool is_ready() const { return startup_ && startup_->is_ready(); }
  bool would_lose(std::string_view line) const;
  void note_stray_line(std::string_view line);
  void queue(Line line, Time now);
  void send_queued(Time now);
  void on_line(std::string_view line, Time now);
  void answer(std::string_view line, Time now);

  LineProgram program_;
  Replies* replies_;
  net::Link* link_ = nullptr;
  std::shared_ptr<const SolvedGame> game_;
  LineSplitter output_;
  std::optional<Startup> startup_;
  bool is_down_ = false;
  bool was_ever_ready_ = false;
  int failures_in_a_row_ = 0;
  std::deque<Line> queued_;
  std::size_t queued_bytes_ = 0;
  /// It stays open until it is answered, so a late answer is never taken for the next one.
  std::optional<Line> open_;
  bool open_is_cancelled_ = false;
  Time open_since_;
  std::optional<DoubtfulLine> doubtful_;
  /// How long the real answer is waited for. It shrinks each time that none comes.
  Duration patience_ = most_patience;
  Duration slowest_answer_{};
  std::optional<std::string> unreported_stray_line_;
  int stray_lines_ = 0;
  Time partial_line_is_stale_at_ = net::never;
};

}  // namespace ghost::bot
