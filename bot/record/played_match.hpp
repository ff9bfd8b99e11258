// A match as a bot heard of it, with all that is needed to store it.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "common/store/records.hpp"
#include "engine/words/word_list.hpp"

namespace ghost::bot {

struct PlayedGame {
  Rules rules;
  std::chrono::nanoseconds move_time{};
  /// The bot's own, if the server's are private.
  std::shared_ptr<const WordList> words;
  std::string version;  // of the bot; each is an entrant of its own

  bool operator==(const PlayedGame&) const = default;
};

struct PlayedMatch {
  std::shared_ptr<const PlayedGame> game;
  std::vector<std::string> names;  // by seat
  Seat seat{};
  MatchRecord record;  // its fixture is filled in as it is stored

  /// The approximate memory used, apart from the game and the house words.
  std::size_t bytes() const {
    constexpr std::size_t bytes_per_name = 96;
    return sizeof *this + names.size() * bytes_per_name +
           record.verdicts.capacity() * sizeof(Verdict) +
           record.rejected.size() * RejectedReply::max_bytes;
  }
};

}  // namespace ghost::bot
