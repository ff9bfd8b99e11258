// Gets the bot ready for a tournament, and keeps its strategy's studies going, off the I/O thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "bot/session/dictionary_cache.hpp"
#include "bot/session/uplink.hpp"
#include "engine/strategy/strategy.hpp"
#include "engine/strategy/venue.hpp"

namespace ghost::bot {

struct Vocabulary {
  DictionaryCache cache{""};
  /// For a private dictionary. Called on another thread.
  std::function<WordList()> own_words;
  KnownShare known;
};

/// Runs one task at a time, and after each looks again at what the server now wants. So a server
/// that keeps changing its mind piles up no work.
class Preparation {
 public:
  /// `on_bad_dictionary` is called when a download does not verify.
  Preparation(Uplink& uplink, Strategy& strategy, Vocabulary vocabulary,
              std::function<void(Time)> on_bad_dictionary);

  /// No match may be live. Both throw ProtocolError.
  void start(const v1::TournamentStart& message);
  void receive(const v1::DictionaryChunk& chunk);
  /// The tournament or the link is over. What was built is kept, as the next is likely the same.
  void suspend();
  /// Starts the next step, or the strategy's next study, if none is under way.
  void advance();

  /// Whether the server has been sent Ready. The rest needs that.
  bool is_ready() const { return announced_; }
  const std::shared_ptr<const Venue>& venue() const { return built_.venue; }
  /// The tournament's dictionary if it has this hash, else null.
  std::shared_ptr<const WordList> words(std::string_view sha256) const;

 private:
  struct Terms {
    Rules rules;
    std::string sha256;  // empty for a private dictionary
    std::size_t size = 0;

    bool operator==(const Terms&) const = default;
  };

  struct Built {
    Terms terms;
    std::shared_ptr<const WordList> words;
    std::shared_ptr<const Venue> venue;  // null if the words could not be had
  };

  void fetch(const Terms& terms);
  void build(const Terms& terms, std::optional<std::string> download);
  std::optional<WordList> find_words(const Terms& terms,
                                     const std::optional<std::string>& download) const;
  void study(const std::shared_ptr<Study>& study);

  Uplink* uplink_;
  Strategy* strategy_;
  Vocabulary vocabulary_;
  std::function<void(Time)> on_bad_dictionary_;
  std::optional<Terms> wanted_;
  Built built_;
  std::optional<std::string> download_;  // present once the cache is known to lack the words
  bool awaiting_chunk_ = false;
  bool busy_ = false;
  bool studied_ = false;  // the studies that followed `enter` are done
  bool announced_ = false;
};

}  // namespace ghost::bot
