#include "bot/session/game_loader.hpp"

#include "common/net/crypto.hpp"
#include "proto/from_server.hpp"

namespace ghost::bot {

GameLoader::GameLoader(SessionContext& context, Strategy& strategy, ExternalPlayer* player,
                       WordSources word_sources, OnBadDictionary on_bad_dictionary)
    : context_{&context},
      strategy_{&strategy},
      player_{player},
      word_sources_{std::move(word_sources)},
      on_bad_dictionary_{std::move(on_bad_dictionary)} {}

void GameLoader::start(const v1::TournamentStart& message) {
  suspend();
  const v1::DictionaryId& dictionary = message.dictionary();
  if (message.has_dictionary() && dictionary.sha256().size() != net::sha256_bytes) {
    throw proto::ProtocolError{"the dictionary's hash is not a SHA-256"};
  }
  if (dictionary.size() > proto::max_large_dictionary_bytes) {
    throw proto::LimitError{fmt::format("its dictionary is over the limit of {} MiB",
                                        proto::max_large_dictionary_bytes >> 20)};
  }
  const Duration move_time = proto::from_microseconds(message.move_time_us());
  context_->move_time = move_time > Duration{} ? move_time : default_move_time;
  wanted_ = GameSpec{proto::read_rules(message), dictionary.sha256(), dictionary.size()};
  context_->rules = wanted_->rules;
  advance();
}

bool GameLoader::receive(const v1::DictionaryChunk& chunk) {
  if (!wanted_ || !download_) return false;
  if (!chunk.sha256().empty() && chunk.sha256() != wanted_->sha256) return false;
  const std::size_t have = download_->size();
  const std::string_view data = chunk.data();
  if (chunk.offset() > have || chunk.offset() + data.size() <= have) return false;
  awaiting_chunk_ = false;
  *download_ += data.substr(have - chunk.offset(), wanted_->size - have);
  advance();
  return true;
}

void GameLoader::suspend() {
  wanted_.reset();
  download_.reset();
  awaiting_chunk_ = announced_ = false;
}

void GameLoader::advance() {
  if (!wanted_) return;
  const bool is_loaded = loaded_.game && loaded_.spec == *wanted_;
  if (!busy_ && is_loaded) {
    if (const std::shared_ptr<BackgroundTask> task = strategy_->next_task()) {
      busy_ = true;
      const auto done = [this, task](Time /*now*/) {
        busy_ = false;
        task->conclude();
        advance();
      };
      context_->host.start(net::Worker::preparing, {[task] { task->work(); }, done});
    } else {
      first_tasks_done_ = true;
    }
  } else if (!busy_) {
    fetch(*wanted_);
  }
  if (announced_ || !is_loaded || !first_tasks_done_) return;
  if (player_ != nullptr && !player_->prepare(loaded_.game, context_->move_time)) return;
  announced_ = true;
  v1::BotMessage message;
  message.mutable_ready();
  context_->send(message);
}

std::shared_ptr<const WordList> GameLoader::words(std::string_view sha256) const {
  const bool suits = sha256 == loaded_.spec.sha256 && loaded_.spec.rules.alphabet.is_a_to_z();
  return suits ? loaded_.words : nullptr;
}

void GameLoader::fetch(const GameSpec& spec) {
  if (!download_ || download_->size() == spec.size) {
    return build(spec, std::exchange(download_, std::nullopt));
  }
  if (std::exchange(awaiting_chunk_, true)) return;
  v1::BotMessage message;
  message.mutable_dictionary_request()->set_sha256(spec.sha256);
  message.mutable_dictionary_request()->set_offset(download_->size());
  context_->send(message);
}

void GameLoader::build(const GameSpec& spec, std::optional<std::string> download) {
  busy_ = true;
  first_tasks_done_ = false;
  loaded_ = {};
  context_->words.reset();
  const auto result = std::make_shared<LoadedGame>(LoadedGame{spec});
  auto work = [this, result, download = std::move(download)] {
    *result = load(result->spec, download);
  };
  const auto done = [this, result](Time now) {
    busy_ = false;
    loaded_ = *result;
    context_->words = loaded_.words;
    if (loaded_.game) {
      strategy_->enter(loaded_.game->rules, loaded_.game->dictionary);
    } else if (wanted_ == loaded_.spec) {
      if (!loaded_.problem.empty()) return on_bad_dictionary_(loaded_.problem, now);
      download_.emplace();
    }
    advance();
  };
  context_->host.start(net::Worker::preparing, {std::move(work), done});
}

GameLoader::LoadedGame GameLoader::load(const GameSpec& spec,
                                        const std::optional<std::string>& download) const try {
  LoadedGame loaded{spec};
  std::optional<WordList> words = find_words(spec, download);
  if (!words) return loaded;
  loaded.game = std::make_shared<SolvedGame>(solve_game(spec.rules, *words, word_sources_.known));
  if (word_sources_.keeps_words || spec.rules.alphabet.is_a_to_z())
    loaded.words = std::make_shared<WordList>(std::move(*words));
  return loaded;
} catch (const InputError& error) {
  // A fault in the bot's own words is the user's to mend, so it ends the program.
  if (spec.rules.disclosure == Disclosure::withheld) throw;
  return {.spec = spec, .problem = fmt::format("its dictionary is refused: {}", error.what())};
}

std::optional<WordList> GameLoader::find_words(const GameSpec& spec,
                                               const std::optional<std::string>& download) const {
  if (spec.rules.disclosure == Disclosure::withheld)
    return word_sources_.own_words(spec.rules.alphabet);
  if (!download) return word_sources_.cache.load(spec.sha256, spec.rules.alphabet);

  auto words = verify_dictionary(*download, spec.sha256, spec.rules.alphabet);
  if (!words) throw InputError{"it does not match its hash, or has no word in the alphabet"};
  context_->log.info("fetched the server's dictionary of {} entries", words->size());
  try {
    word_sources_.cache.store(spec.sha256, *download);
  } catch (const std::system_error& error) {
    context_->log.warning("the dictionary is not cached: {}; see --cache", error.what());
  }
  return words;
}

}  // namespace ghost::bot
