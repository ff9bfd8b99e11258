#include "bot/line_bot/line_bot.hpp"

#include "bot/line_bot/line_protocol.hpp"
#include "common/process/child_process.hpp"
#include "common/process/restart_policy.hpp"
#include "common/store/records.hpp"
#include "common/text/notation.hpp"
#include "engine/text/strings.hpp"

namespace ghost::bot {

using namespace std::chrono_literals;

class LineBot::LinePlayer final : public AsyncPlayer {
 public:
  LinePlayer(LineBot& bot, MatchLines lines) : bot_{&bot}, lines_{std::move(lines)} {}

  void ask(const PendingRequest& request, Participant& fallback) override {
    bot_->queue({lines_.question(request.round, fallback.view().scoreboard()), request},
                request.asked);
  }

  void on_verdict(const MatchView& view, const Verdict& verdict, Delivery delivery) override {
    std::string line = lines_.verdict(verdict, view);
    if (bot_->startup_ && bot_->startup_->wants_verdicts() && delivery == Delivery::first)
      bot_->queue({std::move(line)}, {});
  }

  std::size_t bytes() const override { return lines_.bytes(); }

 private:
  LineBot* bot_;
  MatchLines lines_;
};

ExternalPlayer::Factory LineBot::factory(LineProgram program) {
  return [program = std::move(program)](SessionContext& /*context*/, Replies& replies) {
    return std::make_unique<LineBot>(program, replies);
  };
}

bool LineBot::prepare(const std::shared_ptr<const SolvedGame>& game, Duration move_time) {
  if (link_ != nullptr && game == game_) {
    was_ever_ready_ |= is_ready();
    return is_ready();
  }
  stop();
  game_ = game;
  std::string words;
  game->dictionary->for_each_word([&](std::string_view word, NodeId /*node*/) {
    game->rules.alphabet.decode_to(words, word);
    words += '\n';
  });
  link_ = &program_.start(words);
  startup_.emplace(*link_, game->rules, move_time);
  return false;
}

std::shared_ptr<AsyncPlayer> LineBot::join(const v1::MatchStart& start, const MatchSetup& setup,
                                           const MatchView& view,
                                           const std::shared_ptr<const SolvedGame>& /*game*/) {
  return std::make_shared<LinePlayer>(*this, MatchLines{start.match_id(), setup, view});
}

void LineBot::cancel_requests() {
  queued_.clear();
  queued_bytes_ = 0;
  open_is_cancelled_ = true;
  is_down_ = false;
}

void LineBot::stop() {
  if (link_ != nullptr) std::exchange(link_, nullptr)->close();
  startup_.reset();
  doubtful_.reset();
  partial_line_is_stale_at_ = net::never;
  if (const std::string rest = output_.take_partial(); !rest.empty()) program_.log_remark(rest);
  open_.reset();
  cancel_requests();
}

void LineBot::on_bytes(std::string_view bytes, Time now) {
  // Lines that came together were all printed before the next question, so that is sent last.
  output_.feed(bytes, [&](std::string_view line) { on_line(line, now); });
  partial_line_is_stale_at_ = output_.partial().empty() ? net::never : now + 250ms;
  send_queued(now);
}

ExternalPlayer::Failure LineBot::on_close(int status) {
  link_ = nullptr;
  const bool owes_answer = open_ && !open_is_cancelled_;
  const auto is_question = [](const Line& line) { return line.request.has_value(); };
  const bool keeps_failing = ++failures_in_a_row_ >= process::max_failures_in_a_row;
  const Restarts restarts = program_.restarts;
  const Failure failure{
      .status = status,
      .starts_again = was_ever_ready_ && (restarts == Restarts::endless ||
                                          (restarts == Restarts::few && !keeps_failing)),
      .may_be_done = owes_answer && std::ranges::none_of(queued_, is_question),
      .pause = keeps_failing ? process::slow_retry : 0min};
  // Otherwise the server would send the request again, and the crash would cost no round.
  if (restarts != Restarts::by_caller && owes_answer) {
    replies_->send_illegal(open_->request->id, fmt::format("{}{})", RejectedReply::crash_note,
                                                           process::describe_status(status)));
  }
  stop();
  is_down_ = true;
  return failure;
}

std::optional<ExternalPlayer::Failure> LineBot::on_time(Time now) {
  if (startup_) startup_->on_time(now);
  if (now >= partial_line_is_stale_at_) {
    partial_line_is_stale_at_ = net::never;
    program_.log_remark(fmt::format("[ghost: it has printed {} without ending the line]",
                                    quote(output_.partial())));
  }
  if (doubtful_ && now >= doubtful_->until) {
    patience_ = std::max<Duration>(patience_ / 4, 2 * slowest_answer_ + 2ms);
    answer(std::exchange(doubtful_, std::nullopt)->text, now);
    send_queued(now);
  }
  if (!open_ || now < open_->request->deadline + hang_time) return std::nullopt;
  stop();
  return on_close(process::status_stopped_answering);
}

Time LineBot::next_wake() const {
  return std::min({open_ ? open_->request->deadline + hang_time : net::never,
                   doubtful_ ? doubtful_->until : net::never, partial_line_is_stale_at_,
                   startup_ ? startup_->next_wake() : net::never});
}

void LineBot::queue(Line line, Time now) {
  // After a reconnection the server repeats the request that the program is still working on.
  if (open_ && line.request && line.request->id == open_->request->id && line.text == open_->text) {
    open_is_cancelled_ = false;
    return;
  }
  queued_bytes_ += line.text.size();
  if (queued_.size() >= max_backlog ||
      queued_bytes_ + link_->unsent() > 4 * proto::max_unsent_bytes) {
    throw proto::LimitError{"it plays far faster than the line bot can"};
  }
  queued_.push_back(std::move(line));
  send_queued(now);
}

void LineBot::send_queued(Time now) {
  for (; !open_ && !queued_.empty(); queued_.pop_front()) {
    Line& line = queued_.front();
    queued_bytes_ -= line.text.size();
    if (!line.request) {
      link_->send(line.text);
    } else if (now < line.request->deadline) {
      open_ = std::move(line);
      open_is_cancelled_ = false;
      open_since_ = now;
      const Duration time_left = std::max(open_->request->due - now, Duration{});
      link_->send(
          fmt::format("{} time_ms={}\n", open_->text, time_left / std::chrono::milliseconds{1}));
    }
  }
}

void LineBot::on_line(std::string_view line, Time now) {
  if (trim(line).starts_with('#') || !startup_) return program_.log_remark(line);
  if (!is_ready()) return startup_->on_line(line, now);
  if (!open_) return note_stray_line(line);
  failures_in_a_row_ = 0;
  const Time until = doubtful_ ? doubtful_->until : std::min(now + patience_, open_->request->due);
  if (doubtful_) note_stray_line(std::exchange(doubtful_, std::nullopt)->text);
  if (would_lose(line)) {
    doubtful_ = {std::string{line}, until};
    return;
  }
  slowest_answer_ = std::max(slowest_answer_, now - open_since_);
  answer(line, now);
}

/// Giving up, or naming a word that fits but is in no list, is what a bluffer really does.
bool LineBot::would_lose(std::string_view line) const {
  const Round& round = open_->request->round;
  const Reply reply = parse_answer(line, round, game_->rules);
  const auto* const word = std::get_if<Sequence>(&reply);
  if (word == nullptr) return std::holds_alternative<Reason>(reply);
  return !word->empty() && !game_->rules.variant.leads_to(round.sequence.view(), word->view());
}

void LineBot::note_stray_line(std::string_view line) {
  patience_ = most_patience;
  if (stray_lines_++ > 0) return program_.log_remark(line);
  unreported_stray_line_ = trim(line);
  program_.log_remark(
      fmt::format("[ghost: the line {} was no answer, and is skipped; start a remark with #, or "
                  "print it to standard error]",
                  quote(trim(line))));
}

void LineBot::answer(std::string_view line, Time now) {
  if (stray_lines_ == 0 && startup_->banner() != nullptr) note_stray_line(*startup_->banner());
  if (unreported_stray_line_)
    replies_->send_stray_line(*std::exchange(unreported_stray_line_, std::nullopt));
  const PendingRequest request = *std::exchange(open_, std::nullopt)->request;
  if (open_is_cancelled_) return;
  const Reply reply = parse_answer(line, request.round, game_->rules);
  if (std::holds_alternative<Reason>(reply)) {
    replies_->send_illegal(request.id, trim(line), now - request.asked);
  } else {
    replies_->send(request.id, request.round.sequence, {reply}, now - request.asked);
  }
}

}  // namespace ghost::bot
