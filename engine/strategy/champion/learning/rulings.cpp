#include "engine/strategy/champion/learning/learning.hpp"

namespace ghost::champion {
namespace {

/// Calls `rule(text, whether the referee accepts it as a word)` for each fact in the verdict.
void for_each_ruling(const MatchView& view, const Verdict& verdict, const auto& rule) {
  const Variant& variant = view.rules().variant;
  const Sequence& sequence = verdict.round.sequence;
  const std::string_view word = verdict.word.view();
  if (view.rules().completion == Completion::automatic) {
    // If an earlier sequence were a word, it would have ended the round.
    const auto pass = [&](const Sequence& passed) {
      if (const auto made = variant.word_made(view.words(), passed)) rule(made->view(), false);
    };
    for (int length = 1; !variant.allows_prefix() && length < verdict.round.opening_length();
         ++length) {
      pass(Sequence{sequence.view().substr(0, length)});
    }
    verdict.round.replay([&](const Round& past, Move move) {
      if (!move.is_challenge()) pass(past.sequence);
    });
  }
  if (verdict.round.is_challenged() && verdict.reason != Reason::completed_word) {
    rule(variant.word_made(view.words(), sequence).value_or(sequence).view(), false);
  }
  if (verdict.ended_by_word()) {
    rule(word, true);
  } else if (std::ssize(word) > sequence.size() && variant.leads_to(sequence.view(), word)) {
    rule(word, false);
  }
}

/// Records the other forms of a newly learned word as guesses.
void guess_related_words(Memory& memory, const GameTables& tables, const MatchTrie& words,
                         std::string_view word) {
  constexpr float least_chance = 0.05F;
  const auto record_guess = [&](std::string_view guess, float chance) {
    if (chance < least_chance || words.is_word(words.find(guess))) return;
    std::uint8_t& guess_percent =
        memory.seen_sequence(extend(tables.root_key(), guess)).guess_percent;
    guess_percent = std::max(guess_percent, static_cast<std::uint8_t>(100 * chance));
    memory.mark_seen(tables.root_key(), guess);
  };
  tables.guessed_words()->analogies().for_each_guess(word, record_guess);
}

/// Counts visits for the exploration bonus, which grows with how often a sequence is reached.
void count_visits(Memory& memory, SequenceKey root, const Verdict& verdict) {
  bool has_doubled = false;
  const auto visit = [&](SequenceKey key) {
    std::uint16_t& visits = memory.seen_sequence(key).visits;
    if (visits < UINT16_MAX) ++visits;
    if (std::has_single_bit(visits)) has_doubled = true;
  };
  SequenceKey key = root;
  visit(key);
  const Sequence& path = verdict.ended_by_word() ? verdict.word : verdict.round.sequence;
  for (const char letter : path.view()) {
    key = extend(key, letter);
    visit(key);
  }
  if (has_doubled) memory.mark_seen(root, verdict.round.sequence.view());
}

}  // namespace

void remember_rulings(Memory& memory, const GameTables& tables, const MatchView& view,
                      const Verdict& verdict) {
  const MatchTrie& words = view.words();
  const SequenceKey root = tables.root_key();
  // Only the words that we name ourselves are a fair sample of our list.
  const bool we_were_asked = verdict.round.can_challenge() &&
                             verdict.round.last_mover() == view.seat() &&
                             verdict.reason != Reason::completed_word;
  count_visits(memory, root, verdict);
  for_each_ruling(view, verdict, [&](std::string_view text, bool is_word) {
    const Cursor at = words.find(text);
    // A house word or a repeat says nothing about other matches.
    if (words.is_banned(at) || words.is_added(at)) return;
    if (is_word || words.is_word(at)) memory.differences().count(is_word != tables.lists(text));
    const Ruling ruling = is_word ? Ruling::taken : Ruling::refused;
    if (std::exchange(memory.seen_sequence(extend(root, text)).ruling, ruling) == ruling) return;
    memory.mark_seen(root, text);
    if (words.is_word(at)) {
      if (we_were_asked) memory.refusals().count(!is_word);
    } else if (is_word) {
      guess_related_words(memory, tables, words, text);
    }
  });
}

void apply_rulings(MatchView& view, const Verdict& verdict) {
  MatchTrie& words = view.words();
  for_each_ruling(view, verdict, [&](std::string_view text, bool is_word) {
    if (is_word) {
      words.add(text);
    } else if (words.is_word(words.find(text))) {
      words.ban(text);
    }
  });
}

}  // namespace ghost::champion
