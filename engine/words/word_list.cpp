#include "engine/words/word_list.hpp"

#include <numeric>
#include <span>

#include "engine/random.hpp"
#include "engine/words/letters.hpp"

namespace ghost {
namespace {

/// Sorts the words into buckets by their letter at `depth`, and then each bucket by the next
/// letter. This is several times as quick as a comparison sort.
void radix_sort(std::span<std::string_view> words, std::span<std::string_view> spare,
                std::size_t depth) {
  if (words.size() < 24) {
    std::ranges::sort(words);
    return;
  }
  const auto bucket_of = [depth](std::string_view word) {
    return depth < word.size() ? letter_index(word[depth]) + 1 : 0;
  };
  std::array<std::size_t, max_alphabet_size + 1> next{};
  for (const std::string_view word : words) ++next[bucket_of(word)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
  for (const std::string_view word : words) spare[next[bucket_of(word)]++] = word;
  std::copy_n(spare.begin(), words.size(), words.begin());
  // Each bucket now ends where its `next` points. The first holds only equal words.
  for (int bucket = 1; next[bucket - 1] < words.size(); ++bucket) {
    radix_sort(words.subspan(next[bucket - 1], next[bucket] - next[bucket - 1]), spare, depth + 1);
  }
}

}  // namespace

WordList::WordList(std::vector<std::string_view> words, Alphabet alphabet)
    : alphabet_{std::move(alphabet)} {
  if (!std::ranges::is_sorted(words)) {
    std::vector<std::string_view> spare(words.size());
    radix_sort(words, spare, 0);
  }
  words.erase(std::ranges::unique(words).begin(), words.end());

  std::size_t bytes = 0;
  for (const std::string_view word : words) bytes += word.size() + 1;
  letters_.reserve(bytes);
  starts_.reserve(words.size() + 1);
  for (const std::string_view word : words) append(word);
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

WordList::Builder::Builder(std::size_t bytes, Alphabet alphabet) : list_{{}, std::move(alphabet)} {
  list_.letters_.reserve(bytes + 1);
  list_.starts_.reserve(bytes / 8);
}

void WordList::Builder::add(std::string_view word) {
  is_sorted_ = is_sorted_ && (list_.empty() || word > list_[list_.size() - 1]);
  list_.append(word);
}

WordList WordList::Builder::finish() && {
  if (is_sorted_) return std::move(list_);
  std::vector<std::string_view> words(list_.size());
  for (std::size_t index = 0; index < words.size(); ++index) words[index] = list_[index];
  return WordList{std::move(words), list_.alphabet_};
}

}  // namespace ghost
