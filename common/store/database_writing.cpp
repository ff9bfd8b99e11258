// The functions of Database that change its file.
#include <fmt/format.h>

#include "common/store/database.hpp"
#include "common/store/house_words_table.hpp"
#include "common/store/schema.hpp"
#include "common/store/settings.hpp"
#include "common/text/unicode.hpp"

namespace ghost {
namespace {

/// A bot's readings, one a line.
std::string readings_text(const cipher::Answer& answer) {
  std::string text;
  for (const std::string& reading : answer.readings) text += printable(reading) + '\n';
  return text;
}

}  // namespace

// Changing the mode writes one page. Going through MEMORY mode means that a killed process cannot
// leave a rollback journal, which a read-only connection could not roll back.
void Database::start_writing() const {
  if (sqlite_.value_of("PRAGMA journal_mode") != "wal") {
    sqlite_.execute("PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL");
  }
  // A ladder tells bots of a match once it is stored, so that must hold after a power failure too.
  sqlite_.execute("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 4194304");
}

// Waiting a moment for readers lets the log start again even while there always is one.
bool Database::merge_log() const {
  sqlite_.execute("PRAGMA busy_timeout = 100");
  const bool is_merged = sqlite_.value_of("PRAGMA wal_checkpoint(RESTART)") == "0";
  sqlite_.execute(Sqlite::usual_patience);
  return is_merged;
}

void Database::change_setting(std::string_view name, std::string_view value) const {
  sqlite_.prepare("INSERT OR REPLACE INTO settings VALUES (?, ?)").with(name, value).step();
}

void Database::retitle(const std::string& title) {
  change_setting("title", title);
  plan_.title = title;
}

void Database::change_house_words(const HouseWords& words) {
  const Alphabet& alphabet = plan_.rules.alphabet;
  sqlite_.execute("BEGIN IMMEDIATE");
  if (sqlite_.value_of("SELECT 1 FROM house_words").empty()) {
    HouseWordsTable::append(sqlite_, alphabet, {0, SharedHouseWords{plan_.house_words}});
  }
  HouseWordsTable::append(sqlite_, alphabet, {match_end(), SharedHouseWords{words}});
  change_setting("banned-words", house_words_text(words.banned, alphabet));
  change_setting("allowed-words", house_words_text(words.allowed, alphabet));
  sqlite_.execute("COMMIT");
  plan_.house_words = words;
}

void Database::set_label(const std::string& login, const Label& label) const {
  sqlite_.prepare("INSERT OR REPLACE INTO labels VALUES (?, ?, ?)")
      .with(login, label.name, label.is_hidden ? 1 : 0)
      .step();
}

void Database::stop_writing() const {
  try {
    sqlite_.execute("PRAGMA busy_timeout = 0; PRAGMA journal_mode = MEMORY");
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the log then stays, whole
  }
}

void Database::create(const TournamentPlan& plan, const WordList& words) {
  sqlite_.execute(fmt::format("BEGIN; PRAGMA application_id = {}; {} {}", application_id, schema_1,
                              migration_from(1)));
  for (const auto& [name, value] : settings_of(plan)) change_setting(name, value);
  for (const Entrant& entrant : plan.entrants) append(entrant);
  sqlite_.prepare("INSERT INTO dictionary VALUES (?)").with(words.text()).step();
  sqlite_.execute("COMMIT");
  schema_ = newest_schema;
  read_plan();
}

void Database::migrate() {
  if (schema_ == newest_schema) return;
  sqlite_.execute(fmt::format("BEGIN; {} COMMIT", migration_from(schema_)));
  schema_ = newest_schema;
}

void Database::extend(std::uint64_t matches_per_table) {
  TournamentPlan plan = plan_;
  plan.matches_per_table = matches_per_table;
  const Schedule longer{plan};
  const Schedule shorter{plan_};
  sqlite_.execute("BEGIN");
  // Short deals grow, so the matches after them move up. The highest moves first.
  Statement match = sqlite_.prepare("UPDATE matches SET number = ? WHERE number = ?");
  Statement reply =
      sqlite_.prepare("UPDATE rejected_replies SET match_number = ? WHERE match_number = ?");
  for (std::uint64_t number = shorter.size(); number-- > shorter.first_of_short_deals();) {
    match.with(shorter.number_in(longer, number), number).step();
    reply.with(shorter.number_in(longer, number), number).step();
  }
  change_setting("matches", std::to_string(matches_per_table));
  sqlite_.execute("COMMIT");
  read_plan();
}

void Database::count_given_up_as_restarted() const {
  sqlite_.prepare("UPDATE incidents SET kind = ? WHERE kind = ?")
      .with(static_cast<int>(Incident::Kind::restarted), static_cast<int>(Incident::Kind::given_up))
      .step();
}

void Database::append(const Entrant& entrant) const {
  sqlite_
      .prepare("INSERT INTO entrants SELECT coalesce(max(bot) + 1, 0), ?, ?, ?, ?, ? FROM entrants")
      .with(entrant.name_as_stored(), entrant.origin, entrant.version, entrant.source, entrant.code)
      .step();
}

void Database::append_open_field(const Batch& batch) const {
  for (const Entrant& entrant : batch.entrants_) append(entrant);
  for (const auto& [bot, matches, time, elo, low, high] : batch.ratings_) {
    sqlite_.prepare("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)")
        .with(index(bot), matches, time.time_since_epoch().count(), elo, low, high)
        .step();
  }
  for (const HouseWordsChange& change : batch.house_words_) {
    HouseWordsTable::append(sqlite_, plan_.rules.alphabet, change);
  }
  if (const auto& deals = batch.reserved_deals_) {
    sqlite_.prepare("INSERT OR REPLACE INTO reserved_deals VALUES (0, ?)")
        .with(deals->count)
        .step();
  }
  if (const auto& checkpoint = batch.checkpoint_) {
    sqlite_.prepare("INSERT OR REPLACE INTO checkpoint VALUES (0, ?)")
        .with(Blob{checkpoint->bytes})
        .step();
  }
}

void Database::append(const Batch& batch) const {
  sqlite_.execute("BEGIN IMMEDIATE");
  append_open_field(batch);
  Statement match = sqlite_.prepare("INSERT INTO matches VALUES (?, ?, ?, ?, ?)");
  for (const auto& [number, start, size, time, seed] : batch.matches_) {
    match
        .with(number, Blob{std::string_view{batch.encoded_}.substr(start, size)}, schema_,
              time.time_since_epoch().count(), seed)
        .step();
  }
  Statement rejection = sqlite_.prepare("INSERT OR IGNORE INTO rejected_replies VALUES (?, ?, ?)");
  for (const auto& [number, reply] : batch.rejections_) {
    rejection.with(number, reply.round, reply.text).step();
  }
  Statement incident = sqlite_.prepare("INSERT INTO incidents VALUES (NULL, ?, ?, ?, ?)");
  for (const auto& [kind, name, reason, source] : batch.incidents_) {
    incident.with(static_cast<int>(kind), name, reason, source).step();
  }
  for (const auto& [name, text] : batch.logs_) {
    sqlite_.prepare("INSERT OR REPLACE INTO logs VALUES (?, ?)").with(name, text).step();
  }
  Statement row = sqlite_.prepare("INSERT INTO cipher_jobs VALUES (?, ?, ?, ?, ?, ?, ?)");
  for (const CipherRecord& job : batch.jobs_) {
    row.with(index(job.bot), job.job, job.ciphertext, static_cast<int>(job.answer.verdict),
             readings_text(job.answer), static_cast<int>(job.outcome), job.time.count())
        .step();
  }
  sqlite_.execute("COMMIT");
}

}  // namespace ghost
