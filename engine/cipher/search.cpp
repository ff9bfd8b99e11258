#include "engine/cipher/search.hpp"

#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

/// Work is counted in chunks and words looked at, not in time, so that a search is repeatable.
constexpr std::size_t work_between_polls = 2000;
constexpr std::size_t max_chunks = (std::size_t{32} << 20) / sizeof(Chunk);

/// A longer list has nearly every letter in every slot, so scanning it would rarely narrow the key.
constexpr int most_to_project = 256;

}  // namespace

Search::Search(const Lexicon& lexicon, const Puzzle& puzzle,
               const std::function<bool()>& should_stop)
    : lexicon_{lexicon}, puzzle_{puzzle}, should_stop_{should_stop}, path_(1) {
  std::unordered_map<std::string_view, std::size_t> index_of;
  for (const std::string_view text : split(puzzle.ciphertext, " ")) {
    const auto [known, is_new] = index_of.try_emplace(text, words_.size());
    if (is_new) {
      words_.push_back({text, Shape{text}, letters_of(text)});
    } else {
      ++words_[known->second].occurrences;
    }
    if (!add_work(10 + text.size())) return;
  }
}

Cost Search::floor() const {
  Cost sum = 0;
  for (const CipherWord& word : words_) {
    const auto [begin, end] = lexicon_.find(word.shape.pattern);
    sum += word.occurrences * (begin == end ? lexicon_.highest_cost() : lexicon_.cost(begin));
  }
  return sum;
}

Search::End Search::run(Cost limit, const Visitor& visit) {
  if (end_ == End::stopped) return end_;
  end_ = End::exhausted;
  limit_ = limit;
  visit_ = &visit;
  if (start()) explore(0);
  return end_;
}

bool Search::start() {
  Frame& root = path_.front();
  chunks_held_ -= root.chunks.size();
  root = {puzzle_.key, PartialKey{}.options()};
  std::vector<std::size_t> sizes;
  for (const CipherWord& word : words_) {
    const std::size_t before = root.chunks.size();
    append_fitting(lexicon_, word.shape, root.key.kind(), root.chunks);
    sizes.push_back(root.chunks.size() - before);
    if (!add_chunks(sizes.back()) || !add_work(10 + sizes.back() * word.text.size())) return false;
  }
  std::span<Chunk> rest = root.chunks;
  for (std::size_t index = 0; index < words_.size(); ++index) {
    root.open.push_back({&words_[index], Candidates{rest.first(sizes[index])}});
    rest = rest.subspan(sizes[index]);
  }
  return true;
}

void Search::explore(std::size_t depth) {
  Frame& node = path_[depth];
  if (end_ == End::stopped || !propagate(node)) return;
  if (node.open.empty()) return report(node);

  OpenWord& open = *std::ranges::min_element(node.open, {}, [](const OpenWord& each) {
    return static_cast<double>(each.candidates.count()) / each.word->failures;
  });
  const Cost others = lower_bound(node) - cheapest(open);
  for (; !open.candidates.empty(); open.candidates.drop_cheapest()) {
    if (end_ == End::stopped || is_over_limit(others + cheapest(open))) return;
    Frame& child = branch(depth, open);
    child.cost += cheapest(open);
    std::size_t slot = 0;
    const bool fits = std::ranges::all_of(open.word->shape.letters, [&](char cipher) {
      return child.key.fix(cipher, lexicon_.letter(open.candidates.cheapest(), slot++));
    });
    if (fits) explore(depth + 1);
  }
  if (may_leave_unlisted(node) && leave_unlisted(branch(depth, open), *open.word)) {
    explore(depth + 1);
  }
}

Search::Frame& Search::branch(std::size_t depth, const OpenWord& without) {
  if (path_.size() == depth + 1) path_.emplace_back();
  const Frame& parent = path_[depth];
  Frame& child = path_[depth + 1];
  child.key = parent.key;
  child.applied = parent.applied;
  child.unlisted = parent.unlisted;
  child.cost = parent.cost;
  child.open.clear();

  std::size_t needed = 0;
  for (const OpenWord& open : parent.open) needed += open.candidates.chunks().size();
  if (!add_work(20 + needed)) return child;
  if (needed > child.chunks.size()) {
    if (!add_chunks(needed - child.chunks.size())) return child;
    child.chunks = std::vector<Chunk>(needed);
  }
  std::span<Chunk> storage = child.chunks;
  for (const OpenWord& open : parent.open) {
    if (&open != &without) storage = child.open.emplace_back(open).candidates.move_to(storage);
  }
  return child;
}

