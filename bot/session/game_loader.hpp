// Gets the bot ready for a tournament, and keeps its strategy's studies going, off the I/O thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "bot/session/dictionary_cache.hpp"
#include "bot/session/session_context.hpp"
#include "engine/player/solved_game.hpp"
#include "engine/player/strategy.hpp"

namespace ghost::bot {

struct WordSources {
  DictionaryCache cache{""};
  /// For a private dictionary. Called on another thread.
  std::function<WordList()> own_words;
  KnownShare known;
};

/// Runs one task at a time, and after each looks again at what the server now wants. So a server
/// that keeps changing its mind piles up no work.
class GameLoader {
 public:
  /// `on_bad_dictionary` is called when a download does not verify.
  GameLoader(SessionContext& context, Strategy& strategy, WordSources word_sources,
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
  const std::shared_ptr<const SolvedGame>& game() const { return loaded_.game; }
  /// The tournament's dictionary if it has this hash, else null.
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
    std::shared_ptr<const SolvedGame> game;  // null if the words could not be had
  };

  void fetch(const GameSpec& spec);
  void build(const GameSpec& spec, std::optional<std::string> download);
  std::optional<WordList> find_words(const GameSpec& spec,
                                     const std::optional<std::string>& download) const;
  void start_task(const std::shared_ptr<BackgroundTask>& task);

  SessionContext* context_;
  Strategy* strategy_;
  WordSources word_sources_;
  std::function<void(Time)> on_bad_dictionary_;
  std::optional<GameSpec> wanted_;
  LoadedGame loaded_;
  std::optional<std::string> download_;  // present once the cache is known to lack the words
  bool awaiting_chunk_ = false;
  bool busy_ = false;
  bool first_tasks_done_ = false;  // the studies that followed `enter` are done
  bool announced_ = false;
};

}  // namespace ghost::bot
