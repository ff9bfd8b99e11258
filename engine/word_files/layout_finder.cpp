#include "engine/word_files/layout_finder.hpp"

#include <set>
#include <span>

#include "engine/text/strings.hpp"
#include "engine/word_files/list_headings.hpp"
#include "engine/word_files/word_counts.hpp"

namespace ghost {
namespace {

using Rows = std::span<const Row>;
using Kind = WordColumn::Kind;

constexpr std::size_t sampled_rows = 200;

std::vector<Row> peek_rows(TextFile& file, Separator separator) {
  const TextFile::Mark here = file.mark();
  std::vector<Row> rows;
  for (Row row; rows.size() < sampled_rows && read_row(file, separator, row);) {
    row.cells.resize(std::min(row.cells.size(), max_word_column));
    rows.push_back(row);
  }
  file.rewind(here);
  return rows;
}

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

bool holds_for_most(Rows rows, const auto& predicate) {
  return std::ranges::count_if(rows, predicate) * 2 > std::ssize(rows);
}

std::size_t width_of(Rows rows) {
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.cells.size());
  return width;
}

/// A rank or a row's number, unlike a count, rises with every row.
bool is_rank(Rows rows, std::size_t column, bool is_before_words) {
  std::vector<std::string_view> cells;
  for (const Row& row : rows) {
    if (is_count(row[column])) cells.push_back(row[column]);
  }
  const std::vector<double> numbers = read_counts(cells);
  if (std::ranges::adjacent_find(numbers, std::greater_equal{}) != numbers.end()) return false;
  // A few counts can rise by chance.
  return numbers.size() >= 20 ||
         (is_before_words && numbers.back() <= static_cast<double>(numbers.size()));
}

/// The layout that a list's first rows have if they are cut in one way.
class CandidateLayout {
 public:
  CandidateLayout(TextFile& file, Separator separator, const ListOptions& options)
      : options_{options}, sample_{peek_rows(file, separator)}, start_{file.mark()} {
    layout_.separator = separator;
    if (options.title_lines) {
      if (!rows().empty() && rows().front().line_number == *options.title_lines) pass_title(0);
    } else if (const auto headings = find_headings(rows())) {
      pass_title(*headings);
    } else {
      choose_columns();
      if (const auto title = find_title(rows(), layout_, options)) pass_title(*title);
    }
    choose_columns();
    count_words();
  }

  const ListLayout& layout() const { return layout_; }
  TextFile::Mark start() const { return start_; }
  Rows sample() const { return sample_; }
  /// Those below the title.
  Rows rows() const { return Rows{sample_}.subspan(title_rows_); }
  /// How many different ones it finds.
  std::size_t words() const { return words_; }

  /// Whether most rows have a word and other cells.
  bool is_table() const {
    return holds_for_most(rows(), [&](const Row& row) {
      return row.cells.size() > 1 && spell(row[layout_.word_column]).is_word();
    });
  }

  /// Whether one of several headings names the column of the words.
  bool has_word_heading() const {
    return headings_.cells.size() > 1 &&
           heading_kind(headings_[layout_.word_column]) == Heading::words;
  }

 private:
  Spelling spell(std::string_view cell) const {
    return options_.spell(ListEntry::from_cell(cell).word);
  }

  void pass_title(std::size_t last_row) {
    const Row& title = sample_[last_row];
    title_rows_ = last_row + 1;
    start_ = title.end;
    if (!options_.title_lines) layout_.title = title.line;
    // The words of a title such as "My Word List" name no columns.
    if (!title.is_spaced || find_headings({&title, 1})) headings_ = title;
  }

  void choose_columns() {
    layout_.word_column =
        options_.column.kind == Kind::numbered ? options_.column.index : find_word_column();
    layout_.count_column = find_count_column();
    layout_.is_in_capitals = holds_for_most(rows(), [&](const Row& row) {
      return spell(row[layout_.word_column]).form == WordForm::capitals;
    });
  }

  /// The one whose heading says so, or else the first that is not of numbers.
  std::size_t find_word_column() const {
    std::vector<std::ptrdiff_t> texts(width_of(rows()));
    if (texts.size() <= 1) return 0;
    for (std::size_t column = 0; column < texts.size(); ++column) {
      texts[column] = std::ranges::count_if(rows(), [&](const Row& row) {
        return !row[column].empty() && (!has_digit(row[column]) || spell(row[column]).is_word());
      });
    }
    const auto is_text = [most = std::ranges::max(texts)](auto count) { return count * 2 >= most; };
    for (std::size_t column = 0; column < texts.size(); ++column) {
      if (heading_kind(headings_[column]) == Heading::words && is_text(texts[column]))
        return column;
    }
    return std::ranges::find_if(texts, is_text) - texts.begin();
  }

  /// The one whose heading says so, or else the first behind the words, or else one before them.
  std::optional<std::size_t> find_count_column() const {
    std::optional<std::size_t> found;
    for (std::size_t column = 0; column < width_of(rows()); ++column) {
      const Heading heading = heading_kind(headings_[column]);
      if (column == layout_.word_column || heading == Heading::details ||
          !holds_for_most(rows(), [&](const Row& row) { return is_count(row[column]); })) {
        continue;
      }
      if (heading == Heading::counts) return column;
      if (found > layout_.word_column) continue;
      if (!is_rank(rows(), column, column < layout_.word_column)) found = column;
    }
    return found;
  }

