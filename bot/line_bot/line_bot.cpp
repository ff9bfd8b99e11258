#include "bot/line_bot/line_bot.hpp"

#include "bot/line_bot/line_protocol.hpp"
#include "common/process/child_process.hpp"
#include "common/process/restart_policy.hpp"
#include "common/text/notation.hpp"
#include "engine/text/strings.hpp"

namespace ghost::bot {

class LineBot::LinePlayer final : public AsyncPlayer {
 public:
  LinePlayer(LineBot& bot, MatchLines lines) : bot_{&bot}, lines_{std::move(lines)} {}

  void ask(const PendingRequest& request, Participant& fallback) override {
    bot_->queue({lines_.question(request.round, fallback.view().scoreboard()), request},
                request.asked);
  }

  void on_verdict(const MatchView& view, const Verdict& verdict, Delivery delivery) override {
    std::string line = lines_.verdict(verdict, view);
    if (bot_->wants_verdicts_ && delivery == Delivery::first) bot_->queue({std::move(line)}, {});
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
  if (link_ != nullptr && game == game_) return is_ready_;
  stop();
  game_ = game;
  std::string words;
  game->dictionary->for_each_word([&](std::string_view word, NodeId /*node*/) {
    game->rules.alphabet.decode_to(words, word);
    words += '\n';
  });
  link_ = &program_.start(words);
  link_->send(start_line(game->rules, move_time));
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
  is_ready_ = wants_verdicts_ = false;
  if (const std::string rest = output_.take_partial(); !rest.empty()) program_.log_remark(rest);
  open_.reset();
  cancel_requests();
}

void LineBot::on_bytes(std::string_view bytes, Time now) {
  // Lines that came together were all printed before the next question, so that is sent last.
  output_.feed(bytes, [&](std::string_view line) { on_line(line, now); });
  send_queued(now);
}

ExternalPlayer::Failure LineBot::on_close(int status) {
  link_ = nullptr;
  const bool owes_answer = open_ && !open_is_cancelled_;
  const auto is_question = [](const Line& line) { return line.request.has_value(); };
  const Failure failure{.status = status,
                        .starts_again = program_.restarts && was_ever_ready_ &&
                                        ++failures_in_a_row_ < process::max_failures_in_a_row,
                        .may_be_done = owes_answer && std::ranges::none_of(queued_, is_question)};
  // Otherwise the server would send the request again, and the crash would cost no round.
  if (program_.restarts && owes_answer) {
    replies_->send_illegal(open_->request->id, fmt::format("(nothing: the program {})",
                                                           process::describe_status(status)));
  }
  stop();
  is_down_ = true;
  return failure;
}

std::optional<ExternalPlayer::Failure> LineBot::on_time(Time now) {
  if (now < next_wake()) return std::nullopt;
  stop();
  return on_close(process::status_stopped_answering);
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
      const Duration time_left = std::max(open_->request->due - now, Duration{});
      link_->send(
          fmt::format("{} time_ms={}\n", open_->text, time_left / std::chrono::milliseconds{1}));
    }
  }
}

void LineBot::on_line(std::string_view line, Time now) {
  if (trim(line).starts_with('#') || (is_ready_ && !open_)) return program_.log_remark(line);
  if (!is_ready_) {
    is_ready_ = was_ever_ready_ = true;
    wants_verdicts_ = to_lower(trim(line)) == "verdicts";
    return;
  }
  failures_in_a_row_ = 0;
  answer(line, now);
}

void LineBot::answer(std::string_view line, Time now) {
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
