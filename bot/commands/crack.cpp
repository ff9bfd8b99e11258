#include <algorithm>
#include <cstdio>

#include <boost/json/serialize.hpp>
#include <fmt/ranges.h>

#include "bot/commands/commands.hpp"
#include "bot/commands/puzzle_file.hpp"
#include "bot/commands/time_limit.hpp"
#include "common/cli/game_options.hpp"
#include "common/text/cryptogram_file.hpp"
#include "common/text/unicode.hpp"
#include "engine/cipher/cracker.hpp"
#include "engine/cipher/cryptogram.hpp"

namespace ghost::bot {
namespace {

using cipher::KeyKind;
using cipher::Ranking;

/// The plaintext letters for a to z, in that order.
std::string key_letters(const cipher::Key& key) {
  return {key.values.begin(), key.values.end()};
}

/// As in "a=q b=x", for the letters of the ciphertext.
std::string describe_key(const cipher::Key& key, std::string_view words) {
  std::vector<std::string> parts;
  for (const char letter : cipher::all_letters) {
    if (words.find(letter) != std::string_view::npos) parts.push_back({letter, '=', key[letter]});
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

std::string_view describe_verdict(const Ranking& ranking) {
  switch (ranking.verdict) {
    case cipher::Verdict::unique: return "no other reading fits";
    case cipher::Verdict::ambiguous:
      return ranking.is_complete ? "the likeliest readings first"
                                 : "the likeliest readings found within the limit";
    case cipher::Verdict::none:
      return "no reading fits; try --key any, or --unlisted 1 if the list lacks a word";
    case cipher::Verdict::unknown: break;
  }
  return ranking.readings.empty() ? "no reading was found within the limit"
                                  : "one reading was found within the limit; there may be others";
}

void print_text(const Ranking& ranking, std::string_view line) {
  fmt::print("{}: {}\n", to_string(ranking.verdict), describe_verdict(ranking));
  for (int place = 1; const cipher::Reading& reading : ranking.readings) {
    std::string text = substitute(reading.key, line);
    std::ranges::replace(text, '\t', ' ');
    fmt::print("{:>3}. {}\n", place++, printable(text));
  }
  if (ranking.readings.empty()) return;
  fmt::print("key: {}\n", describe_key(ranking.readings.front().key, cipher::words_of(line)));
}

void print_json(const Ranking& ranking, std::string_view line, std::size_t line_number) {
  boost::json::array readings;
  boost::json::array keys;
  for (const cipher::Reading& reading : ranking.readings) {
    readings.emplace_back(substitute(reading.key, line));
    keys.emplace_back(key_letters(reading.key));
  }
  const boost::json::object result{{"line", line_number},
                                   {"verdict", to_string(ranking.verdict)},
                                   {"readings", readings},
                                   {"keys", keys},
                                   {"complete", ranking.is_complete}};
  fmt::print("{}\n", boost::json::serialize(result));
}

cipher::Apostrophes apostrophes_in(TextFile file) {
  while (const auto line = file.next_filled_line()) {
    if (cipher::words_of(*line).find('\'') != std::string::npos) return cipher::Apostrophes::add;
  }
  return cipher::Apostrophes::leave_out;
}

Commonness commonness_for(const WordFile& list, const cli::Log& log) {
  if (!list.counts.empty()) {
    log.info("ranking readings by the counts in the list's second column");
    return {};
  }
  Commonness commonness = Commonness::from_scowl();
  if (commonness.empty()) {
    log.warning("{} is missing, so readings are ranked less well; install the package scowl",
                default_scowl_folder);
  }
  return commonness;
}

class CrackCommand : public cli::Command {
 public:
  cli::About about() const override {
    return {"crack",
            "[FILE] [options]",
            "solve cryptograms against a whole dictionary",
            "Each line is a ciphertext with a key of its own. The answer says whether its "
            "plaintext is unique, and gives the readings made of the most common words, with the "
            "key. Case, digits and punctuation pass through.",
            {"echo 'Gsv jfrxp yildm ulc qfnkh levi gsv ozab wlt.' | ghost-bot crack",
             "ghost-bot crack puzzles.txt --key any --clue gsv=the --unlisted 1",
             "ghost-bot crack puzzles.txt --words counts.tsv --readings 1 --json"}};
  }

  void declare(cli::Options& options) override {
    options.positional("FILE", path_, "the ciphertexts, one a line; standard input if left out");
    options.choice("key", kind_, {{"pairs", KeyKind::pairs}, {"any", KeyKind::any}},
                   "letters swapped in pairs, or any substitution");
    options.texts("clue", "CIPHER=PLAIN", clues_, "known letters, as in x=e or xqz=the");
    options.number("unlisted", unlisted_, 0, 5, "how many words the list may lack, such as names");
    options.number("readings", readings_, 1, 1000, "how many readings to give at most");
    options.duration("time-limit", time_limit_, "for each line", std::chrono::milliseconds{1});
    words_.declare(options, "the word list; counts in a second column rank the readings");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    cipher::PartialKey key{kind_};
    for (const std::string& clues : clues_) {
      for (const std::string_view clue : split(clues, ",")) apply_clue(key, clue);
    }
    TextFile file = open_puzzles(path_, context.log);
    const WordFile list = words_.read(context.log);
    const Commonness commonness = commonness_for(list, context.log);
    const cipher::Cracker cracker{list, commonness, apostrophes_in(file)};

    for (bool is_first = true; const auto line = read_cryptogram(file); is_first = false) {
      if (cipher::has_accents(*line)) {
        context.log.warning("{}:{}: a letter outside a-z splits its word; try --unlisted 2",
                            file.name(), file.line_number());
      }
      const std::string words = cipher::words_of(*line);
      const Ranking ranking =
          cracker.crack({words, key, unlisted_}, readings_, stop_within(time_limit_));
      if (context.json) {
        print_json(ranking, *line, file.line_number());
      } else {
        fmt::print("{}line {}, ", is_first ? "" : "\n", file.line_number());
        print_text(ranking, *line);
      }
      std::fflush(stdout);
    }
    return cli::ExitStatus::done;
  }

 private:
  std::string path_ = "-";
  cli::WordOptions words_;
  KeyKind kind_ = KeyKind::pairs;
  std::vector<std::string> clues_;
  int unlisted_ = 0;
  std::size_t readings_ = 5;
  std::chrono::nanoseconds time_limit_ = std::chrono::seconds{2};
};

}  // namespace

std::unique_ptr<cli::Command> crack_command() {
  return std::make_unique<CrackCommand>();
}

}  // namespace ghost::bot
