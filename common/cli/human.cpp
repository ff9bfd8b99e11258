#include "common/cli/human.hpp"

#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/cli/coach.hpp"
#include "common/cli/seat_text.hpp"
#include "common/text/notation.hpp"
#include "engine/strategy/baseline/baselines.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cli {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

/// What all of one person's matches share.
struct Person {
  Console console;
  HumanSettings settings;
  bool is_away = false;
  bool has_quit = false;
};

SearchLimits limits_within(steady_clock::duration time) {
  return {.should_stop = [end = steady_clock::now() + time] { return steady_clock::now() >= end; }};
}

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

bool is_command(std::string_view line, std::string_view name, const MatchView& view) {
  if (line.starts_with('/')) return line.substr(1) == name;
  return line == name && !is_needed_as_answer(name, view.round(), view.rules());
}

class HumanPlayer final : public Player {
 public:
  HumanPlayer(Person& person, const MatchSetup& setup)
      : person_{&person}, names_{setup.names.begin(), setup.names.end()} {
    names_[index(setup.seat)] = "you";
  }

  Move move(const MatchView& view) override {
    greet(view.rules());
    const std::optional<Reply> reply = ask(view);
    return reply ? std::get<Move>(*reply) : BaselinePlayer{Baseline::minimax}.move(view);
  }

  Sequence name_word(const MatchView& view) override {
    say(fmt::format("{} challenges you.\n", name(view.round().to_move())));
    const std::optional<Reply> reply = ask(view);
    return reply ? std::get<Sequence>(*reply) : Player::name_word(view);
  }

  void on_verdict(MatchView& view, const Verdict& verdict, Delivery delivery) override {
    if (person_->has_quit) return;
    greet(view.rules());
    Scoreboard after = view.scoreboard();
    after.lose_round(verdict.loser);
    std::vector<std::string> lives;
    for (const Seat seat : SeatSet::first(view.rules().players)) {
      lives.push_back(fmt::format("{} {}", name(seat), after.lives(seat)));
    }
    say(fmt::format("Round {}{}: {} {}. Lives: {}.\n", verdict.round.number + 1,
                    coach_.hinted_rounds().contains(verdict.round.number) ? " (with a hint)" : "",
                    name(verdict.loser), loss_text(verdict, view.rules()), fmt::join(lives, ", ")));
    if (verdict.loser == view.seat() && delivery == Delivery::first && !person_->is_away) {
      // The next question's clock may be running already.
      const std::string review = Coach::review(view, verdict, limits_within(1s));
      if (!review.empty()) say(review + '\n');
    }
    say("\n");
    if (!after.finished()) return;
    say(fmt::format("The match is over. Your place: {}.{}\n\n", after.place(view.seat()),
                    hinted_rounds_text()));
  }

  bool used_substitute() const override { return person_->is_away || person_->has_quit; }

 private:
  const std::string& name(Seat seat) const { return names_[index(seat)]; }

  void say(std::string_view text) const {
    if (!person_->has_quit) person_->console.say(text);
  }

  void greet(const Rules& rules) {
    if (std::exchange(greeted_, true)) return;
    say(fmt::format("A new match: {}.\nIn {} you {}. Type ? for help.\n", fmt::join(names_, ", "),
                    rules.variant.name, rules.variant.move_phrase));
  }

  std::string hinted_rounds_text() const {
    std::vector<int> numbers;
    for (const int round : coach_.hinted_rounds()) numbers.push_back(round + 1);
    return numbers.empty() ? "" : fmt::format(" Rounds with a hint: {}.", fmt::join(numbers, ", "));
  }

  /// A legal answer, or nothing if the person gave none in time or has quit.
  std::optional<Reply> ask(const MatchView& view) {
    const auto left = [deadline = steady_clock::now() + view.time_left()] {
      return floor<std::chrono::microseconds>(deadline - steady_clock::now());
    };
    if (person_->is_away && !person_->has_quit) person_->is_away = !await_return(left());
    while (!person_->is_away && !person_->has_quit) {
      prompt(view, left());
      const std::optional<std::string> line = person_->console.listen(left());
      person_->is_away = !line;
      if (const auto reply = line ? take(to_lower(trim(*line)), view, left()) : std::nullopt) {
        return reply;
      }
    }
    say("\nNo answer, so minimax answers for you.\n");
    return std::nullopt;
  }

  void prompt(const MatchView& view, std::chrono::microseconds time_left) const {
    const Round& round = view.round();
    for (const std::string_view command : {"hint", "quit"}) {
      if (!is_needed_as_answer(command, round, view.rules())) continue;
      say(fmt::format("Here {0} is an answer. For the command, type /{0}.\n", command));
    }
    const std::string last =
        round.can_challenge() ? fmt::format(" ({} played last)", name(round.last_mover())) : "";
    say(fmt::format("{}{}  Type {} [{} s]: ", shown_sequence(round, view.rules()), last,
                    choices_text(round, view.rules()), (time_left + 500ms) / 1s));
  }

  /// Returns the answer in a line. If it has none, it carries out the command or refuses the line.
  std::optional<Reply> take(std::string_view line, const MatchView& view,
                            std::chrono::microseconds time_left) {
    const bool has_hints = person_->settings.has_hints;
    if (line == "?" || is_command(line, "help", view)) {
      say(help_text(view.rules(), has_hints));
    } else if (is_command(line, "hint", view)) {
      const SearchLimits limits =
          limits_within(std::min<steady_clock::duration>(time_left / 2, 10s));
      say((has_hints ? coach_.hint(view, limits) : "Hints are off on someone else's server.") +
          '\n');
    } else if (is_command(line, "quit", view)) {
      quit();
    } else {
      if (is_command(line, "challenge", view)) line = challenge_code;
      const Reply reply = parse_answer(line, view.round(), view.rules());
      if (!std::holds_alternative<Reason>(reply)) return reply;
      say(refusal_text(view.round(), view.rules()));
    }
    return std::nullopt;
  }

  void quit() {
    say(fmt::format("You leave the game.{}\n", hinted_rounds_text()));
    person_->has_quit = true;
    person_->settings.quit();
  }

  /// The first lines after a missed turn may have been meant for that turn, so none is played.
  bool await_return(std::chrono::microseconds time) {
    const Console& console = person_->console;
    std::optional<std::string> line = console.listen({});
    if (!line) {
      say("Your turn. Press Enter to see it: ");
      line = console.listen(time);
    }
    if (!line) return false;
    bool was_late = false;
    constexpr int most_late_lines = 100;
    for (int lines = 0; line && lines < most_late_lines; ++lines, line = console.listen({})) {
      const std::string typed = to_lower(trim(*line));
      if (typed == "quit" || typed == "/quit") {
        quit();
        break;
      }
      was_late = was_late || !typed.empty();
    }
    if (was_late) say("That came after your time ran out, and is not played.\n");
    return true;
  }

  Person* person_;
  std::vector<std::string> names_;
  Coach coach_;
  bool greeted_ = false;
};

class Human final : public Strategy {
 public:
  explicit Human(Person person) : person_{std::move(person)} {}

  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& /*view*/) override {
    return std::make_unique<HumanPlayer>(person_, setup);
  }
  bool learns() const override { return true; }
  bool is_slow() const override { return true; }

 private:
  Person person_;
};

}  // namespace

std::unique_ptr<Strategy> make_human(Console console, HumanSettings settings) {
  return std::make_unique<Human>(Person{std::move(console), std::move(settings)});
}

}  // namespace ghost::cli