  void count_words() {
    std::set<std::string_view> words;
    for (const Row& row : rows()) {
      const std::string_view word = layout_.entry_of(row, options_).word;
      if (!options_.spell(word).is_word()) continue;
      if (words.empty() && title_rows_ == 0 && !options_.title_lines &&
          heading_kind(word) != Heading::unknown) {
        layout_.doubtful_word = word;
        layout_.doubtful_line = row.line_number;
      }
      words.insert(word);
    }
    words_ = words.size();
  }

  const ListOptions& options_;
  std::vector<Row> sample_;
  std::size_t title_rows_ = 0;
  Row headings_;
  TextFile::Mark start_;
  ListLayout layout_;
  std::size_t words_ = 0;
};

/// Whether the words stand side by side, in one row or in long ones.
bool has_words_in_all_cells(Rows rows, const ListOptions& options) {
  std::set<std::string_view> words;
  std::size_t cells = 0;
  std::size_t rows_with_words = 0;
  if (width_of(rows) <= 1) return false;
  for (const Row& row : rows) {
    const std::size_t before = words.size();
    for (const std::string_view cell : row.cells) {
      if (options.spell(cell).is_word()) words.insert(cell);
    }
    cells += row.cells.size();
    if (words.size() > before) ++rows_with_words;
  }
  return words.size() * 2 > cells &&
         words.size() >= (rows_with_words == 1 ? 2 : 6 * rows_with_words);
}

/// Whether spaces separate columns. A few phrases such as "catch 22" do not show that.
bool spaces_separate(const CandidateLayout& delimited, const CandidateLayout& spaced,
                     const ListOptions& options) {
  if (delimited.is_table()) return false;
  const std::size_t rows = spaced.rows().size();
  const bool is_unmistakable =
      options.column.kind == Kind::numbered || spaced.layout().is_in_capitals;
  const std::size_t gain =
      is_unmistakable ? 0 : std::min(rows, std::max(std::size_t{2}, rows / 10));
  return spaced.words() >= delimited.words() + gain;
}

/// Hunspell's words are stems, which stand for many words that only its rules can give.
void refuse_hunspell(const TextFile& file, Rows rows) {
  const auto has_flags = [](const Row& row) {
    const std::size_t slash = row[0].find_first_of("/ ");
    return slash != std::string_view::npos && slash > 0 && row[0][slash] == '/' &&
           !has_digit(row[0].substr(0, slash));
  };
  const auto is_rule = [](const Row& row) {
    return std::ranges::any_of(
        std::array{"SET UTF-8", "SET ISO8859", "SET KOI8", "PFX ", "SFX "},
        [&](std::string_view start) { return row.line.starts_with(start) && has_digit(row.line); });
  };
  const auto flagged = std::ranges::count_if(rows, has_flags);
  const bool starts_with_size = !rows.empty() && parse_number<int>(rows.front().line).has_value();
  const bool is_dictionary = starts_with_size ? flagged * 20 >= std::ssize(rows)
                                              : flagged >= 2 && holds_for_most(rows, has_flags);
  if (!is_dictionary && std::ranges::none_of(rows, is_rule)) return;
  throw InputError{file.name(),
                   std::string{is_dictionary ? "is a Hunspell dictionary, which has only stems"
                                             : "is a Hunspell affix file, which has only rules"} +
                       "; expand the pair into a list with `unmunch NAME.dic NAME.aff` (in the "
                       "package hunspell-tools)"};
}

}  // namespace

ListLayout find_layout(TextFile& file, const ListOptions& options) {
  // The last line of a given title stays, as it may name the columns.
  while (file.line_number() + 1 < options.title_lines.value_or(0) && file.next_line()) {
  }
  const auto settle_on = [&](const CandidateLayout& candidate) {
    file.rewind(candidate.start());
    return candidate.layout();
  };
  if (options.column.kind == Kind::line) return settle_on({file, Separator::none, options});

  if (file.rest().starts_with("[\"") || file.rest().starts_with("{\"")) {
    throw InputError{file.name(), "is JSON, which the programs read but the library does not"};
  }
  const CandidateLayout delimited{file, Separator::delimiter, options};
  if (options.column.kind == Kind::automatic) refuse_hunspell(file, delimited.sample());
  const bool may_be_grid = options.column.kind == Kind::automatic && !delimited.has_word_heading();
  if (options.column.kind == Kind::all ||
      (may_be_grid && has_words_in_all_cells(delimited.rows(), options))) {
    return {.separator = width_of(delimited.rows()) > 1 ? Separator::delimiter : Separator::space,
            .has_words_in_all_cells = true,
            .title = settle_on(delimited).title};
  }
  const CandidateLayout spaced{file, Separator::space, options};
  return settle_on(spaces_separate(delimited, spaced, options) ? spaced : delimited);
}

}  // namespace ghost
