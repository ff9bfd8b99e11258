#include "engine/words/word_file.hpp"

#include <limits>
#include <map>

#include <fmt/ranges.h>

#include "engine/text/strings.hpp"
#include "engine/words/letters.hpp"
#include "engine/words/word_row.hpp"

namespace ghost {
namespace {

class WordFileReader {
 public:
  explicit WordFileReader(TextFile& file) : file_{file}, builder_{file.size()} {}

  WordFile read(Names names) && {
    has_title_ = skip_title(file_);
    while (read_line()) {
    }
    // A list in capitals may have a stray lower-case entry, but not one in ten.
    const bool is_lower_case = kept_ * 9 >= capitalised_.size();
    if (is_lower_case && names == Names::skip && !capitalised_.empty()) {
      skipped_[WordForm::capitalised] = {capitalised_.size(), capitalised_.front().word};
    } else {
      for (const Listed& listed : capitalised_) keep(to_lower(listed.word), listed);
    }
    for (const Listed& listed : truth_values_) keep(to_lower(listed.word), listed);

    WordList words = std::move(builder_).finish();
    if (words.empty()) {
      throw InputError{file_.name(), "has no usable word" + describe_skipped() +
                                         "; a line has one word of letters a-z, and any second "
                                         "column behind a tab, comma or semicolon"};
    }
    std::string summary = summarise(words.size());
    std::vector<double> counts = counts_for(words);
    return {std::move(words), std::move(summary), std::move(counts)};
  }

 private:
  struct Listed {
    std::string_view word;
    std::string_view count;  // empty if it has none
  };

  struct Skipped {
    std::size_t entries = 0;
    std::string_view example;
  };

  bool read_line() {
    const std::string_view letters = file_.next_line_of_letters();
    if (letters.size() > max_word_length) {
      skip(WordForm::too_long, letters);
    } else if (!letters.empty()) {
      keep(letters, {});
    } else if (const auto row = read_word_row(file_)) {
      if (!row->word.empty()) take(*row);
    } else {
      return false;
    }
    return true;
  }

  void take(const WordRow& row) {
    if (!row.second_column.empty()) ++with_second_column_;
    const Listed listed{row.word, row.has_count ? row.second_column : ""};
    if (row.form == WordForm::lower_case) {
      keep(row.word, listed);
    } else if (row.word == "TRUE" || row.word == "FALSE") {
      truth_values_.push_back(listed);
    } else if (row.form <= WordForm::capitals) {
      capitalised_.push_back(listed);
    } else {
      skip(row.form, row.word);
    }
  }

  void keep(std::string_view word, const Listed& listed) {
    builder_.add(word);
    ++kept_;
    if (listed.count.empty()) return;
    counted_words_.push_back(listed.word);
    count_column_.push_back(listed.count);
  }

  void skip(WordForm reason, std::string_view word) {
    ++skipped_.try_emplace(reason, Skipped{0, word}).first->second.entries;
  }

  std::vector<double> counts_for(const WordList& words) const {
    if (counted_words_.size() * 2 <= words.size()) return {};
    std::vector<double> counts(words.size());
    for (std::size_t row = 0; const double count : read_counts(count_column_)) {
      const auto index = words.find(to_lower(counted_words_[row++]));
      if (!index) continue;
      counts[*index] = std::min(counts[*index] + count, std::numeric_limits<double>::max());
    }
    return counts;
  }

  static std::string_view explain(WordForm reason) {
    if (reason == WordForm::capitalised) return "capitalised as names";
    if (reason == WordForm::too_long) return "of over 64 letters";
    if (reason == WordForm::accented) return "with accents or other letters outside a-z";
    return "with punctuation, digits or spaces";
  }

  std::string describe_skipped() const {
    std::size_t total = 0;
    std::vector<std::string> reasons;
    for (const auto& [reason, skipped] : skipped_) {
      total += skipped.entries;
      reasons.push_back(fmt::format("{} {} (such as {})", with_commas(skipped.entries),
                                    explain(reason), quote(skipped.example)));
    }
    if (total == 0) return "";
    const double share = static_cast<double>(total) / static_cast<double>(total + kept_);
    return fmt::format("; skipped {} of {} entries ({:.1f}%): {}", with_commas(total),
                       with_commas(total + kept_), 100 * share, fmt::join(reasons, ", "));
  }

  std::string summarise(std::size_t words) const {
    std::string summary =
        fmt::format("{}: read {} word{}", file_.name(), with_commas(words), words == 1 ? "" : "s");
    if (with_second_column_ > 0) summary += " from the first column";
    if (has_title_) summary += " below a title";
    if (kept_ > words) summary += fmt::format(" ({} repeated)", with_commas(kept_ - words));
    return summary + (skipped_.empty() ? "; skipped 0" : describe_skipped());
  }

  TextFile& file_;
  WordList::Builder builder_;
  std::vector<Listed> capitalised_;   // whether they are words is known only at the end
  std::vector<Listed> truth_values_;  // a spreadsheet puts them in capitals in any list
  std::vector<std::string_view> counted_words_;
  std::vector<std::string_view> count_column_;
  std::map<WordForm, Skipped> skipped_;
  std::size_t kept_ = 0;
  std::size_t with_second_column_ = 0;
  bool has_title_ = false;
};

}  // namespace

WordFile read_word_file(TextFile file, Names names) {
  return WordFileReader{file}.read(names);
}

}  // namespace ghost
