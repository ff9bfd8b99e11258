// A line bot whose lines go to a person's page. docs/playing.md describes the lines that it adds.
#pragma once

#include "bot/session/line_bot.hpp"
#include "bot/session/shown_match.hpp"
#include "common/cli/browser.hpp"

namespace ghost::bot {

/// A page may come and go, so this keeps all that the page shows. A person is treated more kindly
/// than a program: an illegal answer is refused, and a substitute answers when the time is up.
class BrowserSeat final : public LineBot {
 public:
  BrowserSeat(LineProgram program, cli::Coaching coaching, SessionContext& context,
              Replies& replies)
      : LineBot{std::move(program), replies}, coaching_{coaching}, context_{&context} {}

  bool prepare(const std::shared_ptr<const SolvedGame>& game, Duration move_time) override;
  std::shared_ptr<AsyncPlayer> join(std::uint64_t match_id, const MatchSetup& setup,
                                    const MatchView& view,
                                    const std::shared_ptr<const SolvedGame>& game) override;
  void cancel_requests() override;
  void stop() override;
  void on_time(Time now) override;
  Time next_wake() const override;

 private:
  class SeatPlayer;
  struct Match;

  void on_line(std::string_view line, Time now) override;
  void take_answer(std::string_view text, Time now);
  void close_question(std::string_view text, bool by_substitute, Time now);
  void give_hint(Time now);
  void take_verdict(const Verdict& verdict);
  void send_all(Time now);
  void send_table(Time now);

  bool is_asked(std::string_view question) const;
  bool has_request_to_send() const;
  Time substitute_answers_at() const;

  cli::Coaching coaching_;
  SessionContext* context_;
  std::shared_ptr<Match> match_;  // the latest
  bool hides_match_ = false;      // it is that of the seat's previous visitor
  std::string substitute_answer_;
  /// While the person waits for a match; empty for any opponent.
  std::optional<std::string> wanted_opponent_;
  bool may_send_request_ = false;
  bool table_has_changed_ = false;
  Time next_table_;
};

}  // namespace ghost::bot
