#include "engine/contest/decipher_format.hpp"

#include <fmt/ranges.h>

#include "engine/contest/contest_word.hpp"

namespace ghost {
namespace {

std::string_view next_dataset_line(TextFile& file, std::string_view expected) {
  const auto line = file.next_filled_line();
  if (!line) throw file.error(fmt::format("the input ends before {}", expected));
  return *line;
}

WordList read_candidates(TextFile& file, std::size_t count) {
  std::vector<std::string> words;
  while (words.size() < count) {
    const std::string expected = fmt::format("candidate word {} of {}", words.size() + 1, count);
    words.push_back(contest_word(file, next_dataset_line(file, expected), expected));
  }
  return WordList{{words.begin(), words.end()}};
}

std::string read_cipher_line(TextFile& file) {
  std::string line = with_plain_spaces(next_dataset_line(file, "the line of cipher words"));
  if (!line.ends_with('.')) {
    throw file.error("expected cipher words and a period, but found " + quote(line) +
                     "; check the period and the count of candidates");
  }
  line.pop_back();
  std::vector<std::string> words;
  for (const std::string_view word : split(line, " \t")) {
    words.push_back(contest_word(file, word, "a cipher word"));
  }
  if (words.empty()) throw file.error("expected cipher words before the period");
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

std::optional<Dataset> read_dataset(TextFile& file) {
  const auto line = file.next_filled_line();
  if (!line) return std::nullopt;
  const auto count = parse_number<std::size_t>(*line);
  if (!count) throw file.error("expected the number of candidate words, but found " + quote(*line));
  if (*count == 0) return std::nullopt;
  return Dataset{read_candidates(file, *count), read_cipher_line(file)};
}

}  // namespace ghost
