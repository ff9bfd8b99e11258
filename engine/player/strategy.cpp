#include "engine/player/strategy.hpp"

namespace ghost {

Sequence Player::name_word(const MatchView& view) {
  const MatchTrie& words = view.words();
  Cursor at = words.cursor();
  if (!words.starts_word(at)) return {};
  Sequence word = view.round().sequence;
  while (!words.is_word(at)) {
    word.push_back(words.letters(at).front());
    at = words.step(at, word.view().back());
  }
  return word;
}

void finish_tasks(Strategy& strategy) {
  while (const auto task = strategy.next_task()) {
    task->work();
    task->conclude();
  }
}

}  // namespace ghost
