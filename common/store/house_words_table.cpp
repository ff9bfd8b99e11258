#include "common/store/house_words_table.hpp"

#include <fmt/format.h>

#include "common/store/settings.hpp"
#include "engine/text/input_error.hpp"

namespace ghost {

void HouseWordsTable::append(const Sqlite& sqlite, const Alphabet& alphabet,
                             const HouseWordsChange& change) {
  const std::string allowed = house_words_text(change.words.lists().allowed, alphabet);
  const std::string banned = house_words_text(change.words.lists().banned, alphabet);
  sqlite.prepare("INSERT OR REPLACE INTO house_words VALUES (?, ?, ?)")
      .with(change.first_match, allowed, banned)
      .step();
}

HouseWordsTable::HouseWordsTable(const Sqlite& sqlite, const Alphabet& alphabet)
    : sqlite_{&sqlite},
      alphabet_{&alphabet},
      row_{sqlite.prepare("SELECT first_match, allowed, banned FROM house_words "
                          "WHERE first_match <= ? ORDER BY first_match DESC LIMIT 1")} {}

const SharedHouseWords& HouseWordsTable::of_match(std::uint64_t number) {
  const bool has_row = row_.with(number).step();
  try {
    if (!has_row) throw InputError{"they are missing"};
    if (first_match_ == row_.integer(0)) return words_;
    words_ = SharedHouseWords{
        {house_words_from(row_.bytes(1), *alphabet_), house_words_from(row_.bytes(2), *alphabet_)}};
    first_match_ = row_.integer(0);
    return words_;
  } catch (const InputError& error) {
    throw InputError{sqlite_->path(),
                     fmt::format("match {} has damaged house words: {}", number, error.what())};
  }
}

}  // namespace ghost
