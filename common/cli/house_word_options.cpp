#include "common/cli/house_word_options.hpp"

#include <set>

#include "common/text/spelling.hpp"
#include "engine/rules/rule_table.hpp"

namespace ghost::cli {
namespace {

std::vector<std::string> read_house_words(std::string_view flag,
                                          const std::vector<std::string>& lists,
                                          const Alphabet& alphabet) try {
  std::set<std::string> words;
  for (const std::string& list : lists) {
    for (const std::string_view word : split(list, ", ")) {
      words.emplace(spell_checked(alphabet, word).view());
    }
  }
  check_house_word_count(words.size());
  return {words.begin(), words.end()};
} catch (const InputError& error) {
  throw InputError{flag, error.what()};
}

}  // namespace

void HouseWordOptions::declare(Options& options) {
  options.texts("allow", "WORD,...", allowed_, "house words to add to the dictionary");
  options.texts("ban", "WORD,...", banned_, "house words to take out of it");
}

HouseWords HouseWordOptions::read(const Alphabet& alphabet) const {
  return {read_house_words("--allow", allowed_, alphabet),
          read_house_words("--ban", banned_, alphabet)};
}

}  // namespace ghost::cli
