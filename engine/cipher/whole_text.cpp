#include "engine/cipher/whole_text.hpp"

#include <set>

#include <fmt/ranges.h>

#include "engine/cipher/cryptogram.hpp"
#include "engine/cipher/key_climber.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

using Stop = std::function<bool()>;

constexpr int most_rounds = 6;
constexpr int samples_in_a_round = 8;
constexpr std::size_t climbs_in_a_round = 4;
constexpr std::size_t words_in_a_sample = 16;
constexpr int polls_for_a_sample = 400;
constexpr int polls_for_a_suggestion = 6000;

/// Stops after a fixed amount of work, so that the result does not depend on the machine.
Stop within_polls(int polls, const Stop& should_stop) {
  return [polls, &should_stop]() mutable { return --polls < 0 || should_stop(); };
}

/// Some of the words at random, so that many samples have no unlisted word, or only one.
std::string sample_of(std::span<const KeyClimber::Word> words, std::size_t size, Random& random) {
  std::vector<KeyClimber::Word> shuffled{words.begin(), words.end()};
  random.shuffle(shuffled);
  std::vector<std::string> sample;
  for (const auto& word : std::span{shuffled}.first(size)) sample.push_back(joined(word.text));
  return fmt::format("{}", fmt::join(sample, " "));
}

/// English by its right key costs about 0.6 of what noise does, and by a wrong key about 1.
bool is_like_language(const KeyClimber& climber) {
  return climber.best().front().cost < climber.cost_as_noise() * 0.9;
}

/// The exact search reads samples of the words, and the keys that suit the whole text best are
/// then improved. Rounds of this go on until one finds nothing better.
void find_keys(KeyClimber& climber, const Lexicon& lexicon, const PartialKey& clues,
               const Stop& should_stop) {
  Random random{1};
  const std::size_t words = climber.words().size();
  Cost best = Search::no_limit;
  for (int round = 0; round < most_rounds && !should_stop(); ++round) {
    std::vector<Reading> starts{climber.complete(clues.known())};
    for (int index = 0; index < samples_in_a_round; ++index) {
      // A short text is first tried in full, with more and more unlisted words.
      const bool is_full = round == 0 && index < 3;
      const std::size_t size = std::min(words_in_a_sample, is_full ? words : words - words / 4);
      const std::string sample = sample_of(climber.words(), size, random);
      const Ranking ranking = rank(lexicon, {sample, clues, index % 3}, 2,
                                   within_polls(polls_for_a_sample, should_stop));
      for (const Reading& each : ranking.readings) starts.push_back(climber.complete(each.key));
    }
    std::ranges::stable_sort(starts, {}, &Reading::cost);
    const auto repeats = std::ranges::unique(starts, {}, &Reading::cost);
    starts.erase(repeats.begin(), repeats.end());
    starts.resize(std::min(starts.size(), climbs_in_a_round));
    for (const Reading& start : starts) climber.climb(start.key);

    const Cost before = std::exchange(best, climber.best().front().cost);
    if (best == before && is_like_language(climber)) return;
  }
}

/// The ciphertext with each word that is broken at a line end made one word, or several.
std::string without_line_breaks(const WordModel& model, std::string_view ciphertext,
                                const Key& key) {
  std::vector<std::string> words;
  for (const std::string_view word : split(ciphertext, " ")) {
    words.push_back(model.is_one_word(substitute(key, word)) ? joined(word) : std::string{word});
    std::ranges::replace(words.back(), line_break, ' ');
  }
  return fmt::format("{}", fmt::join(words, " "));
}

/// Fills in what the first reading's unlisted words are, and which letters depend on them.
void note_unlisted(WholeRanking& whole, const Lexicon& lexicon, const Puzzle& puzzle) {
  const Key& key = whole.ranking.readings.front().key;
  PartialKey certain = puzzle.key;
  std::set<std::string_view> seen;
  for (const std::string_view word : split(puzzle.ciphertext, " ")) {
    if (!seen.insert(word).second) continue;
    if (std::string plain = substitute(key, word); !lexicon.contains(plain)) {
      whole.unlisted.push_back(std::move(plain));
    } else {
      for (const char cipher : letters_of(word)) certain.fix(cipher, key[cipher]);
    }
  }
  whole.guessed = letters_of(puzzle.ciphertext) - certain.fixed();
}

}  // namespace

WholeRanking crack_whole(const Cracker& cracker, const Puzzle& puzzle, std::size_t count,
                         const Stop& should_stop) {
  const int most = lacks_word_breaks(puzzle.ciphertext) ? 0 : most_unlisted(puzzle.ciphertext);
  if (most == 0)
    return {cracker.crack({joined(puzzle.ciphertext), puzzle.key}, count, should_stop)};

  KeyClimber climber{cracker.model(), puzzle, std::max(count, finalist_count), should_stop};
  find_keys(climber, cracker.lexicon(), puzzle.key, should_stop);
  if (climber.best().empty()) return {};

  const std::string words =
      without_line_breaks(cracker.model(), puzzle.ciphertext, climber.best().front().key);
  const Puzzle all_listed{words, puzzle.key};
  WholeRanking found{{Verdict::unknown, climber.best()}};
  cracker.choose(found.ranking.readings, words, count, should_stop);
  note_unlisted(found, cracker.lexicon(), all_listed);
  const bool is_allowed = std::ssize(found.unlisted) <= std::min(puzzle.unlisted_words, most);
  if (!found.unlisted.empty() && (is_allowed || is_like_language(climber))) return found;

  if (should_stop()) return found.unlisted.empty() ? found : WholeRanking{};
  Ranking exact = cracker.crack(all_listed, count, should_stop);
  if (exact.readings.empty() && found.unlisted.empty()) return found;  // it reached a limit
  return {std::move(exact)};
}

bool share_a_key(const Cracker& cracker, std::span<const std::string_view> lines) {
  // Fewer letters fit almost any key, and more add nothing.
  constexpr std::size_t shortest = 40;
  constexpr std::size_t enough = 600;
  std::vector<std::string> texts;
  std::size_t size = 0;
  for (const std::string_view line : lines) {
    if (size >= enough && texts.size() > 1) break;
    if (std::string words = words_of(line); !words.empty()) {
      size += texts.emplace_back(std::move(words)).size();
    }
  }
  if (texts.size() < 2 || size < shortest) return false;

  const std::string all = fmt::format("{}", fmt::join(texts, " "));
  const Stop never = [] { return false; };
  const Stop should_stop = within_polls(polls_for_a_suggestion, never);
  const WholeRanking whole = crack_whole(cracker, {all, PartialKey{KeyKind::any}}, 1, should_stop);
  if (whole.ranking.readings.empty()) return false;
  const auto is_readable = [&](const std::string& text) {
    const std::string plain = substitute(whole.ranking.readings.front().key, text);
    std::size_t listed = 0;
    for (const std::string_view word : split(plain, " ")) {
      if (cracker.lexicon().contains(word)) listed += word.size() + 1;
    }
    return 2 * listed > plain.size();
  };
  // A heading or a signature may be all names.
  return 3 * std::ranges::count_if(texts, is_readable) >= 2 * std::ssize(texts);
}

}  // namespace ghost::cipher
