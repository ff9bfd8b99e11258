#include "engine/solver/position.hpp"

#include <limits>

#include "engine/solver/short_counts.hpp"

namespace ghost {
namespace {

std::string key_of(const Sequence& sequence, Positions losing) {
  std::string key{sequence.view()};
  const auto bytes = std::bit_cast<std::array<char, sizeof losing>>(losing);
  return key.append(bytes.data(), bytes.size());
}

}  // namespace

void SearchPosition::set(const Sequence& sequence) {
  parent_ = nullptr;
  sequence_ = sequence;
  changed_->added.find_possible(shared_->variant(), sequence, added_.ids);
  changed_->banned.find_possible(shared_->variant(), sequence, banned_.ids);
}

void SearchPosition::set(const SearchPosition& parent, Move move) {
  parent_ = &parent;
  move_ = move;
  sequence_ = move.applied_to(parent.sequence_);
  parent.tally_.select(parent.added_, move, added_.ids);
  parent.tally_.select(parent.banned_, move, banned_.ids);
}

const std::string& SearchPosition::key(DoomQuestion question) {
  // If it may be reversed, a sequence has the same moves as its reversal.
  const bool reverses = shared_->variant().may_reverse;
  key_ = (reverses ? std::min(sequence_, sequence_.reversed()) : sequence_).view();
  // These numbers are below all letters, so no two keys run together.
  key_ += static_cast<char>(question.players);
  key_ += static_cast<char>(question.turn);
  for (const WordId id : added_.ids) (key_ += changed_->added[id].view()) += '+';
  for (const WordId id : banned_.ids) (key_ += changed_->banned[id].view()) += '-';
  return key_;
}

std::size_t SearchPosition::expand(Positions losing, const FragmentGraph* graph) {
  tally_.start(sequence_, losing);
  listed_.by_slot.clear();
  std::size_t steps = tally_.counts().size() + added_.ids.size() + banned_.ids.size();
  if (graph != nullptr) {
    count_fragments(*graph);
  } else if (has_short_moves()) {
    steps += count_short_moves(losing);
  } else {
    steps += count_listed_words(losing);
  }
  if (is_changed()) {
    constexpr auto no_limit = std::numeric_limits<std::size_t>::max();
    tally_.add(changed_->added, added_, 1, no_limit);
    tally_.add(changed_->banned, banned_, -1, no_limit);
  }
  branches_.clear();
  tally_.for_each_move([&](Move move, MoveCounts counts) { branches_.push_back({counts, move}); });
  return steps;
}

void SearchPosition::count_fragments(const FragmentGraph& graph) {
  FragmentId id = graph.find(sequence_.view());
  // A sequence that is no fragment may have the children of its reversal.
  const bool reverses = id == no_node && shared_->variant().may_reverse;
  if (reverses) id = graph.find(sequence_.reversed().view());
  if (id == no_node) return;
  for (std::size_t edge = 0; const FragmentId child : graph.children(id)) {
    const Move move = graph.moves(id)[edge++];
    tally_.counts(reverses ? move.after_reversing() : move) = {
        .words = static_cast<std::int32_t>(graph.word_count(child)),
        .finished = graph.is_word(child) ? 1 : 0};
  }
}

bool SearchPosition::has_short_moves() const {
  const Dictionary& words = shared_->dictionary();
  const ShortSequences sequences{shared_->variant(), words.alphabet().size()};
  // Filling the table for a few words would cost more than it saves.
  return sequence_.size() < sequences.longest() && sequences.limit() <= 8 * words.word_count();
}

std::size_t SearchPosition::count_short_moves(Positions losing) {
  const Variant& variant = shared_->variant();
  const int letter_count = shared_->dictionary().alphabet().size();
  std::size_t steps = 0;
  const std::string key = key_of({}, losing);
  SolvedVariant::Tally table = shared_->tallies().find(key).value_or(nullptr);
  if (table == nullptr) {
    const PackedWords& words = shared_->index().words();
    table = keep(key, count_short_sequences(variant, letter_count, words, losing));
    steps = words.size();
  }
  const ShortSequences sequences{variant, letter_count};
  tally_.fill([&](const Sequence& next) { return (*table)[sequences.number(next.view())]; });
  return steps;
}

SolvedVariant::Tally SearchPosition::keep(const std::string& key,
                                          std::vector<MoveCounts> counts) const {
  auto tally = std::make_shared<const std::vector<MoveCounts>>(std::move(counts));
  shared_->tallies().insert(key, tally, tally->size() * sizeof(MoveCounts));
  return tally;
}

std::size_t SearchPosition::count_listed_words(Positions losing) {
  constexpr std::size_t worth_keeping = 2000;  // words
  constexpr std::size_t max_bit_set_bytes = std::size_t{1} << 20;
  const WordIndex& index = shared_->index();
  std::size_t steps = 0;
  if (parent_ != nullptr && !parent_->listed_.by_slot.empty()) {
    parent_->tally_.select(parent_->listed_, move_, listed_.ids);
  } else if (const auto known = shared_->tallies().find(key_of(sequence_, losing))) {
    tally_.counts() = **known;
    return steps;
  } else {
    listed_.ids.clear();
    index.for_each_candidate(sequence_, [&](WordId id) {
      listed_.ids.push_back(id);
      return true;
    });
    steps = index.words().size() / 512;
  }
  tally_.add(index.words(), listed_, 1, max_bit_set_bytes);
  if (listed_.ids.size() >= worth_keeping) keep(key_of(sequence_, losing), tally_.counts());
  return steps + listed_.ids.size();
}

}  // namespace ghost
