#include "engine/word_files/word_file.hpp"

#include <limits>

#include <fmt/format.h>

#include "engine/word_files/layout_finder.hpp"
#include "engine/word_files/reading_summary.hpp"
#include "engine/word_files/word_counts.hpp"

namespace ghost {
namespace {

class WordFileReader {
 public:
  WordFileReader(TextFile& file, const ListOptions& options)
      : file_{file},
        options_{options},
        layout_{find_layout(file, options)},
        builder_{file.size(), options.alphabet} {}

  WordFile read() && {
    for (Row row;;) {
      if (layout_.word_column == 0) take_plain_lines();
      if (!read_row(file_, layout_.separator, row)) break;
      take(row);
    }
    settle_capitalised();

    WordList words = std::move(builder_).finish();
    std::vector<double> counts = counts_for(words);
    summary_.has_counts = !counts.empty();
    const std::string summary = summary_.describe(words.size(), layout_, options_);
    if (words.empty()) throw InputError{file_.name(), summary};
    return {std::move(words), file_.name() + ": " + summary, std::move(counts)};
  }

 private:
  struct Listed {
    std::string_view word;
    std::string_view count;
  };

  /// Most lines are a word exactly as the alphabet writes it, and need no cutting or spelling.
  void take_plain_lines() {
    const bool is_a_to_z = options_.alphabet.is_a_to_z();
    while (true) {
      const TextFile::Mark before = file_.mark();
      if (is_a_to_z) {
        const std::string_view letters = file_.next_line_of_letters();
        if (letters.empty() || letters.size() > max_word_length) return file_.rewind(before);
        keep(letters, {});
      } else {
        const auto letters = options_.alphabet.encode(file_.next_raw_line().value_or(""));
        if (!letters || letters->empty()) return file_.rewind(before);
        keep(letters->view(), {});
      }
    }
  }

  void take(const Row& row) {
    if (layout_.has_words_in_all_cells) {
      for (const std::string_view cell : row.cells) {
        if (!cell.empty()) take(ListEntry::from_cell(cell));
      }
      return;
    }
    const ListEntry entry = layout_.entry_of(row, options_);
    if (entry.word.empty()) {
      ++summary_.rows_without_entry;
    } else if (take(entry) && row.cells.size() > (entry.count.empty() ? 1 : 2)) {
      ++summary_.rows_with_unused_cells;
    }
  }

  /// Returns whether it is a word.
  bool take(const ListEntry& entry) {
    const Spelling spelling = options_.spell(entry.word);
    if (spelling.form == WordForm::not_utf8) {
      throw file_.error(
          fmt::format("is not UTF-8; if it is in Latin-1, convert it with: iconv -f latin1 -t utf8 "
                      "{} > words-utf8.txt",
                      file_.name()));
    }
    if (!spelling.is_word()) {
      summary_.skip(spelling.form, entry.word);
      return false;
    }
    summary_.marks.insert(entry.marks.begin(), entry.marks.end());
    const Listed listed{entry.word, entry.count};
    if (spelling.form == WordForm::lower_case || options_.names == Names::keep ||
        options_.alphabet.capitalises_nouns()) {
      keep(spelling.letters.view(), listed);
    } else {
      (entry.word == "TRUE" || entry.word == "FALSE" ? truth_values_ : capitalised_)
          .push_back(listed);
    }
    return true;
  }

  void settle_capitalised() {
    // A list in capitals may have a stray lower-case entry, but not one in ten.
    if (summary_.kept * 9 >= capitalised_.size()) {
      for (const Listed& name : capitalised_) summary_.skip(WordForm::capitalised, name.word);
      capitalised_.clear();
    }
    for (const std::vector<Listed>* words : {&capitalised_, &truth_values_}) {
      for (const Listed& listed : *words) keep(options_.spell(listed.word).letters.view(), listed);
    }
  }

  void keep(std::string_view letters, const Listed& listed) {
    builder_.add(letters);
    ++summary_.kept;
    if (listed.count.empty()) return;
    counted_words_.push_back(listed.word);
    count_column_.push_back(listed.count);
  }

  std::vector<double> counts_for(const WordList& words) const {
    if (counted_words_.size() * 2 <= words.size()) return {};
    const std::vector<double> listed = read_counts(count_column_);
    // Lists in JSON often give every word the value 1.
    if (std::ranges::adjacent_find(listed, std::not_equal_to{}) == listed.end()) return {};
    std::vector<double> counts(words.size());
    for (std::size_t row = 0; const double count : listed) {
      const auto index = words.find(options_.spell(counted_words_[row++]).letters.view());
      if (!index) continue;
      counts[*index] = std::min(counts[*index] + count, std::numeric_limits<double>::max());
    }
    return counts;
  }

  TextFile& file_;
  const ListOptions& options_;
  ListLayout layout_;
  ReadingSummary summary_;
  WordList::Builder builder_;
  std::vector<Listed> capitalised_;   // whether they are words is known only at the end
  std::vector<Listed> truth_values_;  // a spreadsheet puts them in capitals in any list
  std::vector<std::string_view> counted_words_;
  std::vector<std::string_view> count_column_;
};

}  // namespace

WordFile read_word_file(TextFile file, const ListOptions& options) {
  return WordFileReader{file, options}.read();
}

}  // namespace ghost
