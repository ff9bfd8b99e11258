#include "bot/person/person_seat.hpp"

#include "bot/person/coach.hpp"
#include "bot/person/seat_text.hpp"
#include "common/text/notation.hpp"

namespace ghost::bot {
namespace {

using namespace std::chrono_literals;

constexpr Duration hint_time = 5s;
constexpr Duration review_time = 1s;

SearchLimits search_until(const net::Host& host, Time end) {
  return {.should_stop = [&host, end] { return host.now() >= end; }};
}

}  // namespace

struct PersonSeat::Match {
  ShownMatch shown;
  std::shared_ptr<const SolvedGame> game;  // a task may outlast the tournament
  MatchView coachs_view;                   // used only on the worker's thread
  bool awaits_hint = false;
};

class PersonSeat::SeatPlayer final : public AsyncPlayer {
 public:
  SeatPlayer(PersonSeat& seat, std::shared_ptr<Match> match)
      : seat_{&seat}, match_{std::move(match)} {}

  void ask(const PendingRequest& request, Participant& fallback) override {
    seat_->ask(match_, request, fallback.reply_to(request.round));
  }

  void on_turn(const Round& round, Seat asked, Time deadline) override {
    if (seat_->match_ == match_) seat_->question_.reset();
    match_->shown.show_turn({round, asked, deadline});
    seat_->view_->on_change();
  }

  void on_substitution(const Substitution& turn) override {
    match_->shown.add(turn);
    seat_->view_->on_change();
  }

  void on_verdict(const MatchView& view, const Verdict& verdict, Delivery /*delivery*/) override {
    // After a reconnection the server sends the earlier verdicts again.
    if (view.scoreboard().rounds_played() > match_->shown.scoreboard.rounds_played())
      seat_->take_verdict(match_, verdict);
  }

