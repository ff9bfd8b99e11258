#include "engine/words/word_list.hpp"

#include <bit>
#include <cstring>
#include <numeric>
#include <span>
#include <utility>

#include "engine/random.hpp"
#include "engine/words/letters.hpp"

namespace ghost {
namespace {

/// Sorts the starts of words into buckets by their letter at `depth`, and then each bucket by the
/// next letter. This is several times as quick as a comparison sort.
void radix_sort(const char* letters, std::span<std::uint32_t> starts,
                std::span<std::uint32_t> spare, std::size_t depth) {
  const auto bucket_of = [letters](std::size_t at) {
    return letters[at] == '\n' ? 0 : letter_index(letters[at]) + 1;
  };
  if (starts.size() < 24) {
    std::ranges::sort(starts, [&](std::size_t one, std::size_t other) {
      std::size_t at = depth;
      while (letters[one + at] == letters[other + at] && letters[one + at] != '\n') ++at;
      return bucket_of(one + at) < bucket_of(other + at);
    });
    return;
  }
  std::array<std::uint32_t, max_alphabet_size + 1> next{};
  for (const std::uint32_t start : starts) ++next[bucket_of(start + depth)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::uint32_t{0});
  for (const std::uint32_t start : starts) spare[next[bucket_of(start + depth)]++] = start;
  std::copy_n(spare.begin(), starts.size(), starts.begin());
  // Each bucket now ends where its `next` points. The first holds only equal words.
  for (int bucket = 1; next[bucket - 1] < starts.size(); ++bucket) {
    const std::size_t size = next[bucket] - next[bucket - 1];
    if (size > 1) radix_sort(letters, starts.subspan(next[bucket - 1], size), spare, depth + 1);
  }
}

}  // namespace

WordList::WordList(const std::vector<std::string_view>& words, Alphabet alphabet)
    : alphabet_{std::move(alphabet)} {
  for (const std::string_view word : words) append(word);
  if (std::ranges::adjacent_find(words, std::greater_equal{}) != words.end()) sort();
}

std::optional<WordList> WordList::from_text(std::string_view text, const Alphabet& alphabet) {
  WordList list{{}, alphabet};
  list.letters_.reserve(text.size());
  for (std::string_view previous; !text.empty();) {
    const std::size_t end = text.find('\n');
    const std::optional<Sequence> word = alphabet.encode(text.substr(0, end));
    if (end == std::string_view::npos || !word || word->view() <= previous) return std::nullopt;
    list.append(word->view());
    previous = list[list.size() - 1];
    text.remove_prefix(end + 1);
  }
  return list;
}

std::string WordList::text() const {
  if (alphabet_.is_a_to_z()) return letters_;
  std::string text;
  for (std::size_t index = 0; index < size(); ++index) {
    alphabet_.decode_to(text, (*this)[index]);
    text += '\n';
  }
  return text;
}

std::size_t WordList::shared_letters(std::size_t earlier, std::size_t index) const {
  // Eight at a time. Two words differ at the latest where the shorter one ends.
  const char* const one = &letters_[starts_[earlier]];
  const char* const other = &letters_[starts_[index]];
  std::size_t shared = 0;
  for (; starts_[index] + shared + 8 <= letters_.size(); shared += 8) {
    std::array<std::uint64_t, 2> bytes{};
    std::memcpy(bytes.data(), one + shared, 8);
    std::memcpy(&bytes[1], other + shared, 8);
    if (bytes[0] != bytes[1]) return shared + std::countr_zero(bytes[0] ^ bytes[1]) / 8;
  }
  while (one[shared] == other[shared]) ++shared;
  return shared;
}

std::optional<std::size_t> WordList::find(std::string_view word) const {
  const auto word_at = [this](std::uint32_t start) {
    return std::string_view{letters_}.substr(start, letters_.find('\n', start) - start);
  };
  const auto found =
      std::ranges::lower_bound(starts_.begin(), starts_.end() - 1, word, {}, word_at);
  const std::size_t index = found - starts_.begin();
  return index < size() && (*this)[index] == word ? std::optional{index} : std::nullopt;
}

WordList WordList::sample(double share, std::uint64_t seed) const {
  WordList kept{{}, alphabet_};
  for (std::size_t index = 0; index < size(); ++index) {
    const std::string_view word = (*this)[index];
    if (Random{mix(seed, word)}.chance(share)) kept.append(word);
  }
  return kept;
}

void WordList::append(std::string_view word) {
  letters_.append(word).push_back('\n');
  starts_.push_back(static_cast<std::uint32_t>(letters_.size()));
}

void WordList::sort() {
  const std::string letters = std::exchange(letters_, {});
  std::vector<std::uint32_t> starts =
      std::exchange(starts_, std::vector<std::uint32_t>(starts_.size()));
  starts.pop_back();
  radix_sort(letters.data(), starts, starts_, 0);

  letters_.reserve(letters.size());
  starts_.assign(1, 0);
  for (std::string_view previous; const std::uint32_t start : starts) {
    const std::string_view word{&letters[start], letters.find('\n', start) - start};
    if (word != previous) append(word);
    previous = word;
  }
}

WordList::Builder::Builder(std::size_t bytes, Alphabet alphabet) : list_{{}, std::move(alphabet)} {
  list_.letters_.reserve(bytes + 1);
  list_.starts_.reserve(bytes / 8);
}

void WordList::Builder::add(std::string_view word) {
  is_sorted_ = is_sorted_ && (list_.empty() || word > list_[list_.size() - 1]);
  list_.append(word);
}

WordList WordList::Builder::finish() && {
  if (!is_sorted_) list_.sort();
  return std::move(list_);
}

}  // namespace ghost
