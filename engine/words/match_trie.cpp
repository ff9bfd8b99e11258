#include "engine/words/match_trie.hpp"

namespace ghost {

MatchTrie::MatchTrie(const Dictionary& dictionary, int players)
    : dictionary_{&dictionary}, solution_{&dictionary.solution(players)}, players_{players} {}

void MatchTrie::set_players(int players) {
  if (players == players_) return;
  players_ = players;
  solution_ = &dictionary_->solution(players);
  for (auto index = static_cast<NodeId>(copies_.size()); index-- > 0;) solve(first_copy + index);
}

void MatchTrie::follow(std::string_view sequence) {
  if (!sequence.starts_with(followed_.view())) {
    followed_.clear();
    cursor_ = root();
  }
  for (const char letter : sequence.substr(followed_.size())) advance(letter);
}

Cursor MatchTrie::find(std::string_view sequence) const {
  Cursor at = root();
  for (const char letter : sequence) at = step(at, letter);
  return at;
}

LetterSet MatchTrie::letters_leading_to(Cursor at, const auto& wanted) const {
  const LetterSet onward = letters(at);
  if (onward.empty()) return onward;
  if (is_changed(at)) return onward.filter([&](char letter) { return wanted(step(at, letter)); });
  const NodeId first = dictionary_->first_child(at.node);
  return onward.where([&](int rank) { return wanted(Cursor{first + rank, at.length + 1}); });
}

LetterSet MatchTrie::finishing_letters(Cursor at) const {
  if (at.length + 1 < dictionary_->min_length()) return {};
  return letters_leading_to(at, [this](Cursor next) { return is_word(next); });
}

LetterSet MatchTrie::find_safe_letters(Cursor at) const {
  const DoomRule rule{at.length, players_};
  return letters_leading_to(at, [&](Cursor next) { return rule.spares_mover(doomed(next)); });
}

NodeId MatchTrie::copied_child(NodeId parent, char letter) const {
  NodeId child = copy(parent).first_copied_child;
  while (child != no_node && copy(child).letter != letter) child = copy(child).next_copied_sibling;
  return child;
}

NodeId MatchTrie::child_of_copy(NodeId parent, char letter) const {
  const NodeId copied = copied_child(parent, letter);
  return copied != no_node ? copied : shared_child(copy(parent).original, letter);
}

std::vector<WordChange> MatchTrie::changes() const {
  std::vector<WordChange> changes;
  Sequence start;
  if (!copies_.empty()) collect_changes(first_copy, start, changes);
  std::ranges::sort(changes, {}, &WordChange::word);
  return changes;
}

void MatchTrie::collect_changes(NodeId node, Sequence& start,
                                std::vector<WordChange>& changes) const {
  const Copy& own = copy(node);
  if (own.is_word != is_word({own.original, own.length})) {
    changes.push_back({std::string{start.view()}, own.is_word});
  }
  for (NodeId child = own.first_copied_child; child != no_node;
       child = copy(child).next_copied_sibling) {
    start.push_back(copy(child).letter);
    collect_changes(child, start, changes);
    start.pop_back();
  }
}

bool MatchTrie::set_word(std::string_view word, bool present) {
  if (std::ssize(word) < dictionary_->min_length()) return false;
  const Cursor before = find(word);
  const bool was_present = is_word(before);
  if (present ? was_present : is_banned(before)) return false;

  if (copies_.empty()) make_copy(Trie::root, 0);
  std::array<NodeId, max_word_length + 1> path{first_copy};
  for (std::size_t length = 0; length < word.size(); ++length) {
    path[length + 1] = own_child(path[length], word[length]);
  }

  copy(path[word.size()]).is_word = present;
  copy(path[word.size()]).is_banned = !present;
  solve(path[word.size()]);
  for (std::size_t length = word.size(); length-- > 0;) {
    const Copy& child = copy(path[length + 1]);
    LetterSet& onward = copy(path[length]).letters;
    if (child.is_word || !child.letters.empty()) {
      onward.insert(child.letter);
    } else {
      onward.erase(child.letter);
    }
    solve(path[length]);
  }
  cursor_ = find(followed_.view());
  if (present == was_present) return false;
  for (std::size_t length = 0; length <= word.size(); ++length) {
    copy(path[length]).more_words += present ? 1 : -1;
  }
  ++revision_;
  return true;
}

NodeId MatchTrie::make_copy(NodeId original, int length) {
  const Cursor source{original, length};
  copies_.push_back({.letters = letters(source),
                     .original = original,
                     .length = static_cast<std::uint8_t>(length),
                     .is_word = is_word(source)});
  return first_copy + static_cast<NodeId>(copies_.size() - 1);
}

NodeId MatchTrie::own_child(NodeId parent, char letter) {
  if (const NodeId copied = copied_child(parent, letter); copied != no_node) return copied;
  const NodeId child =
      make_copy(shared_child(copy(parent).original, letter), copy(parent).length + 1);
  copy(child).letter = letter;
  copy(child).next_copied_sibling = copy(parent).first_copied_child;
  copy(parent).first_copied_child = child;
  return child;
}

void MatchTrie::solve(NodeId node) {
  Copy& solved = copy(node);
  std::array<NodeId, max_alphabet_size> children;  // NOLINT(*-member-init): filled up to `choices`
  int choices = 0;
  for (const char letter : solved.letters) {
    children[choices++] = step({node, solved.length}, letter).node;
  }

  const auto child = [&](int choice) { return Cursor{children[choice], solved.length + 1}; };
  solved.doomed = DoomRule{solved.length, players_}.solve(
      solved.is_word, choices, [&](int choice) { return doomed(child(choice)); });
  solved.endings = solve_endings(solved.is_word, solved.length, choices,
                                 [&](int choice) { return endings(child(choice)); });
}

}  // namespace ghost
