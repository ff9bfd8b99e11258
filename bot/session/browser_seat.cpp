#include "bot/session/browser_seat.hpp"

#include <boost/json/value.hpp>

#include "bot/session/line_protocol.hpp"
#include "common/cli/coach.hpp"
#include "common/text/json_text.hpp"
#include "common/text/notation.hpp"
#include "engine/text/strings.hpp"

namespace ghost::bot {
namespace {

using namespace std::chrono_literals;

/// Bots can play thousands of turns a second, of which a page needs only the latest.
constexpr Duration time_between_tables = 30ms;
constexpr Duration hint_time = 5s;
constexpr Duration review_time = 1s;

/// Cuts the first word off `text`, and returns it.
std::string_view take_first_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text = trim(text.substr(word.size()));
  return word;
}

SearchLimits search_until(const net::Host& host, Time end) {
  return {.should_stop = [&host, end] { return host.now() >= end; }};
}

}  // namespace

struct BrowserSeat::Match {
  ShownMatch shown;
  std::shared_ptr<const SolvedGame> game;  // a task may outlast the tournament
  MatchView coachs_view;                   // used only on the worker's thread
  bool awaits_hint = false;
};

class BrowserSeat::SeatPlayer final : public AsyncPlayer {
 public:
  SeatPlayer(BrowserSeat& seat, std::shared_ptr<AsyncPlayer> lines)
      : seat_{&seat}, lines_{std::move(lines)} {}

  void ask(const PendingRequest& request, Participant& fallback) override {
    seat_->forget_question();
    seat_->substitute_answer_ =
        answer_code(fallback.reply_to(request.round), request.round, fallback.view().rules());
    shown().turn = {request.round, shown().seat, request.due, request.id};
    seat_->send_table(request.asked);
    lines_->ask(request, fallback);
  }

  void on_turn(const Round& round, Seat asked, Time deadline) override {
    shown().turn = {round, asked, deadline};
    seat_->table_has_changed_ = true;
  }

  void on_verdict(const MatchView& view, const Verdict& verdict, Delivery /*delivery*/) override {
    // After a reconnection the server sends the earlier verdicts again.
    if (view.scoreboard().rounds_played() > shown().scoreboard.rounds_played())
      seat_->take_verdict(verdict);
  }

 private:
  ShownMatch& shown() const { return seat_->match_->shown; }

  BrowserSeat* seat_;
  std::shared_ptr<AsyncPlayer> lines_;
};

/// The seat is ready before any page is open, and asks for a match only when its person does.
bool BrowserSeat::prepare(const std::shared_ptr<const SolvedGame>& game, Duration move_time) {
  if (!LineBot::prepare(game, move_time)) LineBot::on_line("ready", {});
  may_send_request_ = table_has_changed_ = true;
  return true;
}

std::shared_ptr<AsyncPlayer> BrowserSeat::join(std::uint64_t match_id, const MatchSetup& setup,
                                               const MatchView& view,
                                               const std::shared_ptr<const SolvedGame>& game) {
  if (!match_ || match_->shown.id != match_id) {
    forget_question();
    match_ = std::make_shared<Match>(Match{{match_id, setup}, game, MatchView{setup}});
    hides_match_ = false;
    wanted_opponent_.reset();
  }
  match_->shown.is_interrupted = false;
  may_send_request_ = table_has_changed_ = true;
  return std::make_shared<SeatPlayer>(*this, LineBot::join(match_id, setup, view, game));
}

void BrowserSeat::cancel_requests() {
  LineBot::cancel_requests();
  forget_question();
  may_send_request_ = false;
  if (!match_) return;
  match_->shown.turn.reset();
  match_->shown.is_interrupted = table_has_changed_ = true;
}

void BrowserSeat::stop() {
  // The last round's review may still be on its way, so the link is left to close with the process.
  cancel_requests();
  send_table(context_->host.now());
  send("end\n");
}

void BrowserSeat::on_time(Time now) {
  if (now >= substitute_answers_at()) close_question(substitute_answer_, true, now);
  if (has_request_to_send()) {
    may_send_request_ = false;
    v1::BotMessage message;
    message.mutable_match_request()->set_opponent(*wanted_opponent_);
    context_->send(message);
  }
  if (table_has_changed_ && now >= next_table_) send_table(now);
}

Time BrowserSeat::next_wake() const {
  if (has_request_to_send()) return Time{};
  return std::min(substitute_answers_at(), table_has_changed_ ? next_table_ : net::never);
}

