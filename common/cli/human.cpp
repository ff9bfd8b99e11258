#include "common/cli/human.hpp"

#include <cstdio>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <unistd.h>

#include "engine/strategy/baseline/baselines.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cli {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

/// Reads byte by byte, because a buffer would hide typed-ahead lines from `poll`.
std::optional<std::string> read_line(steady_clock::time_point deadline,
                                     const std::function<bool()>& is_stopping) {
  constexpr std::size_t longest_line = 200;
  std::string line;
  while (!is_stopping()) {
    const bool has_time = steady_clock::now() < deadline;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, has_time ? 10 : 0) <= 0) {
      if (has_time) continue;
      break;
    }
    char typed = 0;
    if (read(STDIN_FILENO, &typed, 1) <= 0)
      return line.empty() ? std::nullopt : std::optional{line};
    if (typed == '\n') return line;
    if (line.size() < longest_line)
      line += typed;
    else if (!has_time)
      break;
  }
  return std::nullopt;
}

class HumanPlayer final : public Player {
 public:
  /// `is_away` is shared by all of the person's matches.
  HumanPlayer(const Console& console, bool& is_away, const MatchSetup& setup)
      : console_{&console}, is_away_{&is_away}, names_{setup.names.begin(), setup.names.end()} {
    names_[index(setup.seat)] = "you";
  }

  Move move(const MatchView& view) override {
    const Round& round = view.round();
    greet();
    const auto deadline = steady_clock::now() + view.time_left();
    const std::string_view choices =
        round.can_challenge() ? "a letter, or ! to challenge" : "a letter";
    while (const auto line = ask(round, choices, deadline)) {
      const bool is_challenge = *line == "!" || *line == "challenge";
      const Move typed = is_challenge ? Move::challenge() : Move::add(line->c_str()[0]);
      if ((is_challenge || line->size() == 1) && round.allows(typed, view.rules())) return typed;
      console_->say("That is not a move here.\n");
    }
    return BaselinePlayer{minimax_letters}.move(view);
  }

  Sequence name_word(const MatchView& view) override {
    const auto deadline = steady_clock::now() + view.time_left();
    console_->say(fmt::format("{} challenges you.\n", name(view.round().to_move())));
    while (const auto line = ask(view.round(), "your word, or nothing to give up", deadline)) {
      if (is_spellable(*line)) return Sequence{*line};
      console_->say("A word has only the letters a-z.\n");
    }
    return Player::name_word(view);
  }

  void on_verdict(MatchView& view, const Verdict& verdict, Delivery /*delivery*/) override {
    greet();
    Scoreboard after = view.scoreboard();
    after.lose_round(verdict.loser);
    std::vector<std::string> lives;
    for (const Seat seat : SeatSet::first(view.rules().players)) {
      lives.push_back(fmt::format("{} {}", name(seat), after.lives(seat)));
    }
    console_->say(fmt::format("Round {}: {} {}. Lives: {}.\n\n", verdict.round.number + 1,
                              name(verdict.loser), how_lost(verdict), fmt::join(lives, ", ")));
    if (after.finished()) {
      console_->say(
          fmt::format("The match is over. Your place: {}.\n\n", after.place(view.seat())));
    }
  }

 private:
  const std::string& name(Seat seat) const { return names_[index(seat)]; }

  void greet() {
    if (std::exchange(greeted_, true)) return;
    console_->say(fmt::format("A new match: {}.\n", fmt::join(names_, ", ")));
  }

  static std::string how_lost(const Verdict& verdict) {
    const std::string word = to_upper(verdict.word.view());
    const std::string sequence = to_upper(verdict.round.sequence.view());
    switch (verdict.reason) {
      case Reason::completed_word: return "finished " + word;
      case Reason::failed_challenge: return "challenged " + sequence + ", which starts " + word;
      case Reason::no_word: return "had no word that starts with " + sequence;
      default: return fmt::format("forfeited ({})", to_string(verdict.reason));
    }
  }

  std::optional<std::string> ask(const Round& round, std::string_view what,
                                 steady_clock::time_point deadline) const {
    const auto left = [deadline] {
      return floor<std::chrono::microseconds>(deadline - steady_clock::now());
    };
    if (*is_away_) *is_away_ = !await_return(left());
    if (!*is_away_) {
      const std::string last =
          round.can_challenge() ? fmt::format(" ({} played last)", name(round.last_mover())) : "";
      console_->say(fmt::format("{}_{}  Type {} [{} s]: ", to_upper(round.sequence.view()), last,
                                what, (left() + 500ms) / 1s));
      if (const auto line = console_->listen(left())) return to_lower(trim(*line));
    }
    *is_away_ = true;
    console_->say("\nNo answer, so minimax answers for you.\n");
    return std::nullopt;
  }

  /// The first lines after a missed turn may have been meant for that turn, so none is played.
  bool await_return(std::chrono::microseconds time) const {
    std::optional<std::string> line = console_->listen({});
    if (!line) {
      console_->say("Your turn. Press Enter to see it: ");
      line = console_->listen(time);
    }
    if (!line) return false;
    if (!trim(*line).empty())
      console_->say("That came after your time ran out, and is not played.\n");
    constexpr int most_late_lines = 100;
    for (int lines = 0; lines < most_late_lines && console_->listen({});) ++lines;
    return true;
  }

  const Console* console_;
  bool* is_away_;
  std::vector<std::string> names_;
  bool greeted_ = false;
};

class Human final : public Strategy {
 public:
  explicit Human(Console console) : console_{std::move(console)} {}

  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& /*view*/) override {
    return std::make_unique<HumanPlayer>(console_, is_away_, setup);
  }
  bool learns() const override { return true; }
  bool is_slow() const override { return true; }

 private:
  Console console_;
  bool is_away_ = false;
};

}  // namespace

Console terminal(std::function<bool()> is_stopping) {
  return {[](std::string_view text) { fmt::print(stderr, "{}", text); },
          [is_stopping = std::move(is_stopping)](std::chrono::microseconds time) {
            return read_line(steady_clock::now() + time, is_stopping);
          }};
}

std::unique_ptr<Strategy> make_human(Console console) {
  return std::make_unique<Human>(std::move(console));
}

}  // namespace ghost::cli
