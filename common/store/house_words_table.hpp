// The table of house words in a file where they differ from match to match.
#pragma once

#include <cstdint>
#include <optional>

#include "common/store/records.hpp"
#include "common/store/sqlite.hpp"

namespace ghost {

class HouseWordsTable {
 public:
  static void append(const Sqlite& sqlite, const Alphabet& alphabet,
                     const HouseWordsChange& change);

  /// Both must outlive it.
  HouseWordsTable(const Sqlite& sqlite, const Alphabet& alphabet);

  /// Matches that are read in order share their words. Throws InputError.
  const SharedHouseWords& of_match(std::uint64_t number);

 private:
  const Sqlite* sqlite_;
  const Alphabet* alphabet_;
  Statement row_;
  std::optional<std::int64_t> first_match_;
  SharedHouseWords words_;
};

}  // namespace ghost
