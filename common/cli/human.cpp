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
  while (steady_clock::now() < deadline && !is_stopping()) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, 10) <= 0) continue;
    char typed = 0;
    if (read(STDIN_FILENO, &typed, 1) <= 0) break;
    if (typed == '\n') return line;
    if (line.size() < longest_line) line += typed;
  }
  return line.empty() ? std::nullopt : std::optional{line};
}

class HumanPlayer final : public Player {
 public:
  HumanPlayer(const Console& console, const MatchSetup& setup)
      : console_{&console}, names_{setup.names.begin(), setup.names.end()} {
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
      if ((is_challenge || line->size() == 1) && round.allows(typed)) return typed;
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
    const auto left = std::chrono::floor<std::chrono::microseconds>(deadline - steady_clock::now());
    const std::string last =
        round.can_challenge() ? fmt::format(" ({} played last)", name(round.last_mover())) : "";
    console_->say(fmt::format("{}_{}  Type {} [{} s]: ", to_upper(round.sequence.view()), last,
                              what, (left + 500ms) / 1s));
    if (const auto line = console_->listen(left)) return to_lower(trim(*line));
    console_->say("\nNo answer, so minimax answers for you.\n");
    return std::nullopt;
  }

  const Console* console_;
  std::vector<std::string> names_;
  bool greeted_ = false;
};

class Human final : public Strategy {
 public:
  explicit Human(Console console) : console_{std::move(console)} {}

  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& /*view*/) override {
    return std::make_unique<HumanPlayer>(console_, setup);
  }
  bool learns() const override { return true; }
  bool is_slow() const override { return true; }

 private:
  Console console_;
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
