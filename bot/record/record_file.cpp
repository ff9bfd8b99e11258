#include "bot/record/record_file.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "common/net/crypto.hpp"
#include "common/store/settings.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"
#include "proto/from_server.hpp"

namespace ghost::bot {

RecordFile::RecordFile(std::string path, std::string bot_name, const cli::Log& log)
    : path_{std::move(path)}, bot_name_{std::move(bot_name)}, log_{&log} {
  const TournamentPlan* const stored = file_.emplace(path_, OpenMode::resume).stored_plan();
  if (stored == nullptr || is_own(*stored)) return;
  if (stored->format != Format::record || stored->entrants.empty()) {
    throw InputError{path_, "holds a server's tournament; give another --record"};
  }
  throw InputError{path_, fmt::format("is the record of {}; give that --name, or another --record",
                                      quote(stored->entrants[0].login_name()))};
}

void RecordFile::store(std::deque<PlayedMatch>& matches) try {
  while (!matches.empty()) {
    if (database_ == nullptr || game_ != matches.front().game) open_for(matches.front().game);
    store_one_game(matches);
  }
} catch (const std::exception&) {
  // Closing rolls back, and the next call reads again what the file really has.
  database_ = nullptr;
  file_.reset();
  throw;
}

void RecordFile::close() {
  if (database_ != nullptr) std::exchange(database_, nullptr)->stop_writing();
  file_.reset();
}

std::string RecordFile::path_of(int number) const {
  if (number == 1) return path_;
  std::filesystem::path path{path_};
  return path.replace_extension(fmt::format("{}{}", number, path.extension().string()));
}

bool RecordFile::is_own(const TournamentPlan& plan) const {
  return plan.format == Format::record && !plan.entrants.empty() &&
         plan.entrants[0].login_name() == bot_name_;
}

void RecordFile::open_for(const std::shared_ptr<const PlayedGame>& game) {
  const TournamentPlan plan{.rules = game->rules,
                            .dictionary_hash = net::to_hex(net::sha256(game->words->text())),
                            .format = Format::record,
                            .matches_per_table = 0,
                            .move_time = game->move_time,
                            .entrants = {Entrant::versioned(bot_name_, game->version)}};
  game_ = game;
  if (database_ != nullptr && differences(database_->plan(), plan).empty()) return;
  for (int number = 1; number <= max_files; ++number) {
    if (!try_file(path_of(number), plan, *game->words)) continue;
    if (number > 1) {
      log_->warning("{} is of another game, so this game's matches are recorded in {}", path_,
                    path_of(number));
    }
    return;
  }
  throw InputError{path_, fmt::format("has the limit of {} files of other games", max_files)};
}

/// Returns false, and changes nothing in the file, if it holds something else.
bool RecordFile::try_file(const std::string& path, const TournamentPlan& plan,
                          const WordList& words) {
  close();
  try {
    file_.emplace(path, OpenMode::resume);
  } catch (const InputError&) {
    if (path == path_ || !std::filesystem::exists(path)) throw;
    return false;
  }
  const TournamentPlan* const stored = file_->stored_plan();
  if (stored != nullptr && (!is_own(*stored) || !differences(*stored, plan).empty())) return false;

  database_ = &file_->open_for(plan, words);
  bots_.clear();
  bot_count_ = 0;
  for (const Entrant& entrant : database_->plan().entrants) {
    bots_.emplace(entrant.name, static_cast<BotId>(bot_count_++));
  }
  next_match_ = database_->match_end();
  house_words_.reset();
  return true;
}

void RecordFile::store_one_game(std::deque<PlayedMatch>& matches) {
  Batch batch{game_->rules};
  auto match = matches.begin();
  for (; match != matches.end() && match->game == game_; ++match) {
    MatchRecord& record = match->record;
    record.fixture = {.number = next_match_++, .seating = seating_of(*match, batch)};
    if (house_words_ != record.house_words) {
      batch.add(
          HouseWordsChange{record.fixture.number, record.house_words.value_or(SharedHouseWords{})});
    }
    house_words_ = record.house_words;
    batch.add(record);
  }
  database_->append(batch);
  matches_stored_ += match - matches.begin();
  matches.erase(matches.begin(), match);
}

/// A bot has one seat in a match, so a name that is at the table already gets a number.
std::vector<BotId> RecordFile::seating_of(const PlayedMatch& match, Batch& batch) {
  const auto enter = [&](const Entrant& entrant) {
    const auto [entry, is_new] = bots_.try_emplace(entrant.name, static_cast<BotId>(bot_count_));
    if (is_new) {
      batch.add(entrant);
      ++bot_count_;
    }
    return entry->second;
  };
  std::vector<BotId> seating(match.names.size(),
                             enter(Entrant::versioned(bot_name_, match.game->version)));
  for (std::size_t seat = 0; seat < seating.size(); ++seat) {
    if (std::cmp_equal(seat, index(match.seat))) continue;
    std::string name = match.names[seat];
    if (bot_count_ >= max_names && !bots_.contains(name)) name = proto::unnamed;
    BotId bot = enter({name});
    for (int number = 2; std::ranges::count(seating, bot) > 0; ++number) {
      bot = enter({fmt::format("{} ({})", name, number)});
    }
    seating[seat] = bot;
  }
  return seating;
}

}  // namespace ghost::bot
