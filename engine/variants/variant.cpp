#include "engine/variants/variant.hpp"

namespace ghost {
namespace {

/// Walks down from `at` with each letter of the sorted `pool` once, and leaves the way in `word`.
bool find_anagram(const MatchTrie& words, Cursor at, Sequence& pool, Sequence& word) {
  if (pool.empty()) return words.is_word(at);
  LetterSet untried = words.letters(at);
  for (int position = 0; position < pool.size(); ++position) {
    const char letter = pool[position];
    if (!untried.contains(letter)) continue;
    untried.erase(letter);
    pool.erase(position);
    word.push_back(letter);
    if (find_anagram(words, words.step(at, letter), pool, word)) return true;
    word.pop_back();
    pool.insert(position, letter);
  }
  return false;
}

}  // namespace

bool Variant::may_place(int letters_before, int letters_after) const {
  return letters_after == 0 || allows_gaps() || (allows_prefix() && letters_before == 0);
}

std::optional<Move> Variant::move_between(const Sequence& before, const Sequence& after) const {
  if (after.size() != before.size() + 1) return std::nullopt;
  const Sequence result = written(after);
  const auto insertion_into = [&](std::string_view base) -> std::optional<Move> {
    const auto size = static_cast<int>(base.size());
    const auto shared = std::ranges::mismatch(base, result.view()).in1 - base.begin();
    if (!result.view().ends_with(base.substr(shared))) return std::nullopt;
    // Any letter of a run of equal ones may be the new one.
    const char letter = result.view()[shared];
    for (auto place = static_cast<int>(shared); place >= 0 && result[place] == letter; --place) {
      if (may_place(place, size - place)) return Move::insert(letter, size - place);
    }
    return std::nullopt;
  };
  const std::optional<Move> straight = insertion_into(before.view());
  if (straight || !may_reverse) return straight;
  const std::optional<Move> move = insertion_into(before.reversed().view());
  return move ? std::optional{move->after_reversing()} : std::nullopt;
}

Move Variant::move_adding(const Sequence& sequence, char letter) const {
  if (placement != Placement::in_order) return Move::add(letter);
  const auto is_later = [=](char other) { return letter_index(other) > letter_index(letter); };
  return Move::insert(letter, static_cast<int>(std::ranges::count_if(sequence.view(), is_later)));
}

bool Variant::leads_to(std::string_view sequence, std::string_view word) const {
  if (!allows_prefix()) return word.starts_with(sequence);
  if (!allows_gaps()) return word.find(sequence) != std::string_view::npos;
  const Sequence whole = written(Sequence{word});
  for (const char letter : whole.view()) {
    if (sequence.starts_with(letter)) sequence.remove_prefix(1);
  }
  return sequence.empty();
}

bool Variant::can_become(const Sequence& sequence, std::string_view word) const {
  return leads_to(sequence.view(), word) ||
         (may_reverse && leads_to(sequence.reversed().view(), word));
}

std::optional<Sequence> Variant::word_made(const MatchTrie& words, const Sequence& sequence) const {
  if (placement != Placement::in_order) {
    return words.is_word(words.find(sequence.view())) ? std::optional{sequence} : std::nullopt;
  }
  Sequence pool = sequence;
  Sequence word;
  return find_anagram(words, words.root(), pool, word) ? std::optional{word} : std::nullopt;
}

}  // namespace ghost
