// Loads a tournament's dictionary and runs the strategy's background tasks, off the I/O thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "bot/session/dictionary_cache.hpp"
#include "bot/session/external_player.hpp"
#include "engine/player/solved_game.hpp"
#include "engine/player/strategy.hpp"

namespace ghost::bot {

struct WordSources {
  DictionaryCache cache{""};
  /// For a private dictionary. Called on another thread.
  std::function<WordList(const Alphabet&)> own_words;
  KnownShare known;
  bool keeps_words = false;  // otherwise they are kept only in a-z, for cipher jobs
};

/// Runs one task at a time, and checks after each which game the server now wants. A server that
/// keeps changing the game therefore cannot build up a queue of work.
class GameLoader {
 public:
  using OnBadDictionary = std::function<void(std::string_view why, Time)>;

  /// Ready is not sent until the line bot, if there is one, is ready too.
  GameLoader(SessionContext& context, Strategy& strategy, ExternalPlayer* player,
             WordSources word_sources, OnBadDictionary on_bad_dictionary);

  /// No match may be live. Throws ProtocolError if the tournament cannot be played.
  void start(const v1::TournamentStart& message);
  /// Returns false, and does nothing, unless the piece continues the download.
  bool receive(const v1::DictionaryChunk& chunk);
  /// Call when the tournament or connection ends. Keeps the loaded game, which is often reused.
  void suspend();
  /// Starts the next loading step or background task, unless one is running.
  void advance();

  /// Whether Ready has been sent to the server. `game` and `words` require that.
  bool is_ready() const { return announced_; }
  const std::shared_ptr<const SolvedGame>& game() const { return loaded_.game; }
  /// The tournament's dictionary if it has this hash and suits a cipher job, else null.
  std::shared_ptr<const WordList> words(std::string_view sha256) const;

 private:
  struct GameSpec {
    Rules rules;
    std::string sha256;  // empty for a private dictionary
    std::size_t size = 0;

    bool operator==(const GameSpec&) const = default;
  };

  struct LoadedGame {
    GameSpec spec;
    std::shared_ptr<const WordList> words;
    std::shared_ptr<const SolvedGame> game;  // null if the words were not found
    std::string problem;                     // with the server's words
  };

  void fetch(const GameSpec& spec);
  void build(const GameSpec& spec, std::optional<std::string> download);
  LoadedGame load(const GameSpec& spec, const std::optional<std::string>& download) const;
  std::optional<WordList> find_words(const GameSpec& spec,
                                     const std::optional<std::string>& download) const;

  SessionContext* context_;
  Strategy* strategy_;
  ExternalPlayer* player_;
  WordSources word_sources_;
  OnBadDictionary on_bad_dictionary_;
  std::optional<GameSpec> wanted_;
  LoadedGame loaded_;
  std::optional<std::string> download_;  // present once the cache is known to lack the words
  bool awaiting_chunk_ = false;
  bool busy_ = false;
  bool first_tasks_done_ = false;  // the background tasks that `Strategy::enter` queued
  bool announced_ = false;
};

}  // namespace ghost::bot