void BrowserSeat::on_line(std::string_view line, Time now) {
  const std::string_view command = take_first_word(line);
  const bool is_playing = match_ && match_->shown.is_live();
  if (command == "sync") {
    send_all(now);
  } else if (command == "reset") {
    if (match_) match_->shown.was_left = hides_match_ = true;
    wanted_opponent_.reset();
    may_send_request_ = true;
    send_all(now);
  } else if (command == "play" && (!is_playing || hides_match_)) {
    wanted_opponent_ = proto::is_valid_name(line) ? line : "";
    table_has_changed_ = true;
  } else if (command == "leave" && is_playing) {
    match_->shown.was_left = true;
  } else if (command == "answer" && is_asked(take_first_word(line))) {
    take_answer(line, now);
  } else if (command == "hint" && is_asked(line) && coaching_ == cli::Coaching::hints) {
    give_hint(now);
  }
}

void BrowserSeat::take_answer(std::string_view text, Time now) {
  ShownMatch::Turn& turn = *match_->shown.turn;
  const Rules& rules = context_->rules;
  if (!std::holds_alternative<Reason>(parse_answer(text, turn.round, rules)))
    return close_question(text, false, now);
  turn.remark = turn.round.is_challenged()
                    ? fmt::format("A word has only the letters {}.", rules.alphabet.description())
                    : "That is not a move here.";
  send_table(now);
}

void BrowserSeat::close_question(std::string_view text, bool by_substitute, Time now) {
  ShownMatch& shown = match_->shown;
  const Round& round = shown.turn->round;
  if (by_substitute) shown.substitutions.emplace(round.number, round.moves.size());
  shown.turn->question.reset();
  table_has_changed_ = true;
  answer(text, by_substitute, now);
}

void BrowserSeat::give_hint(Time now) {
  if (std::exchange(match_->awaits_hint, true)) return;
  const ShownMatch::Turn turn = *match_->shown.turn;
  match_->shown.hinted_rounds.insert(turn.round.number);
  const auto hint = std::make_shared<std::string>();
  const auto search =
      [match = match_, turn, hint,
       limits = search_until(context_->host, now + std::min(hint_time, (turn.ends - now) / 2))] {
        match->coachs_view.set_round(turn.round);
        *hint = cli::Coach{}.hint(match->coachs_view, limits);
      };
  const auto show = [this, match = match_, question = turn.question, hint](Time later) {
    match->awaits_hint = false;
    std::optional<ShownMatch::Turn>& current = match->shown.turn;
    if (current && current->question == question) current->remark = *hint;
    send_table(later);
  };
  context_->host.start(net::Worker::thinking, {search, show});
}

void BrowserSeat::take_verdict(const Verdict& verdict) {
  forget_question();
  ShownMatch& shown = match_->shown;
  shown.add(verdict);
  table_has_changed_ = true;
  const bool is_reviewed =
      coaching_ != cli::Coaching::off && verdict.loser == shown.seat && !shown.was_left;
  const auto review = std::make_shared<std::string>();
  const auto search = [match = match_, verdict, is_reviewed, review, &host = context_->host] {
    MatchView& view = match->coachs_view;
    view.set_round(verdict.round);
    if (is_reviewed)
      *review = cli::Coach::review(view, verdict, search_until(host, host.now() + review_time));
    view.apply(verdict);
  };
  const auto show = [this, match = match_, round = verdict.round.number, review](Time now) {
    if (review->empty()) return;
    match->shown.add_review(round, *review);
    send_table(now);
  };
  context_->host.start(net::Worker::thinking, {search, show});
}

void BrowserSeat::send_all(Time now) {
  send(start_line(context_->rules, context_->move_time));
  send_table(now);
  send_question(now);
}

void BrowserSeat::send_table(Time now) {
  table_has_changed_ = false;
  next_table_ = now + time_between_tables;
  boost::json::object table{{"variant", variant_json(context_->rules.variant)},
                            {"has_hints", coaching_ == cli::Coaching::hints},
                            {"is_waiting", wanted_opponent_.has_value()}};
  if (match_ && !hides_match_) table["match"] = match_json(match_->shown, context_->rules, now);
  send("table " + json_text(table) + '\n');
}

/// An answer names its question, so one that comes late is never taken for the next one's.
bool BrowserSeat::is_asked(std::string_view question) const {
  const PendingRequest* request = open_request();
  return request != nullptr && parse_number<std::uint64_t>(question) == request->id;
}

bool BrowserSeat::has_request_to_send() const {
  return wanted_opponent_ && may_send_request_ && !(match_ && match_->shown.is_live());
}

Time BrowserSeat::substitute_answers_at() const {
  const PendingRequest* request = open_request();
  if (request == nullptr) return net::never;
  return match_->shown.was_left ? request->asked : request->due;
}

}  // namespace ghost::bot
