#include "engine/cipher/key_climber.hpp"

#include <unordered_map>

#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

/// A reading that costs this much more than the best is too unlikely to show.
constexpr Cost rival_margin = 8 * nat;
/// A move that has lost this much on some of the words will not win it back on the rest.
constexpr Cost hopeless_loss = 100 * nat;

/// A text repeats its own names and rare words, so they are unlikely only the first time.
Cost with_repeats(Cost first, int occurrences) {
  return first + (occurrences - 1) * std::min(first, 8 * nat);
}

/// `key` with two letters of a pair key made a pair, and their old partners left single.
Key with_pair(Key key, char one, char other) {
  for (const char partner : {key[one], key[other]}) key[partner] = partner;
  key[one] = other;
  key[other] = one;
  return key;
}

/// The keys nearest to `key` in which `cipher` stands for `plain`.
std::vector<Key> moves(const Key& key, KeyKind kind, char cipher, char plain) {
  if (key[cipher] == plain) return {};
  if (kind == KeyKind::any) {
    Key swapped = key;
    std::swap(swapped[cipher], *std::ranges::find(swapped.values, plain));
    return {swapped};
  }
  const Key paired = with_pair(key, cipher, plain);
  if (key[cipher] == cipher || key[plain] == plain || cipher == plain) return {paired};
  return {paired, with_pair(paired, key[cipher], key[plain])};
}

}  // namespace

KeyClimber::KeyClimber(const WordModel& model, const Puzzle& puzzle, std::size_t wanted,
                       const std::function<bool()>& should_stop)
    : model_{model},
      puzzle_{puzzle},
      wanted_{wanted},
      should_stop_{should_stop},
      letters_{letters_of(puzzle.ciphertext)} {
  std::unordered_map<std::string_view, std::size_t> index_of;
  for (const std::string_view text : split(puzzle.ciphertext, " ")) {
    const auto [known, is_new] = index_of.try_emplace(text, words_.size());
    if (is_new) words_.push_back({text, letters_of(text)});
    ++words_[known->second].occurrences;
  }
}

Reading KeyClimber::complete(const Key& key) const {
  PartialKey full = puzzle_.key;
  for (const char cipher : all_letters) {
    if (key[cipher] != blank) full.fix(cipher, key[cipher]);
  }
  for (const char cipher : all_letters) full.fix(cipher, full.options()[cipher].front());
  Reading reading{full.known()};
  for (const Word& word : words_) reading.cost += cost(word, reading.key);
  return reading;
}

Cost KeyClimber::cost_as_noise() const {
  const std::string_view text = puzzle_.ciphertext;
  const auto cost_of_count = [&](std::ptrdiff_t count) {
    return cost_of_share(static_cast<double>(count) / static_cast<double>(text.size() + 1));
  };
  ByLetter<Cost> letter_costs;
  for (const char letter : letters_) {
    letter_costs[letter] = cost_of_count(std::ranges::count(text, letter));
  }
  const Cost space_cost = cost_of_count(std::ranges::count(text, ' ') + 1);
  Cost sum = 0;
  for (const Word& word : words_) {
    Cost first = space_cost;
    for (const char c : word.text) first += is_letter(c) ? letter_costs[c] : space_cost;
    sum += with_repeats(first, word.occurrences);
  }
  return sum;
}

void KeyClimber::climb(const Key& start) {
  current_ = {start};
  costs_.clear();
  for (const Word& word : words_) current_.cost += costs_.emplace_back(cost(word, start));
  record(current_);

  for (bool has_moved = true; std::exchange(has_moved, false);) {
    for (const char cipher : letters_) {
      for (const char plain : puzzle_.key.options()[cipher]) {
        if (should_stop_()) return;
        for (const Key& key : moves(current_.key, puzzle_.key.kind(), cipher, plain)) {
          if (try_move(key)) has_moved = true;
        }
      }
    }
  }
}

Cost KeyClimber::cost(const Word& word, const Key& key) const {
  return with_repeats(model_.cost(substitute(key, word.text)), word.occurrences);
}

/// Makes `key` the current one if it is cheaper.
bool KeyClimber::try_move(const Key& key) {
  const LetterSet changed = letters_.filter([&](char c) { return key[c] != current_.key[c]; });
  const auto is_affected = [&](const Word& word) { return !(word.letters & changed).empty(); };
  Cost loss = 0;
  for (std::size_t index = 0; index < words_.size(); ++index) {
    if (is_affected(words_[index])) loss += cost(words_[index], key) - costs_[index];
    if (loss > hopeless_loss) return false;
  }
  record({key, current_.cost + loss});
  if (loss >= 0) return false;

  current_ = {key, current_.cost + loss};
  for (std::size_t index = 0; index < words_.size(); ++index) {
    if (is_affected(words_[index])) costs_[index] = cost(words_[index], key);
  }
  return true;
}

void KeyClimber::record(Reading reading) {
  for (const char unused : all_letters - letters_) reading.key[unused] = blank;
  const auto is_same = [&](const Reading& each) { return each.key.values == reading.key.values; };
  if (std::ranges::any_of(best_, is_same)) return;
  best_.insert(std::ranges::upper_bound(best_, reading.cost, {}, &Reading::cost), reading);
  while (best_.size() > wanted_ || best_.back().cost > best_.front().cost + rival_margin) {
    best_.pop_back();
  }
}

}  // namespace ghost::cipher
