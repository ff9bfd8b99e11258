// What every bot is given before it plays: the rules and, if they are open, the words.
#pragma once

#include <string>
#include <vector>

#include "common/net/link.hpp"
#include "engine/rules/rules.hpp"
#include "engine/words/word_list.hpp"
#include "proto/ghost.pb.h"

namespace ghost::sim {

class DictionaryProvider {
 public:
  /// Throws InputError if the words are too many to send.
  DictionaryProvider(const Rules& rules, const WordList& words, net::Duration move_time);

  const v1::ServerMessage& tournament_start() const { return start_; }
  /// Throws Refused if the bot lacks a feature that this game needs.
  void check_features(const v1::Hello& hello) const;
  std::size_t dictionary_bytes() const { return text_.size(); }

  /// Throws ProtocolError.
  v1::ServerMessage chunk(const v1::DictionaryRequest& request) const;

 private:
  struct Need {
    v1::Feature feature;
    std::string reason;
  };

  v1::ServerMessage start_;
  std::vector<Need> needs_;
  std::string text_;
};

}  // namespace ghost::sim
