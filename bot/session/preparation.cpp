#include "bot/session/preparation.hpp"

#include <fmt/format.h>

#include "proto/convert.hpp"
#include "proto/crypto.hpp"

namespace ghost::bot {

Preparation::Preparation(Uplink& uplink, Strategy& strategy, Vocabulary vocabulary,
                         std::function<void(Time)> on_bad_dictionary)
    : uplink_{&uplink},
      strategy_{&strategy},
      vocabulary_{std::move(vocabulary)},
      on_bad_dictionary_{std::move(on_bad_dictionary)} {}

void Preparation::start(const v1::TournamentStart& message) {
  suspend();
  const v1::DictionaryId& dictionary = message.dictionary();
  if (message.has_dictionary() && dictionary.sha256().size() != proto::sha256_bytes) {
    throw proto::ProtocolError{"the dictionary's hash is not a SHA-256"};
  }
  if (dictionary.size() > proto::max_dictionary_bytes) {
    throw proto::LimitError{fmt::format("its dictionary is over the limit of {} MiB",
                                        proto::max_dictionary_bytes >> 20)};
  }
  wanted_ = Terms{proto::read_rules(message), dictionary.sha256(), dictionary.size()};
  advance();
}

void Preparation::receive(const v1::DictionaryChunk& chunk) {
  if (!awaiting_chunk_ || !wanted_ || !download_ || chunk.sha256() != wanted_->sha256 ||
      chunk.offset() != download_->size() || chunk.data().empty() ||
      chunk.data().size() > wanted_->size - download_->size()) {
    throw proto::ProtocolError{"a piece of the dictionary is not the one that was asked for"};
  }
  awaiting_chunk_ = false;
  *download_ += chunk.data();
  advance();
}

void Preparation::suspend() {
  wanted_.reset();
  download_.reset();
  awaiting_chunk_ = announced_ = false;
}

void Preparation::advance() {
  if (!wanted_) return;
  const bool is_built = built_.venue && built_.terms == *wanted_;
  if (!busy_ && is_built) {
    if (auto next = strategy_->next_study()) {
      study(std::move(next));
    } else {
      studied_ = true;
    }
  } else if (!busy_) {
    fetch(*wanted_);
  }
  if (is_built && studied_ && !std::exchange(announced_, true)) {
    v1::BotMessage message;
    message.mutable_ready();
    uplink_->send(message);
  }
}

std::shared_ptr<const WordList> Preparation::words(std::string_view sha256) const {
  return sha256 == built_.terms.sha256 ? built_.words : nullptr;
}

void Preparation::fetch(const Terms& terms) {
  if (!download_ || download_->size() == terms.size) {
    return build(terms, std::exchange(download_, std::nullopt));
  }
  if (std::exchange(awaiting_chunk_, true)) return;
  v1::BotMessage message;
  message.mutable_dictionary_request()->set_sha256(terms.sha256);
  message.mutable_dictionary_request()->set_offset(download_->size());
  uplink_->send(message);
}

void Preparation::build(const Terms& terms, std::optional<std::string> download) {
  busy_ = true;
  studied_ = false;
  built_ = {};
  const auto result = std::make_shared<Built>(Built{terms});
  const bool was_downloaded = download.has_value();
  auto work = [this, result, download = std::move(download)] {
    auto words = find_words(result->terms, download);
    if (!words) return;
    result->venue =
        std::make_shared<Venue>(make_venue(result->terms.rules, *words, vocabulary_.known));
    result->words = std::make_shared<WordList>(std::move(*words));
  };
  const auto done = [this, result, was_downloaded](Time now) {
    busy_ = false;
    built_ = *result;
    if (built_.venue) {
      strategy_->enter(built_.venue->rules, built_.venue->dictionary);
    } else if (wanted_ == built_.terms) {
      if (was_downloaded) return on_bad_dictionary_(now);
      download_.emplace();
    }
    advance();
  };
  uplink_->host.start(proto::Lane::preparing, {std::move(work), done});
}

std::optional<WordList> Preparation::find_words(const Terms& terms,
                                                const std::optional<std::string>& download) const {
  if (terms.rules.disclosure == Disclosure::withheld) return vocabulary_.own_words();
  if (!download) return vocabulary_.cache.load(terms.sha256);

  auto words = verify_dictionary(*download, terms.sha256);
  if (!words) return std::nullopt;
  uplink_->log.info("fetched the server's dictionary of {} entries", words->size());
  try {
    vocabulary_.cache.store(terms.sha256, *words);
  } catch (const std::system_error& error) {
    uplink_->log.warning("the dictionary is not cached: {}; see --cache", error.what());
  }
  return words;
}

void Preparation::study(const std::shared_ptr<Study>& study) {
  busy_ = true;
  const auto done = [this, study](Time /*now*/) {
    busy_ = false;
    study->conclude();
    advance();
  };
  uplink_->host.start(proto::Lane::preparing, {[study] { study->work(); }, done});
}

}  // namespace ghost::bot