void Search::report(const Frame& node) {
  const Key key = node.key.known();
  // If the lexicon has such a word after all, another branch finds the same plaintext.
  const bool is_repeat = std::ranges::any_of(node.unlisted, [&](const CipherWord* word) {
    return lexicon_.contains(substitute(key, word->text));
  });
  if (!is_repeat) limit_ = (*visit_)(key, node.cost);
}

bool Search::propagate(Frame& node) {
  do {
    if (!narrow_words(node) || !apply_limit(node)) return false;
    for (OpenWord& open : node.open) {
      if (!add_work(1 + open.candidates.chunks().size())) return false;
      if (project(node, open)) continue;
      ++open.word->failures;
      return false;
    }
    if (!node.key.has_changes() && !node.key.keep_matchable()) return false;
  } while (node.key.has_changes());
  return true;
}

/// Brings the candidates up to date with the key, and closes the words that it decides.
bool Search::narrow_words(Frame& node) {
  const LetterSet changed = node.key.take_changes();
  std::size_t kept = 0;
  for (OpenWord& open : node.open) {
    CipherWord& word = *open.word;
    if (!add_work((1 + open.candidates.chunks().size()) * word.shape.letters.size())) return false;
    if (!(word.letters & changed).empty()) {
      open.candidates.narrow(lexicon_, word.shape.letters, node.applied, node.key.options());
    }
    if (open.candidates.empty()) {
      if (leave_unlisted(node, word)) continue;
      ++word.failures;
      return false;
    }
    if ((word.letters - node.key.fixed()).empty()) {
      node.cost += cheapest(open);
    } else {
      node.open[kept++] = open;
    }
  }
  node.open.resize(kept);
  node.applied = node.key.options();
  return true;
}

/// Limits a word's letters to those that its candidates have.
bool Search::project(Frame& node, OpenWord& open) const {
  const int count = open.candidates.count();
  if (count == open.projected_count || count > most_to_project || may_leave_unlisted(node)) {
    return true;
  }
  open.projected_count = count;
  std::size_t slot = 0;
  return std::ranges::all_of(open.word->shape.letters, [&](char cipher) {
    const LetterSet wanted = node.key.options()[cipher];
    return node.key.restrict(cipher, open.candidates.letters_in(lexicon_, slot++, wanted));
  });
}

/// An unlisted word costs more than any listed one, so the cheapest candidate stays a lower bound.
bool Search::leave_unlisted(Frame& node, const CipherWord& word) const {
  if (!may_leave_unlisted(node)) return false;
  const Cost spelling = 2 * nat * static_cast<Cost>(word.text.size());
  node.cost += word.occurrences * lexicon_.highest_cost() + spelling;
  node.unlisted.push_back(&word);
  return true;
}

/// Drops the candidates that would take the reading over the limit.
bool Search::apply_limit(Frame& node) {
  if (limit_ == no_limit) return true;
  const Cost least = lower_bound(node);
  if (is_over_limit(least)) return false;
  for (OpenWord& open : node.open) {
    const Cost highest = (cheapest(open) + limit_ - least) / open.word->occurrences;
    if (open.candidates.drop_above(lexicon_, highest)) end_ = End::bounded;
  }
  return true;
}

bool Search::may_leave_unlisted(const Frame& node) const {
  return std::ssize(node.unlisted) < puzzle_.unlisted_words;
}

Cost Search::cheapest(const OpenWord& open) const {
  return open.word->occurrences * lexicon_.cost(open.candidates.cheapest());
}

Cost Search::lower_bound(const Frame& node) const {
  Cost sum = node.cost;
  for (const OpenWord& open : node.open) sum += cheapest(open);
  return sum;
}

bool Search::is_over_limit(Cost cost) {
  if (cost > limit_) end_ = End::bounded;
  return cost > limit_;
}

bool Search::add_work(std::size_t work) {
  work_ += work;
  if (work_ >= work_between_polls) {
    work_ = 0;
    if (should_stop_()) end_ = End::stopped;
  }
  return end_ != End::stopped;
}

bool Search::add_chunks(std::size_t chunks) {
  chunks_held_ += chunks;
  if (chunks_held_ > max_chunks) end_ = End::stopped;
  return end_ != End::stopped;
}

}  // namespace ghost::cipher
