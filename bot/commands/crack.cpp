#include <algorithm>
#include <cstdio>
#include <future>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "bot/commands/commands.hpp"
#include "bot/commands/crack_report.hpp"
#include "bot/commands/puzzle_file.hpp"
#include "bot/commands/time_limit.hpp"
#include "common/cli/game_options.hpp"
#include "common/text/cryptogram_file.hpp"
#include "common/text/json_text.hpp"
#include "engine/cipher/cryptogram.hpp"
#include "engine/cipher/whole_text.hpp"
#include "engine/text/strings.hpp"

namespace ghost::bot {
namespace {

using cipher::KeyKind;

cipher::Apostrophes apostrophes_in(TextFile file) {
  while (const auto line = file.next_filled_line()) {
    if (cipher::words_of(*line).find('\'') != std::string::npos) return cipher::Apostrophes::add;
  }
  return cipher::Apostrophes::leave_out;
}

Commonness commonness_for(const WordFile& list, const cli::Log& log) {
  if (!list.counts.empty()) {
    log.info("ranking readings by the list's counts");
    return {};
  }
  Commonness commonness = Commonness::from_scowl();
  if (commonness.empty()) {
    log.warning("{} is missing, so readings are ranked less well; install the package scowl",
                default_scowl_folder);
  }
  return commonness;
}

void warn_of_chance(const cipher::Ranking& ranking, std::string_view words, std::string_view place,
                    const cli::Log& log) {
  if (ranking.readings.empty() || words.find(' ') == std::string_view::npos) return;
  if (!cipher::lacks_word_breaks(words)) return;
  log.warning("{}: read as words, but text without word breaks is not supported", place);
}

class CrackCommand : public cli::Command {
 public:
  cli::About about() const override {
    return {"crack",
            "[FILE] [options]",
            "solve cryptograms against a whole dictionary",
            "Each line is a ciphertext with a key of its own, unless --whole is given. The answer "
            "says whether its "
            "plaintext is unique, and gives the readings made of the most common words, with the "
            "key. Case, digits and punctuation pass through.",
            {"echo 'Gsv jfrxp yildm ulc qfnkh levi gsv ozab wlt.' | ghost-bot crack",
             "ghost-bot crack letter.txt --whole --key any > plain.txt",
             "ghost-bot crack puzzles.txt --key any --clue gsv=the --unlisted 1",
             "ghost-bot crack puzzles.txt --words counts.tsv --readings 1 --json"}};
  }

  void declare(cli::Options& options) override {
    options.positional("FILE", path_, "the ciphertexts, one a line; standard input if left out");
    options.flag("whole", scope_.is_whole,
                 "solve the input as one text under one key, and keep its layout; names and rare "
                 "words need no --unlisted");
    options.choice("key", scope_.key, {{"pairs", KeyKind::pairs}, {"any", KeyKind::any}},
                   "letters swapped in pairs, or any substitution (default: the likelier, and "
                   "names may be missing from the list)");
    options.texts("clue", "CIPHER=PLAIN", clues_, "known letters, as in x=e or xqz=the");
    options.number("unlisted", scope_.unlisted, 0, most_unlisted_words,
                   "how many words the list may lack, such as names");
    options.number("readings", readings_, 1, 1000, "how many readings to give at most");
    options.duration("time-limit", time_limit_, "for each line, or the whole text",
                     std::chrono::milliseconds{1});
    words_.declare(options, "the word list; a column of counts ranks the readings");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    const std::vector<cipher::PartialKey> keys = keys_with_clues();
    scope_.has_clues = !clues_.empty();
    scope_.keeps_names = words_.keep_names;
    TextFile file = open_puzzles(path_, context.log);
    const WordFile list = words_.read(context.log);
    const Commonness commonness = commonness_for(list, context.log);
    const cipher::Apostrophes apostrophes = apostrophes_in(file);
    const cipher::Cracker cracker{list, commonness, apostrophes};
    if (!scope_.key && !words_.keep_names && words_.is_default()) {
      with_names_ = std::async(std::launch::deferred, [&] {
        const WordFile all = read_word_file(words_.open(), {.names = Names::keep});
        return std::make_unique<cipher::Cracker>(all, commonness, apostrophes);
      });
    }

    if (scope_.is_whole) {
      crack_as_whole(file, cracker, keys, context);
    } else {
      crack_each_line(file, cracker, keys, context);
    }
    return cli::ExitStatus::done;
  }

