#include "engine/words/match_trie.hpp"

#include "engine/random.hpp"

namespace ghost {

struct MatchTrie::Overlay {
  std::vector<Copy> nodes;
  int players = 0;  // for which `nodes` are solved
  std::array<Lazy<std::vector<Copy>>, max_word_length + 1> nodes_by_players;
  std::vector<WordChange> changes;
  std::uint64_t key = 0;
};

MatchTrie::MatchTrie(const Dictionary& dictionary, int players)
    : dictionary_{&dictionary}, solution_{&dictionary.solution(players)}, players_{players} {}

void MatchTrie::set_players(int players) {
  if (players == players_) return;
  players_ = players;
  solution_ = &dictionary_->solution(players);
  if (overlay_) {
    const auto solve_again = [&] {
      MatchTrie scratch{*dictionary_, players};
      scratch.copies_ = overlay_->nodes;
      scratch.solve_own_nodes();
      return std::move(scratch.copies_);
    };
    overlay_nodes_ = players == overlay_->players
                         ? overlay_->nodes
                         : overlay_->nodes_by_players[players].get(solve_again);
  }
  solve_own_nodes();
}

void MatchTrie::share_changes() {
  if (copies_.empty()) return;
  auto overlay = std::make_shared<Overlay>();
  overlay->players = players_;
  overlay->changes = changes();
  // Breadth first, so that each node's children are next to each other.
  std::vector<NodeId> sources{root_};
  overlay->nodes.reserve(copied_nodes());
  for (std::size_t next = 0; next < sources.size(); ++next) {
    const NodeId source = sources[next];
    Copy& node = overlay->nodes.emplace_back(copy(source));
    node.overlay_letters = copied_letters(source);
    node.first_overlay_child = first_copy + static_cast<NodeId>(sources.size());
    node.first_own_child = node.next_own_sibling = no_node;
    for (const char letter : node.overlay_letters) sources.push_back(child_of_copy(source, letter));
    overlay->key = mix(mix(overlay->key, node.overlay_letters.bits()),
                       (node.is_word ? 1 : 0) + (node.is_banned ? 2 : 0));
  }
  overlay_nodes_ = overlay->nodes;
  overlay_ = std::move(overlay);
  copies_ = std::vector<Copy>{};
  first_own_ = first_copy + static_cast<NodeId>(overlay_nodes_.size());
  root_ = first_copy;
  cursor_ = find(followed_.view());
}

std::uint64_t MatchTrie::overlay_key() const {
  return overlay_ ? overlay_->key : 0;
}

void MatchTrie::follow(std::string_view sequence) {
  // `starts_with` calls memcmp, which is slow on a few letters that were just written one by one.
  const std::string_view followed = followed_.view();
  if (std::ranges::mismatch(followed, sequence).in1 != followed.end()) {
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

LetterSet MatchTrie::copied_letters(NodeId parent) const {
  LetterSet letters = copy(parent).overlay_letters;
  for (NodeId child = copy(parent).first_own_child; child != no_node;
       child = copy(child).next_own_sibling) {
    letters.insert(copy(child).letter);
  }
  return letters;
}

NodeId MatchTrie::child_of_copy(NodeId parent, char letter) const {
  const Copy& node = copy(parent);
  for (NodeId child = node.first_own_child; child != no_node;
       child = copy(child).next_own_sibling) {
    if (copy(child).letter == letter) return child;
  }
  if (!node.overlay_letters.contains(letter)) return shared_child(node.original, letter);
  return node.first_overlay_child + node.overlay_letters.rank(letter);
}

std::vector<WordChange> MatchTrie::changes() const {
  std::vector<WordChange> changes;
  if (copies_.empty()) return overlay_ ? overlay_->changes : changes;
  Sequence start;
  collect_changes(root_, start, changes);
  return changes;
}

void MatchTrie::collect_changes(NodeId node, Sequence& start,
                                std::vector<WordChange>& changes) const {
  const Copy& changed = copy(node);
  if (changed.is_word != is_word({changed.original, changed.length})) {
    changes.push_back({std::string{start.view()}, changed.is_word});
  }
  for (const char letter : copied_letters(node)) {
    start.push_back(letter);
    collect_changes(child_of_copy(node, letter), start, changes);
    start.pop_back();
  }
}

bool MatchTrie::set_word(std::string_view word, bool present) {
  if (std::ssize(word) < dictionary_->min_length()) return false;
  const Cursor before = find(word);
  const bool was_present = is_word(before);
  if (present ? was_present : is_banned(before)) return false;

  if (copies_.empty()) root_ = make_copy(root());
  std::array<NodeId, max_word_length + 1> path{root_};
  for (std::size_t length = 0; length < word.size(); ++length) {
    path[length + 1] = own_child(path[length], word[length]);
  }

  own(path[word.size()]).is_word = present;
  own(path[word.size()]).is_banned = !present;
  solve(path[word.size()]);
  for (std::size_t length = word.size(); length-- > 0;) {
    const Copy& child = copy(path[length + 1]);
    LetterSet& onward = own(path[length]).letters;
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
    own(path[length]).more_words += present ? 1 : -1;
  }
  ++revision_;
  return true;
}

NodeId MatchTrie::make_copy(Cursor source) {
  copies_.push_back(is_changed(source) ? copy(source.node)
                                       : Copy{.letters = letters(source),
                                              .original = source.node,
                                              .length = static_cast<std::uint8_t>(source.length),
                                              .is_word = is_word(source)});
  return first_own_ + static_cast<NodeId>(copies_.size() - 1);
}

NodeId MatchTrie::own_child(NodeId parent, char letter) {
  const Cursor source = step({parent, copy(parent).length}, letter);
  if (has_own_change(source)) return source.node;
  const NodeId child = make_copy(source);
  own(child).letter = letter;
  own(child).next_own_sibling = own(parent).first_own_child;
  own(parent).first_own_child = child;
  return child;
}

void MatchTrie::solve_own_nodes() {
  for (auto index = static_cast<NodeId>(copies_.size()); index-- > 0;) solve(first_own_ + index);
}

void MatchTrie::solve(NodeId node) {
  Copy& solved = own(node);
  std::array<NodeId, max_alphabet_size> children;  // NOLINT(*-member-init): filled up to `choices`
  int choices = 0;
  for (const char letter : solved.letters) {
    children[choices++] = step({node, solved.length}, letter).node;
  }

  const auto child = [&](int choice) { return Cursor{children[choice], solved.length + 1}; };
  const auto doomed_after = [&](int choice) { return doomed(child(choice)); };
  const DoomRule rule{solved.length, players_};
  solved.doomed = rule.solve(solved.is_word, choices, doomed_after);
  solved.safe_letters =
      solved.letters.where([&](int choice) { return rule.spares_mover(doomed_after(choice)); });
  solved.endings = solve_endings(solved.is_word, solved.length, choices,
                                 [&](int choice) { return endings(child(choice)); });
}

}  // namespace ghost
