#include "engine/word_files/list_headings.hpp"

#include "engine/text/strings.hpp"
#include "engine/word_files/word_counts.hpp"

namespace ghost {
namespace {

constexpr std::size_t most_top_rows = 3;

/// A row that gives a word.
struct WordRow {
  const Row* row;
  Spelling spelling;
};

std::vector<WordRow> first_word_rows(std::span<const Row> rows, const ListLayout& layout,
                                     const ListOptions& options) {
  std::vector<WordRow> found;
  for (const Row& row : rows.first(std::min<std::size_t>(rows.size(), 40))) {
    const Spelling spelling = options.spell(layout.entry_of(row, options).word);
    if (spelling.is_word()) found.push_back({&row, spelling});
  }
  return found;
}

bool is_title(const WordRow& top, std::span<const WordRow> below, const ListLayout& layout) {
  const std::size_t word_column = layout.word_column;
  const auto all_below = [&](auto predicate) { return std::ranges::all_of(below, predicate); };
  for (std::size_t column = 0; const std::string_view cell : top.row->cells) {
    const auto has_number = [column](const WordRow& word) { return is_count((*word.row)[column]); };
    if (!cell.empty() && !is_count(cell) && all_below(has_number)) return true;
    ++column;
  }

  const auto is_in_capitals = [](const WordRow& word) {
    return word.spelling.form ==
           (word.spelling.letters.size() > 1 ? WordForm::capitals : WordForm::capitalised);
  };
  if (top.spelling.letters.size() > 1 && !is_in_capitals(top) && below.size() > 1 &&
      all_below(is_in_capitals)) {
    return true;
  }

  const auto letters = [](const WordRow& word) { return word.spelling.letters.view(); };
  const auto is_out_of_order = [&](const WordRow& later) {
    return std::ranges::is_sorted(below, {}, letters) && letters(top) > letters(later);
  };
  // "NASPA Word List" looks like a word and its definition.
  const bool stands_apart = below.front().row->line_number > top.row->line_number + 1;
  if (top.row->is_spaced && word_column == 0 && !layout.count_column &&
      (below.size() >= 5 || stands_apart) && is_out_of_order(below.front())) {
    return true;
  }

  if (heading_kind((*top.row)[word_column]) != Heading::words) return false;
  const auto has_count = [&](const WordRow& word) {
    return is_count((*word.row)[word_column + 1]);
  };
  return (below.size() >= 5 && is_out_of_order(below.back())) ||
         all_below([&](const WordRow& word) {
           return word.spelling.form != top.spelling.form ||
                  (has_count(top) ? word.row->cells.size() == 1 : has_count(word));
         });
}

}  // namespace

Heading heading_kind(std::string_view cell) {
  const auto is_one_of = [name = to_lower(cell)](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
  };
  if (is_one_of({"word", "words", "wordlist", "dictionary", "vocabulary", "term", "lemma",
                 "headword", "answer", "answers", "solution", "solutions"})) {
    return Heading::words;
  }
  if (is_one_of({"count", "frequency", "freq", "occurrences"})) return Heading::counts;
  if (is_one_of({"definition", "meaning", "description", "pos", "rank", "id", "index", "length",
                 "date", "day", "year"})) {
    return Heading::details;
  }
  return Heading::unknown;
}

std::optional<std::size_t> find_headings(std::span<const Row> rows) {
  for (std::size_t index = 0; index < std::min(rows.size(), most_top_rows); ++index) {
    const auto count = [&](Heading kind) {
      return std::ranges::count(rows[index].cells, kind, heading_kind);
    };
    // A definition, or a row of many words, may have such words by chance.
    const auto others = count(Heading::counts) + count(Heading::details);
    const auto most_unknown = rows[index].is_spaced || index + 1 == rows.size() ? 0 : 4 * others;
    if (count(Heading::words) > 0 && others > 0 && count(Heading::unknown) <= most_unknown) {
      return index;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> find_title(std::span<const Row> rows, const ListLayout& layout,
                                      const ListOptions& options) {
  const std::vector<WordRow> words = first_word_rows(rows, layout, options);
  if (words.size() < 2) return std::nullopt;
  const std::size_t index = words.front().row - rows.data();
  const bool is_found =
      index < most_top_rows && is_title(words.front(), std::span{words}.subspan(1), layout);
  return is_found ? std::optional{index} : std::nullopt;
}

}  // namespace ghost
