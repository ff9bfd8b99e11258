#include "bot/commands/commands.hpp"
#include "bot/commands/puzzle_file.hpp"
#include "engine/cipher/solver.hpp"
#include "engine/contest/decipher_format.hpp"

namespace ghost::bot {
namespace {

ContestAnswer answer_dataset(const Dataset& dataset, const TextFile& file, const cli::Log& log) {
  const cipher::Answer answer =
      cipher::decide(cipher::Lexicon{dataset.candidates}, dataset.ciphertext,
                     cipher::KeyKind::pairs, [] { return false; });
  if (answer.verdict == cipher::Verdict::unknown) {
    throw file.error("this dataset needs more than the solver's 32 MiB; shorten its cipher line");
  }
  if (answer.verdict == cipher::Verdict::none) {
    log.warning("{}:{}: no plaintext made of the candidates fits", file.name(), file.line_number());
  }
  boost::json::array readings;
  for (const std::string& reading : answer.readings) readings.emplace_back(to_upper(reading));
  const std::string line =
      answer.verdict == cipher::Verdict::unique ? to_upper(answer.readings.front()) + '.' : "-.";
  return {line, {{"answer", line}, {"verdict", to_string(answer.verdict)}, {"readings", readings}}};
}

class DecipherCommand : public cli::Command {
 public:
  cli::About about() const override {
    return {"decipher",
            "[FILE] [options]",
            "solve pair-swap ciphers in the contest format",
            "A dataset is a count, that many candidate words one a line, and a line of cipher "
            "words that ends in a period; 0 ends the input. Each answer is the plaintext if "
            "exactly one fits, and '-.' otherwise (ICPC Fukuoka 2011, problem C).",
            {"ghost-bot decipher datasets.txt",
             R"(printf '2\nAZ\nAY\nZA.\n0\n' | ghost-bot decipher --json)"}};
  }

  void declare(cli::Options& options) override {
    options.positional("FILE", path_, "the datasets; standard input if left out");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    TextFile file = open_puzzles(path_, context.log);
    print_answers(context.json, [&]() -> std::optional<ContestAnswer> {
      const auto dataset = read_dataset(file);
      if (!dataset) return std::nullopt;
      return answer_dataset(*dataset, file, context.log);
    });
    return cli::ExitStatus::done;
  }

 private:
  std::string path_ = "-";
};

}  // namespace

std::unique_ptr<cli::Command> decipher_command() {
  return std::make_unique<DecipherCommand>();
}

}  // namespace ghost::bot
