// One match's view of a shared dictionary: a cursor, and the words that it added or banned.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/words/dictionary.hpp"

namespace ghost {

/// A sequence's node in a MatchTrie. Adding or banning a word invalidates it.
struct Cursor {
  NodeId node = no_node;  // `no_node` if the sequence starts no word, banned or not
  int length = 0;
};

/// A word that a match has and its dictionary lacks, or the other way round.
struct WordChange {
  std::string word;
  bool is_added = false;
};

/// A change copies the nodes on the path to its word and solves only those again. Everything else
/// is read from the dictionary, which must outlive this. Its alphabet spells all sequences and
/// words.
class MatchTrie {
 public:
  static constexpr std::size_t bytes_per_node = 64;

  explicit MatchTrie(const Dictionary& dictionary, int players = 2);

  const Dictionary& dictionary() const { return *dictionary_; }
  const Alphabet& alphabet() const { return dictionary_->alphabet(); }

  /// Each returns whether the words changed. Words that are too short do not exist for the game.
  bool add(std::string_view word) { return set_word(word, true); }
  bool ban(std::string_view word) { return set_word(word, false); }

  /// Moves the changes so far into a read-only overlay, which copies of this trie then share.
  void share_changes();
  /// A hash of the overlay. Two tries of a dictionary with the same one have the same shared nodes.
  std::uint64_t overlay_key() const;

  /// In the alphabet's order.
  std::vector<WordChange> changes() const;
  /// How often the words have changed.
  std::uint32_t revision() const { return revision_; }

  int players() const { return players_; }
  void set_players(int players);

  /// Moves the match's cursor to `sequence`, by one node for each letter that is new.
  void follow(std::string_view sequence);
  /// Moves the match's cursor on by one letter.
  void advance(char letter) {
    followed_.push_back(letter);
    cursor_ = step(cursor_, letter);
  }
  Cursor cursor() const { return cursor_; }

  Cursor root() const { return {root_, 0}; }
  Cursor step(Cursor from, char letter) const {
    return {is_changed(from) ? child_of_copy(from.node, letter) : shared_child(from.node, letter),
            from.length + 1};
  }
  Cursor find(std::string_view sequence) const;

  bool is_word(Cursor at) const {
    if (at.node == no_node) return false;
    return is_changed(at) ? copy(at.node).is_word : dictionary_->is_word(at.node);
  }
  /// Whether this match banned the sequence, even if the dictionary never had it.
  bool is_banned(Cursor at) const { return is_changed(at) && copy(at.node).is_banned; }
  /// Whether this match made a word of a sequence that is none in the dictionary.
  bool is_added(Cursor at) const {
    return is_changed(at) && is_word(at) && !is_word({shared_node(at), at.length});
  }
  /// The letters that lead on toward a word.
  LetterSet letters(Cursor at) const {
    if (at.node == no_node) return {};
    return is_changed(at) ? copy(at.node).letters : dictionary_->letters(at.node);
  }
  bool starts_word(Cursor at) const { return is_word(at) || !letters(at).empty(); }
  /// The letters that complete a word.
  LetterSet finishing_letters(Cursor at) const;
  /// The letters after which the mover cannot lose, even if all others play against it.
  LetterSet safe_letters(Cursor at) const {
    const std::span listed = solution_->first_safe_letters();
    if (at.node < listed.size()) return listed[at.node];
    return is_changed(at) ? copy(at.node).safe_letters : find_safe_letters(at);
  }

  /// These two need a sequence that starts a word.
  Turns doomed(Cursor at) const {
    return is_changed(at) ? copy(at.node).doomed : solution_->doomed(at.node);
  }
  Positions endings(Cursor at) const {
    return is_changed(at) ? copy(at.node).endings : dictionary_->endings()[at.node];
  }

  /// How many of the dictionary's words start here, whatever this match changed.
  std::uint32_t listed_words(Cursor at) const {
    const NodeId node = shared_node(at);
    return node == no_node ? 0 : dictionary_->word_counts()[node];
  }

  /// How many of this match's words start here.
  std::uint32_t word_count(Cursor at) const {
    return listed_words(at) + (is_changed(at) ? copy(at.node).more_words : 0);
  }

  /// Whether this match changed a word that starts here. If not, `at.node` is the dictionary's.
  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): a cursor is one trie's
  bool is_changed(Cursor at) const { return at.node >= first_copy && at.node != no_node; }
  /// Whether such a change was made since `share_changes`.
  bool has_own_change(Cursor at) const { return at.node >= first_own_ && at.node != no_node; }
  /// The same sequence in the dictionary, or `no_node`.
  NodeId shared_node(Cursor at) const { return is_changed(at) ? copy(at.node).original : at.node; }
  std::size_t copied_nodes() const { return overlay_nodes_.size() + own_nodes(); }
  /// Those that are not in the overlay.
  std::size_t own_nodes() const { return copies_.size(); }

 private:
  static constexpr NodeId first_copy = NodeId{1} << 31;

  /// A child is looked for among the trie's own copies, then in the overlay, then in the original.
  struct Copy {
    Turns doomed;
    Positions endings;
    LetterSet letters;
    LetterSet safe_letters;
    LetterSet overlay_letters;  // their nodes are next to each other
    NodeId original = no_node;
    NodeId first_overlay_child = no_node;
    NodeId first_own_child = no_node;
    NodeId next_own_sibling = no_node;
    std::int32_t more_words = 0;  // than the original has; may be negative
    char letter = 0;
    std::uint8_t length = 0;
    bool is_word = false;
    bool is_banned = false;
  };

  static_assert(sizeof(Copy) <= bytes_per_node);

  struct Overlay;

  const Copy& copy(NodeId node) const {
    return node < first_own_ ? overlay_nodes_[node - first_copy] : copies_[node - first_own_];
  }
  Copy& own(NodeId node) { return copies_[node - first_own_]; }
  NodeId shared_child(NodeId node, char letter) const {
    return node == no_node ? no_node : dictionary_->child(node, letter);
  }
  LetterSet copied_letters(NodeId parent) const;
  NodeId child_of_copy(NodeId parent, char letter) const;
  LetterSet letters_leading_to(Cursor at, const auto& wanted) const;
  LetterSet find_safe_letters(Cursor at) const;

  void collect_changes(NodeId node, Sequence& start, std::vector<WordChange>& changes) const;
  bool set_word(std::string_view word, bool present);
  NodeId make_copy(Cursor source);
  NodeId own_child(NodeId parent, char letter);
  void solve(NodeId node);
  void solve_own_nodes();

  const Dictionary* dictionary_;
  const Solution* solution_;
  std::shared_ptr<const Overlay> overlay_;
  /// Both have the root first, and every child after its parent. They are numbered in this order.
  std::span<const Copy> overlay_nodes_;  // solved for `players_`
  std::vector<Copy> copies_;
  NodeId first_own_ = first_copy;
  NodeId root_ = Trie::root;
  Cursor cursor_{Trie::root, 0};
  int players_;
  std::uint32_t revision_ = 0;
  Sequence followed_;
};

}  // namespace ghost
