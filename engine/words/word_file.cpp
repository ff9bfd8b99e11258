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
  WordFileReader(TextFile& file, const ListOptions& options)
      : file_{file}, options_{options}, builder_{file.size(), options.alphabet} {}

  WordFile read() && {
    has_title_ = skip_title(file_);
    while (read_line()) {
    }
    // A list in capitals may have a stray lower-case entry, but not one in ten.
    const bool is_lower_case = kept_ * 9 >= capitalised_.size();
    if (is_lower_case && options_.names == Names::skip && !options_.alphabet.capitalises_nouns() &&
        !capitalised_.empty()) {
      skipped_[WordForm::capitalised] = {capitalised_.size(), capitalised_.front().word};
    } else {
      for (const Listed& listed : capitalised_) keep(spell(listed.word).letters.view(), listed);
    }
    for (const Listed& listed : truth_values_) keep(spell(listed.word).letters.view(), listed);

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
    const std::string_view letters =
        options_.alphabet.is_a_to_z() ? file_.next_line_of_letters() : "";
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
    const Spelling spelling = spell(row.word);
    if (spelling.form == WordForm::lower_case) {
      keep(spelling.letters.view(), listed);
    } else if (spelling.is_word() && (row.word == "TRUE" || row.word == "FALSE")) {
      truth_values_.push_back(listed);
    } else if (spelling.is_word()) {
      capitalised_.push_back(listed);
    } else {
      skip(spelling.form, row.word);
    }
  }

  Spelling spell(std::string_view entry) const {
    return options_.speller(options_.alphabet, entry);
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
      const auto index = words.find(spell(counted_words_[row++]).letters.view());
      if (!index) continue;
      counts[*index] = std::min(counts[*index] + count, std::numeric_limits<double>::max());
    }
    return counts;
  }

  std::string explain(WordForm reason) const {
    if (reason == WordForm::not_utf8) return "that are not UTF-8";
    if (reason == WordForm::capitalised) return "capitalised as names";
    if (reason == WordForm::too_long) return "of over 64 letters";
    if (reason == WordForm::other_letters)
      return fmt::format("with accents or other letters outside {}",
                         options_.alphabet.description());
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
  const ListOptions& options_;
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

WordFile read_word_file(TextFile file, const ListOptions& options) {
  return WordFileReader{file, options}.read();
}

}  // namespace ghost
