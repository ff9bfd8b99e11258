#include "bot/person/terminal_view.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/person/seat_text.hpp"
#include "common/text/notation.hpp"
#include "engine/text/strings.hpp"

namespace ghost::bot {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_between_reads = 10ms;

/// Whether a command's name is an answer too, and one that cannot be typed as a letter instead.
bool is_needed_as_answer(std::string_view name, const Round& round, const Rules& rules) {
  const Reply reply = parse_answer(name, round, rules);
  if (const auto* word = std::get_if<Sequence>(&reply)) {
    return word->size() >= rules.min_length &&
           rules.variant.leads_to(round.sequence.view(), word->view());
  }
  const auto* move = std::get_if<Move>(&reply);
  return move != nullptr && *move != rules.variant.move_adding(round.sequence, move->letter());
}

}  // namespace

void TerminalView::on_time(PersonSeat& seat, Time now) {
  next_look_ = net::never;
  if (state_ == State::gone && quitting_.leaves_match) seat.leave();
  // A review belongs above the next prompt.
  if (state_ == State::gone || seat.is_coaching()) return;
  report(seat);
  if (!seat.question()) return prompted_.reset();
  next_look_ = now + time_between_reads;
  if (state_ != State::present) await_return();
  if (state_ != State::present) return;
  if (std::exchange(prompted_, seat.question()->id) != seat.question()->id) prompt(seat, now);
  if (const std::optional<std::string> line = console_.read_line()) {
    prompted_.reset();
    next_look_ = now;
    take(to_lower(trim(*line)), seat, now);
  }
}

void TerminalView::on_end(const PersonSeat& seat, Time /*now*/) {
  if (state_ != State::gone && !seat.is_coaching()) report(seat);
}

void TerminalView::report(const PersonSeat& seat) {
  if (!seat.match()) return;
  if (match_) report_match();
  if (match_ == seat.match()) return;
  match_ = seat.match();
  names_ = match_->names;
  names_[index(match_->seat)] = "you";
  const Variant& variant = match_->rules.variant;
  rounds_ = 0;
  substitutions_ = 0;
  console_.say(fmt::format("A new match: {}.\nIn {} you {}. Type ? for help.\n",
                           fmt::join(names_, ", "), variant.name, variant.move_phrase));
  report_match();
}

void TerminalView::report_match() {
  const int own = match_->substitute_moves(match_->seat);
  if (std::exchange(substitutions_, own) < own) {
    state_ = State::away;
    console_.say("\nNo answer, so minimax answers for you.\n");
  }
  for (const Seat other : SeatSet::first(match_->rules.players)) {
    if (other != match_->seat && match_->away.contains(other) && !away_.contains(other))
      console_.say(fmt::format("{} is away, so minimax answers for them.\n", name(other)));
  }
  away_ = match_->away;
  for (const ShownMatch::PastRound& past : match_->rounds) {
    if (past.scoreboard.rounds_played() > rounds_) report_round(past);
  }
}

void TerminalView::report_round(const ShownMatch::PastRound& past) {
  const Rules& rules = match_->rules;
  const auto& [verdict, after, review] = past;
  rounds_ = after.rounds_played();
  std::vector<std::string> lives;
  for (const Seat seat : SeatSet::first(rules.players)) {
    lives.push_back(fmt::format("{} {}", name(seat), after.lives(seat)));
  }
  console_.say(
      fmt::format("Round {}{}: {} {}. Lives: {}.\n", verdict.round.number + 1,
                  match_->hinted_rounds.contains(verdict.round.number) ? " (with a hint)" : "",
                  name(verdict.loser), loss_text(verdict, rules), fmt::join(lives, ", ")));
  console_.say(review.empty() || state_ != State::present ? "\n" : review + "\n\n");
  if (!after.finished()) return;
  console_.say(fmt::format("The match is over. Your place: {}.{}\n\n", after.place(match_->seat),
                           hinted_rounds_text()));
}

/// The first lines after a missed turn may have been meant for that turn, so none is played.
void TerminalView::await_return() {
  std::optional<std::string> line = console_.read_line();
  if (!line) {
    if (std::exchange(state_, State::called_back) == State::away)
      console_.say("Your turn. Press Enter to see it: ");
    return;
  }
  state_ = State::present;
  bool was_late = false;
  constexpr int most_late_lines = 100;
  for (int lines = 1; line;
       line = ++lines <= most_late_lines ? console_.read_line() : std::nullopt) {
    const std::string typed = to_lower(trim(*line));
    if (typed == "quit" || typed == "/quit") return quit();
    was_late = was_late || !typed.empty();
  }
  if (was_late) console_.say("That came after your time ran out, and is not played.\n");
}

void TerminalView::prompt(const PersonSeat& seat, Time now) {
  const Round& round = seat.question()->round;
  const Rules& rules = match_->rules;
  if (const std::string& remark = match_->turn->remark; !remark.empty())
    console_.say(remark + '\n');
  for (const std::string_view command : {"hint", "quit"}) {
    if (!is_needed_as_answer(command, round, rules)) continue;
    console_.say(fmt::format("Here {0} is an answer. For the command, type /{0}.\n", command));
  }
  const std::string last =
      round.can_challenge() ? fmt::format(" ({} played last)", name(round.last_mover())) : "";
  console_.say(fmt::format("{}{}  Type {} [{} s]: ", shown_sequence(round, rules), last,
                           choices_text(round, rules), (seat.question()->due - now + 500ms) / 1s));
}

void TerminalView::take(std::string_view line, PersonSeat& seat, Time now) {
  const Rules& rules = match_->rules;
  const auto is_command = [&](std::string_view name) {
    if (line.starts_with('/')) return line.substr(1) == name;
    return line == name && !is_needed_as_answer(name, seat.question()->round, rules);
  };
  seat.clear_remark();
  if (line == "?" || is_command("help")) {
    console_.say(help_text(rules, seat.has_hints()));
  } else if (is_command("hint")) {
    if (!seat.has_hints()) console_.say("Hints are off on someone else's server.\n");
    seat.ask_for_hint(now);
  } else if (is_command("quit")) {
    quit();
  } else {
    seat.answer(is_command("challenge") ? challenge_code : line, now);
  }
}

void TerminalView::quit() {
  console_.say(fmt::format("You leave the game.{}\n", hinted_rounds_text()));
  state_ = State::gone;
  quitting_.notify();
}

std::string TerminalView::hinted_rounds_text() const {
  std::vector<int> numbers;
  for (const int round : match_->hinted_rounds) numbers.push_back(round + 1);
  return numbers.empty() ? "" : fmt::format(" Rounds with a hint: {}.", fmt::join(numbers, ", "));
}

}  // namespace ghost::bot