 private:
  /// One for each kind of key that the options and the clues allow.
  std::vector<cipher::PartialKey> keys_with_clues() const {
    std::vector<cipher::PartialKey> keys;
    for (const KeyKind kind : {KeyKind::pairs, KeyKind::any}) {
      if (scope_.key && scope_.key != kind) continue;
      try {
        cipher::PartialKey key{kind};
        for (const std::string& clues : clues_) {
          for (const std::string_view clue : split(clues, ",")) apply_clue(key, clue);
        }
        keys.push_back(key);
      } catch (const InputError&) {
        if (scope_.key || kind == KeyKind::any) throw;
      }
    }
    return keys;
  }

  cipher::KeyedRanking crack(const cipher::Cracker& cracker, std::string_view words,
                             std::span<const cipher::PartialKey> keys, int unlisted) const {
    std::vector<cipher::Puzzle> puzzles;
    for (const cipher::PartialKey& key : keys) puzzles.push_back({words, key, unlisted});
    const std::function<bool()> should_stop = stop_within(time_limit_);
    if (!scope_.key) return crack_with_any_key(cracker, puzzles, should_stop);
    if (scope_.is_whole)
      return {*scope_.key, crack_whole(cracker, puzzles.front(), readings_, should_stop)};
    return {*scope_.key, {cracker.crack(puzzles.front(), readings_, should_stop)}};
  }

  cipher::KeyedRanking crack_with_any_key(const cipher::Cracker& cracker,
                                          std::span<const cipher::Puzzle> puzzles,
                                          const std::function<bool()>& should_stop) const {
    auto found = crack_either(cracker, puzzles, scope_.is_whole, readings_, should_stop);
    const bool lacks_words = found.whole.ranking.readings.empty() || !found.whole.unlisted.empty();
    if (!lacks_words || scope_.is_whole || !with_names_.valid()) return found;
    auto named = crack_either(*with_names_.get(), puzzles, false, readings_, should_stop);
    return named.whole.ranking.readings.empty() ? found : named;
  }

  void crack_as_whole(TextFile& file, const cipher::Cracker& cracker,
                      std::span<const cipher::PartialKey> keys, const cli::Context& context) const {
    if (file.peek_filled_line().empty()) return;
    const std::string_view text = read_whole_cryptogram(file);
    const std::string words = cipher::words_of(text);
    const cipher::KeyedRanking found = crack(cracker, words, keys, scope_.unlisted);
    const cipher::WholeRanking& whole = found.whole;
    warn_of_chance(whole.ranking, words, file.name(), context.log);
    const std::string advice = advice_for(scope_, whole.ranking.verdict, words);
    if (context.json) {
      fmt::print("{}\n", json_text(crack_json(found, text, 1, true, advice)));
    } else {
      print_whole(whole, text, advice, context.log);
    }
  }

  void crack_each_line(TextFile& file, const cipher::Cracker& cracker,
                       std::span<const cipher::PartialKey> keys,
                       const cli::Context& context) const {
    std::vector<std::string_view> lines;
    while (const auto line = read_cryptogram(file)) {
      const std::string place = fmt::format("{}:{}", file.name(), file.line_number());
      if (cipher::has_accents(*line)) {
        context.log.warning("{}: a letter outside a-z splits its word{}", place,
                            scope_.unlisted < 2 ? "; try --unlisted 2" : "");
      }
      const std::string words = cipher::words_of(*line);
      const int unlisted = std::min(scope_.unlisted, cipher::most_unlisted(words));
      const cipher::KeyedRanking found = crack(cracker, words, keys, unlisted);
      const cipher::Ranking& ranking = found.whole.ranking;
      warn_of_chance(ranking, words, place, context.log);
      const std::string advice = advice_for(scope_, ranking.verdict, words);
      if (context.json) {
        const auto result = crack_json(found, *line, file.line_number(), false, advice);
        fmt::print("{}\n", json_text(result));
      } else {
        fmt::print("{}line {}, ", lines.empty() ? "" : "\n", file.line_number());
        print_line(found.whole, *line, advice);
      }
      std::fflush(stdout);
      lines.push_back(*line);
    }
    if (share_a_key(cracker, lines)) {
      context.log.warning("{}: these lines look like one text under one key; try --whole",
                          file.name());
    }
  }

  std::string path_ = "-";
  cli::WordOptions words_{.is_for_reading = true};
  /// The default list with its names, which is built when a line first needs it.
  std::shared_future<std::unique_ptr<cipher::Cracker>> with_names_;
  CrackScope scope_;
  std::vector<std::string> clues_;
  std::size_t readings_ = 5;
  std::chrono::nanoseconds time_limit_ = std::chrono::seconds{2};
};

}  // namespace

std::unique_ptr<cli::Command> crack_command() {
  return std::make_unique<CrackCommand>();
}

}  // namespace ghost::bot
