#include "bot/commands/crack_report.hpp"

#include <algorithm>
#include <cstdio>
#include <span>

#include <fmt/ranges.h>

#include "common/text/unicode.hpp"
#include "engine/cipher/cryptogram.hpp"
#include "engine/text/strings.hpp"

namespace ghost::bot {
namespace {

using cipher::Ranking;
using cipher::WholeRanking;

/// As in "a=q b=x".
std::string describe_key(const cipher::Key& key, cipher::LetterSet letters) {
  std::vector<std::string> parts;
  for (const char letter : letters) parts.push_back({letter, '=', key[letter]});
  return fmt::format("{}", fmt::join(parts, " "));
}

std::string describe_verdict(const Ranking& ranking, std::string_view advice) {
  const auto with_verdict = [&](std::string_view text) {
    return fmt::format("{}: {}", to_string(ranking.verdict), text);
  };
  if (ranking.readings.empty()) {
    const bool is_proved = ranking.verdict == cipher::Verdict::none;
    return with_verdict(fmt::format(
        "{}; {}", is_proved ? "no reading fits" : "no reading was found within the limit", advice));
  }
  if (ranking.verdict == cipher::Verdict::unique) return with_verdict("no other reading fits");
  if (ranking.verdict == cipher::Verdict::unknown) {
    return with_verdict("one reading was found within the limit; there may be others");
  }
  return with_verdict(ranking.is_complete ? "the likeliest readings first"
                                          : "the likeliest readings found within the limit");
}

std::string first_few(std::span<const std::string> items) {
  const auto shown = items.first(std::min<std::size_t>(items.size(), 8));
  return fmt::format("{}{}", fmt::join(shown, ", "), shown.size() < items.size() ? ", ..." : "");
}

std::string describe_result(const WholeRanking& whole, std::string_view advice) {
  if (whole.unlisted.empty()) return describe_verdict(whole.ranking, advice);
  return fmt::format("likely: the list lacks {} of its words: {}",
                     with_commas(whole.unlisted.size()), first_few(whole.unlisted));
}

/// As in "bold for cold, clew for blew".
std::string describe_rival(const cipher::Key& rival, const cipher::Key& first,
                           std::string_view words) {
  std::vector<std::string> changes;
  for (const std::string_view word : split(words, " ")) {
    const std::string ours = substitute(rival, word);
    const std::string theirs = substitute(first, word);
    if (ours == theirs) continue;
    std::string change = fmt::format("{} for {}", ours, theirs);
    if (std::ranges::find(changes, change) == changes.end()) changes.push_back(std::move(change));
  }
  return first_few(changes);
}

/// Like `printable`, but tabs and the ends of lines and pages stay as they are.
std::string printable_with_layout(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view run = text.substr(0, text.find_first_of("\t\n\f\r"));
    shown.append(printable(run)).append(text.substr(run.size(), 1));
    text.remove_prefix(std::min(run.size() + 1, text.size()));
  }
  return shown;
}

}  // namespace

std::string advice_for(const CrackScope& scope, cipher::Verdict verdict, std::string_view words) {
  const bool has_breaks = !cipher::lacks_word_breaks(words);
  std::string advice = has_breaks ? "" : "text without word breaks is not supported";
  if (cipher::surely_lacks_word_breaks(words)) return advice;
  if (!has_breaks) advice += "; if these are whole words, ";

  std::vector<std::string> flags;
  if (verdict == cipher::Verdict::unknown) {
    flags = {"a longer --time-limit", scope.has_clues ? "more clues" : "a --clue"};
  } else {
    if (scope.key == cipher::KeyKind::pairs) flags.emplace_back("--key any");
    if (!scope.keeps_names) flags.emplace_back("--keep-names if the text has names");
    if (!scope.is_whole &&
        scope.unlisted < std::min(most_unlisted_words, cipher::most_unlisted(words))) {
      flags.push_back(fmt::format("--unlisted {} if the list lacks {}", scope.unlisted + 1,
                                  scope.unlisted == 0 ? "a word" : "more words"));
    }
    if (scope.has_clues) flags.emplace_back("fewer clues");
    if (flags.empty()) flags.emplace_back("another word list");
  }
  return fmt::format("{}try {}", advice, fmt::join(flags, ", or "));
}

void print_line(const WholeRanking& whole, std::string_view line, std::string_view advice) {
  const Ranking& ranking = whole.ranking;
  fmt::print("{}\n", describe_result(whole, advice));
  for (int place = 1; const cipher::Reading& reading : ranking.readings) {
    std::string text = substitute(reading.key, line);
    std::ranges::replace(text, '\t', ' ');
    fmt::print("{:>3}. {}\n", place++, printable(text));
  }
  if (ranking.readings.empty()) return;
  const cipher::LetterSet letters = cipher::letters_of(cipher::words_of(line));
  fmt::print("key: {}\n", describe_key(ranking.readings.front().key, letters));
}

void print_whole(const WholeRanking& whole, std::string_view text, std::string_view advice,
                 const cli::Log& log) {
  const std::vector<cipher::Reading>& readings = whole.ranking.readings;
  if (readings.empty()) return print_line(whole, text, advice);

  const cipher::Key& key = readings.front().key;
  const bool ends_line = text.ends_with('\n') || text.ends_with('\r');
  fmt::print("{}{}", printable_with_layout(substitute(key, text)), ends_line ? "" : "\n");
  std::fflush(stdout);

  log.info("{}", describe_result(whole, advice));
  const std::string words = cipher::words_of(text);
  for (std::size_t place = 1; place < readings.size(); ++place) {
    log.info("reading {} has {}", place + 1, describe_rival(readings[place].key, key, words));
  }
  log.info("key: {}", describe_key(key, cipher::letters_of(words)));
  if (!whole.guessed.empty()) {
    log.warning("guessed, as only unlisted words have them: {}", describe_key(key, whole.guessed));
  }
}

boost::json::object crack_json(const cipher::KeyedRanking& found, std::string_view text,
                               std::size_t line_number, bool has_unlisted,
                               std::string_view advice) {
  const WholeRanking& whole = found.whole;
  const Ranking& ranking = whole.ranking;
  boost::json::array readings;
  boost::json::array keys;
  for (const cipher::Reading& reading : ranking.readings) {
    readings.emplace_back(substitute(reading.key, text));
    keys.emplace_back(std::string{reading.key.values.begin(), reading.key.values.end()});
  }
  boost::json::object result{{"line", line_number},
                             {"verdict", to_string(ranking.verdict)},
                             {"readings", readings},
                             {"keys", keys},
                             {"complete", ranking.is_complete}};
  if (readings.empty()) result["advice"] = advice;
  if (!readings.empty())
    result["key_kind"] = found.kind == cipher::KeyKind::pairs ? "pairs" : "any";
  if (!has_unlisted && whole.unlisted.empty()) return result;
  if (!whole.unlisted.empty()) result["verdict"] = "likely";
  result["unlisted"] = boost::json::array(whole.unlisted.begin(), whole.unlisted.end());
  result["guessed"] = std::string{whole.guessed.begin(), whole.guessed.end()};
  return result;
}

}  // namespace ghost::bot
