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
    stopped,    // by `should_stop`, or by the memory limit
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
    int projected_count = 0;  // its candidate count when it last narrowed the key
  };

  /// What is left to decide at one depth.
  struct Frame {
    PartialKey key;
    ByLetter<LetterSet> applied;  // the options that the candidates have been narrowed to
    std::vector<OpenWord> open;
    std::vector<Chunk> chunks;  // the storage of the open words' candidates
    std::vector<const CipherWord*> unlisted;
    Cost cost = 0;  // for the words that are settled
  };

  bool start();
  void explore(std::size_t depth);
  Frame& branch(std::size_t depth, const OpenWord& without);
  void report(const Frame& node);

  bool propagate(Frame& node);
  bool narrow_words(Frame& node);
  bool project(Frame& node, OpenWord& open) const;
  bool leave_unlisted(Frame& node, const CipherWord& word) const;
  bool apply_limit(Frame& node);

  bool may_leave_unlisted(const Frame& node) const;
  Cost cheapest(const OpenWord& open) const;
  Cost lower_bound(const Frame& node) const;
  bool is_over_limit(Cost cost);
  /// These two return whether the search may go on.
  bool add_work(std::size_t work);
  bool add_chunks(std::size_t chunks);

  const Lexicon& lexicon_;
  const Puzzle& puzzle_;
  const std::function<bool()>& should_stop_;
  std::vector<CipherWord> words_;
  // Each step down fixes a letter or leaves a word unlisted, which bounds the depth.
  std::deque<Frame> path_;

  const Visitor* visit_ = nullptr;
  Cost limit_ = no_limit;
  End end_ = End::exhausted;
  std::size_t work_ = 0;
  std::size_t chunks_held_ = 0;
};

}  // namespace ghost::cipher
