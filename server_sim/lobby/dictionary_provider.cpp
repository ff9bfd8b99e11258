#include "server_sim/lobby/dictionary_provider.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/net/crypto.hpp"
#include "engine/text/input_error.hpp"
#include "proto/convert.hpp"
#include "proto/limits.hpp"
#include "server_sim/lobby/refused.hpp"

namespace ghost::sim {

DictionaryProvider::DictionaryProvider(const Rules& rules, const WordList& words,
                                       net::Duration move_time) {
  v1::TournamentStart& start = *start_.mutable_tournament_start();
  proto::write(rules, *start.mutable_rules());
  start.set_move_time_us(proto::to_microseconds(move_time));
  if (const auto feature = proto::feature_for(rules.variant)) {
    needs_.push_back({*feature, fmt::format("the game is {}", rules.variant.name)});
  }
  if (!rules.alphabet.is_a_to_z())
    needs_.push_back({v1::FEATURE_ALPHABET, "the alphabet is not a-z"});
  if (rules.disclosure == Disclosure::withheld) {
    needs_.push_back({v1::FEATURE_PRIVATE_DICTIONARY, "the dictionary is private"});
    return;
  }

  text_ = words.text();
  if (text_.size() > proto::max_large_dictionary_bytes) {
    throw InputError{"--words", fmt::format("the words take over the limit of {} MiB that a server "
                                            "hands out; use a shorter list",
                                            proto::max_large_dictionary_bytes >> 20)};
  }
  if (text_.size() > proto::max_dictionary_bytes && rules.alphabet.is_a_to_z()) {
    needs_.push_back({v1::FEATURE_ALPHABET, fmt::format("the dictionary is over {} MiB",
                                                        proto::max_dictionary_bytes >> 20)});
  }
  start.mutable_dictionary()->set_sha256(net::sha256(text_));
  start.mutable_dictionary()->set_size(text_.size());
}

void DictionaryProvider::check_features(const v1::Hello& hello) const {
  std::vector<std::string> missing;
  for (const auto& [feature, reason] : needs_) {
    if (std::ranges::count(hello.features(), feature) > 0) continue;
    missing.push_back(fmt::format("{}, which needs {}", reason, v1::Feature_Name(feature)));
  }
  if (missing.empty()) return;
  throw Refused{v1::Refusal::REASON_MISSING_FEATURE, fmt::format("{}", fmt::join(missing, "; "))};
}

v1::ServerMessage DictionaryProvider::chunk(const v1::DictionaryRequest& request) const {
  if (request.sha256() != start_.tournament_start().dictionary().sha256() ||
      request.offset() >= text_.size()) {
    throw proto::ProtocolError{"it asked for what is not part of an open dictionary"};
  }
  constexpr std::size_t chunk_bytes = std::size_t{64} << 10;
  v1::ServerMessage message;
  v1::DictionaryChunk& chunk = *message.mutable_dictionary_chunk();
  chunk.set_sha256(request.sha256());
  chunk.set_offset(request.offset());
  chunk.set_data(text_.substr(request.offset(), chunk_bytes));
  return message;
}

}  // namespace ghost::sim
