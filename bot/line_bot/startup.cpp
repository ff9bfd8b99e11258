#include "bot/line_bot/startup.hpp"

#include "bot/line_bot/line_protocol.hpp"
#include "common/text/notation.hpp"
#include "engine/rules/scoreboard.hpp"
#include "engine/text/strings.hpp"

namespace ghost::bot {

using namespace std::chrono_literals;

Startup::Startup(net::Link& link, const Rules& rules, net::Duration move_time)
    : link_{&link}, rules_{rules}, move_time_{move_time} {
  link.send(start_line(rules, move_time));
}

void Startup::on_line(std::string_view line, net::Time now) {
  const std::string text = to_lower(trim(line));
  wants_verdicts_ |= text == "verdicts";
  const Round first_turn = Round::start(Scoreboard{rules_}, "");
  const bool is_move = !std::holds_alternative<Reason>(parse_answer(line, first_turn, rules_));
  if (++lines_ == 1) {
    first_line_ = trim(line);
    // Simple programs answer `start` as if it were a turn.
    is_ready_ = is_move || text.size() <= 2 || text == "ready" || wants_verdicts_;
    if (!is_ready_) link_->send(practice_line(rules_, move_time_));
    return;
  }
  made_move_ = is_move;
  has_read_practice_ = false;
  next_look_ = now;
}

/// A program that has read the question, and has then been silent for a while, has had its say.
void Startup::on_time(net::Time now) {
  if (now < next_wake()) return;
  is_ready_ = has_read_practice_;
  has_read_practice_ = link_->is_drained();
  const net::Duration silence =
      made_move_ && lines_ > 2 ? 50ms : std::min<net::Duration>(move_time_, 1s);
  next_look_ = now + (has_read_practice_ ? silence : 5ms);
}

}  // namespace ghost::bot
