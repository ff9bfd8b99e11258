// A person's seat: the match as it stands, the open question, hints, reviews and the substitute.
#pragma once

#include "bot/person/shown_match.hpp"
#include "bot/session/external_player.hpp"
#include "common/cli/person.hpp"

namespace ghost::bot {

class PersonSeat;

/// Shows a seat to its person, and passes on what the person does.
class PersonView {
 public:
  virtual ~PersonView() = default;

  /// Whether it shows the other players' turns as they happen.
  virtual bool shows_turns() const { return false; }
  /// Something in the seat is different. The view looks at it in `on_time`.
  virtual void on_change() = 0;
  virtual void on_time(PersonSeat& seat, Time now) = 0;
  virtual Time next_wake() const = 0;
  /// The last chance to show something.
  virtual void on_end(const PersonSeat& seat, Time now) = 0;

  /// For a view that is at the other end of a link.
  virtual bool owns(const net::Link& /*link*/) const { return false; }
  virtual void on_bytes(PersonSeat& /*seat*/, std::string_view /*bytes*/, Time /*now*/) {}
  virtual void on_close() {}
};

/// A person is treated more kindly than a program: an illegal answer is refused at no cost, a word
/// that cannot fit is queried first, and `minimax` answers as a substitute when the time is up.
class PersonSeat final : public ExternalPlayer {
 public:
  static Factory factory(std::shared_ptr<PersonView> view, cli::Coaching coaching);

  PersonSeat(std::shared_ptr<PersonView> view, cli::Coaching coaching, SessionContext& context,
             Replies& replies)
      : view_{std::move(view)}, coaching_{coaching}, context_{&context}, replies_{&replies} {}

  /// Null until a game is known.
  const Rules* rules() const { return has_game_ ? &context_->rules : nullptr; }
  /// The latest, or null.
  std::shared_ptr<const ShownMatch> match() const;
  bool is_playing() const;
  /// The request that the person may answer now.
  const std::optional<PendingRequest>& question() const { return question_; }
  bool has_hints() const { return coaching_ == cli::Coaching::hints; }
  /// Whether a hint or a review is still being worked out.
  bool is_coaching() const { return coaching_tasks_ > 0; }
  bool is_waiting_for_match() const { return wanted_opponent_.has_value(); }

  /// These three need a question. A refusal and a hint both become the turn's remark.
  void answer(std::string_view text, Time now);
  void ask_for_hint(Time now);
  void clear_remark();
  /// The substitute finishes the match.
  void leave();
  /// For a server that waits to be asked. An empty name is any opponent, and none takes it back.
  void want_match(std::optional<std::string> opponent);

  void announce(v1::Hello& hello) const override;
  bool prepare(const std::shared_ptr<const SolvedGame>& game, Duration move_time) override;
  std::shared_ptr<AsyncPlayer> join(const v1::MatchStart& start, const MatchSetup& setup,
                                    const MatchView& view,
                                    const std::shared_ptr<const SolvedGame>& game) override;
  void cancel_requests() override;
  void stop() override;
  bool owns(const net::Link& link) const override { return view_->owns(link); }
  void on_bytes(std::string_view bytes, Time now) override { view_->on_bytes(*this, bytes, now); }
  Failure on_close(int status) override;
  std::optional<Failure> on_time(Time now) override;
  Time next_wake() const override;

 private:
  class SeatPlayer;
  struct Match;

  void ask(const std::shared_ptr<Match>& match, const PendingRequest& request, Reply substitute);
  void close_question(const Answer& answer, Time now);
  void take_verdict(const std::shared_ptr<Match>& match, const Verdict& verdict);
  void coach(std::function<std::string()> search, std::function<void(std::string)> show);
  bool has_request_to_send() const;
  Time substitute_answers_at() const;

  std::shared_ptr<PersonView> view_;
  cli::Coaching coaching_;
  SessionContext* context_;
  Replies* replies_;
  bool has_game_ = false;
  std::shared_ptr<Match> match_;
  std::optional<PendingRequest> question_;  // of `match_`
  Reply substitutes_reply_;
  Sequence queried_word_;
  int coaching_tasks_ = 0;
  std::optional<std::string> wanted_opponent_;
  bool may_send_request_ = false;
};

}  // namespace ghost::bot