 private:
  PersonSeat* seat_;
  std::shared_ptr<Match> match_;
};

ExternalPlayer::Factory PersonSeat::factory(std::shared_ptr<PersonView> view,
                                            cli::Coaching coaching) {
  return [view = std::move(view), coaching](SessionContext& context, Replies& replies) {
    return std::make_unique<PersonSeat>(view, coaching, context, replies);
  };
}

std::shared_ptr<const ShownMatch> PersonSeat::match() const {
  return {match_, match_ ? &match_->shown : nullptr};
}

bool PersonSeat::is_playing() const {
  return match_ && match_->shown.is_live();
}

void PersonSeat::answer(std::string_view text, Time now) {
  const Round& round = question_->round;
  const Rules& rules = context_->rules;
  const Reply reply = parse_answer(text, round, rules);
  std::string remark = std::holds_alternative<Reason>(reply) ? refusal_text(round, rules) : "";
  const auto* const word = std::get_if<Sequence>(&reply);
  if (word != nullptr && std::exchange(queried_word_, *word) != *word)
    remark = doubt_text(*word, round, rules);
  if (remark.empty()) return close_question({reply}, now);
  match_->shown.turn->remark = std::move(remark);
  view_->on_change();
}

void PersonSeat::ask_for_hint(Time now) {
  if (!has_hints() || std::exchange(match_->awaits_hint, true)) return;
  match_->shown.hinted_rounds.insert(question_->round.number);
  const Time end = now + std::min(hint_time, (question_->due - now) / 2);
  coach(
      [match = match_, round = question_->round, limits = search_until(context_->host, end)] {
        match->coachs_view.set_round(round);
        return hint_text(match->coachs_view, limits);
      },
      [this, match = match_, id = question_->id](std::string hint) {
        match->awaits_hint = false;
        if (question_ && question_->id == id) match_->shown.turn->remark = std::move(hint);
      });
}

void PersonSeat::clear_remark() {
  match_->shown.turn->remark.clear();
}

void PersonSeat::leave() {
  if (match_) match_->shown.was_left = true;
}

void PersonSeat::want_match(std::optional<std::string> opponent) {
  wanted_opponent_ = std::move(opponent);
  may_send_request_ |= !wanted_opponent_;
  view_->on_change();
}

void PersonSeat::announce(v1::Hello& hello) const {
  hello.add_features(v1::FEATURE_PERSON);
  if (view_->shows_turns()) hello.add_features(v1::FEATURE_TURNS);
  hello.set_max_matches(1);
}

bool PersonSeat::prepare(const std::shared_ptr<const SolvedGame>& /*game*/,
                         Duration /*move_time*/) {
  has_game_ = may_send_request_ = true;
  view_->on_change();
  return true;
}

std::shared_ptr<AsyncPlayer> PersonSeat::join(const v1::MatchStart& start, const MatchSetup& setup,
                                              const MatchView& /*view*/,
                                              const std::shared_ptr<const SolvedGame>& game) {
  // A server that was restarted may play the same match again from its beginning.
  const bool is_resent =
      match_ && match_->shown.id == start.match_id() && match_->game == game &&
      std::cmp_greater_equal(start.rounds_played(), match_->shown.scoreboard.rounds_played());
  const auto match =
      is_resent ? match_
                : std::make_shared<Match>(Match{{start.match_id(), setup}, game, MatchView{setup}});
  match->shown.is_interrupted = false;
  // A person who took over from a bot may get several matches. The open question stays in view.
  if (!question_) match_ = match;
  if (!is_resent) wanted_opponent_.reset();
  may_send_request_ = true;
  view_->on_change();
  return std::make_shared<SeatPlayer>(*this, match);
}

void PersonSeat::cancel_requests() {
  question_.reset();
  may_send_request_ = false;
  if (!match_) return;
  match_->shown.turn.reset();
  match_->shown.is_interrupted = true;
  view_->on_change();
}

void PersonSeat::stop() {
  cancel_requests();
  view_->on_end(*this, context_->host.now());
}

ExternalPlayer::Failure PersonSeat::on_close(int status) {
  view_->on_close();
  return {.status = status};
}

std::optional<ExternalPlayer::Failure> PersonSeat::on_time(Time now) {
  if (now >= substitute_answers_at()) close_question({substitutes_reply_, true}, now);
  if (has_request_to_send()) {
    may_send_request_ = false;
    v1::BotMessage message;
    message.mutable_match_request()->set_opponent(*wanted_opponent_);
    context_->send(message);
  }
  if (now >= view_->next_wake()) view_->on_time(*this, now);
  return std::nullopt;
}

Time PersonSeat::next_wake() const {
  return has_request_to_send() ? Time{} : std::min(substitute_answers_at(), view_->next_wake());
}

void PersonSeat::ask(const std::shared_ptr<Match>& match, const PendingRequest& request,
                     Reply substitute) {
  // Only a server that ignores the login asks a second thing at once.
  if (question_ && match != match_) close_question({substitutes_reply_, true}, request.asked);
  match_ = match;
  question_ = request;
  substitutes_reply_ = substitute;
  match_->shown.show_turn({request.round, match_->shown.seat, request.due, request.id});
  queried_word_ = {};
  view_->on_change();
}

void PersonSeat::close_question(const Answer& answer, Time now) {
  const PendingRequest request = *std::exchange(question_, std::nullopt);
  ShownMatch& shown = match_->shown;
  if (answer.is_fallback) shown.add(Substitution::at(shown.seat, request.round));
  shown.turn->question.reset();
  replies_->send(request.id, request.round.sequence, answer, now - request.asked);
  view_->on_change();
}

void PersonSeat::take_verdict(const std::shared_ptr<Match>& match, const Verdict& verdict) {
  if (match == match_) question_.reset();
  match->shown.add(verdict);
  view_->on_change();
  const bool is_reviewed = coaching_ != cli::Coaching::off && !match->shown.was_left &&
                           verdict.loser == match->shown.seat;
  coach(
      [match, verdict, is_reviewed, &host = context_->host] {
        MatchView& view = match->coachs_view;
        view.set_round(verdict.round);
        std::string review;
        if (is_reviewed)
          review = review_text(view, verdict, search_until(host, host.now() + review_time));
        view.apply(verdict);
        return review;
      },
      [match, round = verdict.round.number](std::string review) {
        match->shown.add_review(round, std::move(review));
      });
}

void PersonSeat::coach(std::function<std::string()> search, std::function<void(std::string)> show) {
  ++coaching_tasks_;
  const auto text = std::make_shared<std::string>();
  context_->host.start(net::Worker::thinking,
                       {[text, search = std::move(search)] { *text = search(); },
                        [this, text, show = std::move(show)](Time /*now*/) {
                          --coaching_tasks_;
                          show(std::move(*text));
                          view_->on_change();
                        }});
}

bool PersonSeat::has_request_to_send() const {
  return wanted_opponent_ && may_send_request_ && !is_playing();
}

Time PersonSeat::substitute_answers_at() const {
  if (!question_) return net::never;
  return match_->shown.was_left ? question_->asked : question_->due;
}

}  // namespace ghost::bot
