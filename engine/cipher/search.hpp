// The exact search for a ciphertext's readings: branch and bound over words, with propagation.
#pragma once

#include <deque>
#include <functional>
#include <limits>
#include <string_view>
#include <vector>

#include "engine/cipher/candidates.hpp"

namespace ghost::cipher {

struct Puzzle {
  /// Words of a-z and apostrophes, with single spaces between them.
  std::string_view ciphertext;
  /// The kind of key, with any clues.
  PartialKey key;
  /// How many distinct words of the plaintext the lexicon may lack.
  int unlisted_words = 0;
};

class Search {
 public:
  static constexpr Cost no_limit = std::numeric_limits<Cost>::max();

  /// Takes a reading's key and cost, and returns the highest cost that is still of interest.
  using Visitor = std::function<Cost(const Key&, Cost)>;

  enum class End {
    exhausted,  // every reading was visited
    bounded,    // every reading within the limit was visited
    stopped,    // by `should_stop`, or for want of memory
  };

  /// All three arguments must outlive the search.
  Search(const Lexicon& lexicon, const Puzzle& puzzle, const std::function<bool()>& should_stop);

  /// No reading costs less.
  Cost floor() const;
  /// Visits each plaintext that costs at most `limit` once.
  End run(Cost limit, const Visitor& visit);

 private:
  struct CipherWord {
    std::string_view text;
    Shape shape;
    LetterSet letters;
    int occurrences = 1;
    int failures = 1;  // words that have ended many branches are tried first
  };

  struct OpenWord {
    CipherWord* word;
    Candidates candidates;
    int projected_count = 0;  // how many candidates it had when the key last learned from them
  };

  /// What is left to decide at one depth.
  struct Node {
    PartialKey key;
    ByLetter<LetterSet> applied;  // the options that the candidates have been narrowed to
    std::vector<OpenWord> open;
    std::vector<Chunk> chunks;  // the storage of the open words' candidates
    std::vector<const CipherWord*> unlisted;
    Cost paid = 0;  // for the words that are settled
  };

  bool start();
  void explore(std::size_t depth);
  Node& branch(std::size_t depth, const OpenWord& without);
  void report(const Node& node);

  bool propagate(Node& node);
  bool narrow_words(Node& node);
  bool project(Node& node, OpenWord& open) const;
  bool leave_unlisted(Node& node, const CipherWord& word) const;
  bool apply_limit(Node& node);

  bool may_leave_unlisted(const Node& node) const;
  Cost cheapest(const OpenWord& open) const;
  Cost lower_bound(const Node& node) const;
  bool is_over_limit(Cost cost);
  /// These two return whether the search may go on.
  bool spend(std::size_t work);
  bool hold(std::size_t chunks);

  const Lexicon& lexicon_;
  const Puzzle& puzzle_;
  const std::function<bool()>& should_stop_;
  std::vector<CipherWord> words_;
  // Each step down fixes a letter or leaves a word unlisted, which bounds the depth.
  std::deque<Node> path_;

  const Visitor* visit_ = nullptr;
  Cost limit_ = no_limit;
  End end_ = End::exhausted;
  std::size_t work_ = 0;
  std::size_t chunks_held_ = 0;
};

}  // namespace ghost::cipher
