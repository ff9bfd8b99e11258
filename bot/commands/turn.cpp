#include "bot/commands/commands.hpp"
#include "bot/commands/puzzle_file.hpp"
#include "engine/contest/turn_format.hpp"

namespace ghost::bot {
namespace {

class TurnCommand : public cli::Command {
 public:
  cli::About about() const override {
    return {"turn",
            "[FILE] [options]",
            "answer GHOST positions in the contest format",
            "A scenario is a line with the number of players, words one a line, an empty line, and "
            "a line with the sequence; a number below 2 ends the input. Each answer is the "
            "sequence and a letter, Challenge or Bluff (ICPC Mid-Atlantic 2004, problem C).",
            {"ghost-bot turn scenarios.txt", R"(printf '2\narea\narch\n\na\n0\n' | ghost-bot turn)",
             "ghost-bot turn scenarios.txt --short-words count --prefer smallest"}};
  }

  void declare(cli::Options& options) override {
    options.positional("FILE", path_, "the scenarios; standard input if left out");
    options.choice("short-words", short_words_,
                   {{"ignore", ShortWords::ignore}, {"count", ShortWords::count}},
                   "whether words under 4 letters count in deciding to challenge");
    options.choice("prefer", preference_,
                   {{"guaranteed", Preference::guaranteed}, {"smallest", Preference::smallest}},
                   "which of the valid letters to answer");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    TextFile file = open_puzzles(path_, context.log);
    print_answers(context.json, [&]() -> std::optional<ContestAnswer> {
      const auto scenario = read_scenario(file);
      if (!scenario) return std::nullopt;
      const std::string answer = answer_scenario(*scenario, short_words_, preference_);
      return ContestAnswer{scenario->sequence + ' ' + answer,
                           {{"sequence", scenario->sequence}, {"answer", answer}}};
    });
    return cli::ExitStatus::done;
  }

 private:
  std::string path_ = "-";
  ShortWords short_words_ = ShortWords::ignore;
  Preference preference_ = Preference::guaranteed;
};

}  // namespace

std::unique_ptr<cli::Command> turn_command() {
  return std::make_unique<TurnCommand>();
}

}  // namespace ghost::bot
