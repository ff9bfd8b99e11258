#include "engine/cipher/candidates.hpp"

namespace ghost::cipher {

void append_fitting(const Lexicon& lexicon, const Shape& shape, KeyKind kind,
                    std::vector<Chunk>& chunks) {
  constexpr auto size = Lexicon::block_size;
  using Bits = SmallSet<int, std::uint64_t>;
  const auto [begin, end] = lexicon.find(shape.pattern);
  if (begin == end) return;
  const std::size_t start = chunks.size();
  for (std::uint32_t block = begin / size; block * size < end; ++block) {
    chunks.push_back({~std::uint64_t{0}, block});
  }
  chunks[start].bits &= ~Bits::first(static_cast<int>(begin % size)).bits();
  chunks.back().bits &= Bits::first(static_cast<int>((end - 1) % size + 1)).bits();
  if (kind == KeyKind::any) return;

  // If one letter of the cipher word stands for another of them, that one stands for the first.
  for (std::size_t one = 0; one < shape.letters.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const std::uint64_t* const forth = lexicon.having(one, shape.letters[other]);
      const std::uint64_t* const back = lexicon.having(other, shape.letters[one]);
      for (Chunk& chunk : std::span{chunks}.subspan(start)) {
        chunk.bits &= ~(forth[chunk.block] ^ back[chunk.block]);
      }
    }
  }
}

std::span<Chunk> Candidates::move_to(std::span<Chunk> storage) {
  std::ranges::copy(chunks_, storage.begin());
  chunks_ = storage.first(chunks_.size());
  return storage.subspan(chunks_.size());
}

void Candidates::drop_cheapest() {
  std::uint64_t& bits = chunks_.front().bits;
  bits &= bits - 1;
  if (bits == 0) chunks_ = chunks_.subspan(1);
  --count_;
}

bool Candidates::drop_above(const Lexicon& lexicon, Cost highest) {
  const int before = count_;
  while (lexicon.cost(chunks_.back().first()) > highest) {
    count_ -= std::popcount(chunks_.back().bits);
    chunks_ = chunks_.first(chunks_.size() - 1);
  }
  for (Chunk& last = chunks_.back();; --count_) {
    const Chunk costliest{std::bit_floor(last.bits), last.block};
    if (lexicon.cost(costliest.first()) <= highest) return count_ != before;
    last.bits ^= costliest.bits;
  }
}

void Candidates::narrow(const Lexicon& lexicon, std::string_view letters,
                        const ByLetter<LetterSet>& before, const ByLetter<LetterSet>& now) {
  // Fixed letters go first, as each leaves about one word in twenty.
  bool has_fixed = false;
  for (std::size_t slot = 0; slot < letters.size(); ++slot) {
    const LetterSet left = now[letters[slot]];
    if (left.size() > 1 || left == before[letters[slot]]) continue;
    const std::uint64_t* const having = lexicon.having(slot, left.front());
    for (Chunk& chunk : chunks_) chunk.bits &= having[chunk.block];
    has_fixed = true;
  }
  if (has_fixed) compact();

  for (std::size_t slot = 0; slot < letters.size() && !empty(); ++slot) {
    const LetterSet left = now[letters[slot]];
    const LetterSet lost = before[letters[slot]] - left;
    if (left.size() == 1 || lost.empty()) continue;
    const bool lists_lost = lost.size() <= left.size();
    for (Chunk& chunk : chunks_) {
      std::uint64_t listed = 0;
      for (const char letter : lists_lost ? lost : left) {
        listed |= lexicon.having(slot, letter)[chunk.block];
      }
      chunk.bits &= lists_lost ? ~listed : listed;
    }
  }
  compact();
}

LetterSet Candidates::letters_in(const Lexicon& lexicon, std::size_t slot, LetterSet wanted) const {
  LetterSet found;
  for (Chunk chunk : chunks_) {
    for (; chunk.bits != 0; chunk.bits &= chunk.bits - 1) {
      found.insert(lexicon.letter(chunk.first(), slot));
    }
    if ((wanted - found).empty()) break;
  }
  return found & wanted;
}

void Candidates::compact() {
  std::size_t kept = 0;
  count_ = 0;
  for (const Chunk chunk : chunks_) {
    chunks_[kept] = chunk;
    kept += chunk.bits != 0 ? 1 : 0;
    count_ += std::popcount(chunk.bits);
  }
  chunks_ = chunks_.first(kept);
}

}  // namespace ghost::cipher
