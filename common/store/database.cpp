#include "common/store/database.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "common/store/house_words_table.hpp"
#include "common/store/settings.hpp"
#include "common/text/shown_text.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost {
namespace {

constexpr int application_id = 0x47485354;  // "GHST"
constexpr int newest_schema = 6;
constexpr const char* schema_1 = R"(
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE entrants (bot INTEGER PRIMARY KEY, name TEXT NOT NULL, origin TEXT NOT NULL);
CREATE TABLE dictionary (words TEXT NOT NULL);
CREATE TABLE matches (number INTEGER PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE cipher_jobs (
  bot INTEGER NOT NULL, job INTEGER NOT NULL, ciphertext TEXT NOT NULL, verdict INTEGER NOT NULL,
  readings TEXT NOT NULL, outcome INTEGER NOT NULL, microseconds INTEGER NOT NULL,
  PRIMARY KEY (bot, job));
)";
constexpr const char* schema_1_to_2 = R"(
ALTER TABLE matches ADD COLUMN schema INTEGER NOT NULL DEFAULT 1;
CREATE TABLE rejected_replies (
  match_number INTEGER NOT NULL, round INTEGER NOT NULL, text TEXT NOT NULL,
  PRIMARY KEY (match_number, round)) WITHOUT ROWID;
CREATE TABLE incidents (
  number INTEGER PRIMARY KEY, kind INTEGER NOT NULL, name TEXT NOT NULL, reason TEXT NOT NULL);
)";
constexpr const char* schema_3_to_4 = R"(
ALTER TABLE entrants ADD COLUMN version TEXT NOT NULL DEFAULT '';
CREATE TABLE ratings (
  bot INTEGER NOT NULL, matches INTEGER NOT NULL, time INTEGER NOT NULL, elo INTEGER NOT NULL,
  low INTEGER NOT NULL, high INTEGER NOT NULL, PRIMARY KEY (bot, matches)) WITHOUT ROWID;
CREATE TABLE checkpoint (only_row INTEGER PRIMARY KEY, totals BLOB NOT NULL);
)";

/// New files go through this too, so they cannot differ from migrated ones. Schemas 3, 5 and 6 add
/// no tables, but records and settings that earlier programs would misread.
std::string migration_from(std::int64_t schema) {
  return fmt::format("{} {} PRAGMA user_version = {};", schema < 2 ? schema_1_to_2 : "",
                     schema < 4 ? schema_3_to_4 : "", newest_schema);
}

/// A bot's readings, one a line.
std::string readings_text(const cipher::Answer& answer) {
  std::string text;
  for (const std::string& reading : answer.readings) text += printable(reading) + '\n';
  return text;
}

}  // namespace

Database::Database(const std::string& path, Sqlite::Access access) : sqlite_{path, access} {
  // One query, as a tournament may be created at any point.
  Statement header = sqlite_.prepare(
      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
      "FROM pragma_application_id, pragma_user_version");
  header.step();
  // SQLite takes a file of one byte for an empty one.
  const bool is_empty = header.integer(2) == 0 && std::filesystem::file_size(path) != 1;
  if (header.integer(0) == 0 && is_empty) return;
  if (header.integer(0) != application_id || header.integer(1) < 1)
    throw InputError{path, "is not a tournament database"};
  if (header.integer(1) > newest_schema) {
    throw InputError{path, fmt::format("has schema {}, and this ghost-sim knows schemas up to {}; "
                                       "use a newer one",
                                       header.integer(1), newest_schema)};
  }
  schema_ = header.integer(1);
  read_plan();
}

void Database::read_plan() {
  Settings settings;
  for (Statement row = sqlite_.prepare("SELECT name, value FROM settings"); row.step();) {
    settings.emplace(row.bytes(0), row.bytes(1));
  }
  std::vector<Entrant> entrants;
  const std::string_view version = schema_ >= 4 ? "version" : "''";
  for (Statement row = sqlite_.prepare(
           fmt::format("SELECT name, origin, {} FROM entrants ORDER BY bot", version));
       row.step();) {
    entrants.push_back(
        {std::string{row.bytes(0)}, std::string{row.bytes(1)}, std::string{row.bytes(2)}});
  }
  try {
    plan_ = plan_from(settings);
    plan_.entrants = std::move(entrants);
    schedule_ = schedule_of(plan_);
  } catch (const InputError& error) {
    throw InputError{path(), fmt::format("has damaged settings: {}", error.what())};
  }
}

void Database::freeze() {
  sqlite_.execute("BEGIN");
  if (!is_blank() && !schedule_) read_plan();  // entrants may have joined since
}

WordList Database::words() const {
  auto words =
      WordList::from_text(sqlite_.value_of("SELECT words FROM dictionary"), plan_.rules.alphabet);
  if (!words) throw InputError{path(), "has a damaged dictionary"};
  return std::move(*words);
}

void Database::read_match(const Statement& row, MatchRecord& match) const {
  const std::uint64_t number = row.integer(0);
  if (decode_match(number, row.bytes(1), plan_, schedule_, match)) return;
  throw InputError{path(), fmt::format("match {} is damaged", number)};
}

// Both tables are read in the order of the matches, side by side, so two queries serve any number.
void Database::read_matches(std::uint64_t first, std::uint64_t last,
                            const std::function<void(const MatchRecord&)>& visit) const {
  Statement row = sqlite_.prepare(
      "SELECT number, record FROM matches WHERE number BETWEEN ? AND ? ORDER BY number");
  // While `row` has a row, the second query sees the same snapshot of the file.
  if (!row.with(first, last).step()) return;
  std::optional<Statement> reply;
  if (schema_ >= 2) {
    reply = sqlite_.prepare(
        "SELECT match_number, round, text FROM rejected_replies "
        "WHERE match_number BETWEEN ? AND ? ORDER BY match_number, round");
  }
  bool has_reply = reply && reply->with(first, last).step();
  std::optional<HouseWordsTable> house_words;
  if (plan_.format == Format::record) house_words.emplace(sqlite_, plan_.rules.alphabet);
  MatchRecord match;
  do {
    read_match(row, match);
    if (house_words) match.house_words = house_words->of_match(match.fixture.number);
    match.rejected.clear();
    for (; has_reply && reply->integer(0) <= row.integer(0); has_reply = reply->step()) {
      if (reply->integer(0) < row.integer(0)) continue;  // its match was deleted by hand
      const std::int64_t round = reply->integer(1);
      const int previous = match.rejected.empty() ? -1 : match.rejected.back().round;
      if (round <= previous || round >= std::ssize(match.verdicts)) {
        throw InputError{path(), fmt::format("match {} is damaged", match.fixture.number)};
      }
      match.rejected.push_back(
          {static_cast<int>(round), shown_text(reply->bytes(2), RejectedReply::max_bytes)});
    }
    visit(match);
  } while (row.step());
}

std::optional<MatchRecord> Database::match(std::uint64_t number) const {
  std::optional<MatchRecord> found;
  read_matches(number, number, [&](const MatchRecord& match) { found = match; });
  return found;
}

std::uint64_t Database::match_end() const {
  Statement row = sqlite_.prepare("SELECT number FROM matches ORDER BY number DESC LIMIT 1");
  return row.step() ? static_cast<std::uint64_t>(row.integer(0)) + 1 : 0;
}

void Database::for_each_match(const std::function<void(const MatchRecord&)>& visit) const {
  // SQLite's integers are signed. A negative number is damage, which must not go unnoticed.
  read_matches(static_cast<std::uint64_t>(INT64_MIN), INT64_MAX, visit);
}

bool Database::predates_rejected_replies(std::uint64_t match) const {
  if (schema_ < 2) return true;
  Statement row = sqlite_.prepare("SELECT schema FROM matches WHERE number = ?");
  return row.with(match).step() && row.integer(0) < 2;
}

void Database::for_each_incident(const std::function<void(const Incident&)>& visit) const {
  if (schema_ < 2) return;
  Statement row = sqlite_.prepare("SELECT kind, name, reason FROM incidents ORDER BY number");
  while (row.step()) {
    const std::int64_t kind = row.integer(0);
    if (kind < 0 || kind > static_cast<int>(Incident::Kind::given_up)) {
      throw InputError{path(), "an incident is damaged"};
    }
    visit(bounded_incident(static_cast<Incident::Kind>(kind), row.bytes(1), row.bytes(2)));
  }
}

void Database::for_each_rating(const std::function<void(const RatingPoint&)>& visit) const {
  if (schema_ < 4) return;
  Statement row = sqlite_.prepare(
      "SELECT bot, matches, time, elo, low, high FROM ratings ORDER BY bot, matches");
  while (row.step()) {
    if (row.integer(0) < 0 || row.integer(0) >= std::ssize(plan_.entrants)) {
      throw InputError{path(), "a rating is damaged"};
    }
    visit({static_cast<BotId>(row.integer(0)), static_cast<std::uint64_t>(row.integer(1)),
           std::chrono::sys_seconds{std::chrono::seconds{row.integer(2)}},
           static_cast<int>(row.integer(3)), static_cast<int>(row.integer(4)),
           static_cast<int>(row.integer(5))});
  }
}

bool Database::is_complete() const {
  return schedule_ && sqlite_.value_of("SELECT count(*) FROM matches") ==
                          std::to_string(schedule_->matches_to_play());
}

Checkpoint Database::checkpoint() const {
  Statement row = sqlite_.prepare("SELECT totals FROM checkpoint");
  return {std::string{row.step() ? row.bytes(0) : ""}};
}

void Database::for_each_job(const std::function<void(const CipherRecord&)>& visit) const {
  Statement row = sqlite_.prepare(
      "SELECT bot, job, ciphertext, verdict, readings, outcome, microseconds FROM cipher_jobs "
      "ORDER BY bot, job");
  const auto below = [&](int column, std::int64_t limit) {
    const std::int64_t value = row.integer(column);
    if (value < 0 || value >= limit) throw InputError{path(), "a cipher job is damaged"};
    return value;
  };
  constexpr int verdicts = static_cast<int>(cipher::Verdict::unknown) + 1;
  while (row.step()) {
    const std::vector<std::string_view> readings = split(row.bytes(4), "\n");
    const int job = static_cast<int>(below(1, plan_.ciphers.jobs_per_bot));
    if (!plan_.plays_job(job)) throw InputError{path(), "has a cipher job of another shard"};
    visit({.bot = static_cast<BotId>(below(0, std::ssize(plan_.entrants))),
           .job = job,
           .ciphertext = std::string{row.bytes(2)},
           .answer = {static_cast<cipher::Verdict>(below(3, verdicts)),
                      {readings.begin(), readings.end()}},
           .outcome = static_cast<CipherOutcome>(below(5, cipher_outcome_count)),
           .time = std::chrono::microseconds{below(6, INT64_MAX / 1000)}});
  }
}

// Changing the mode writes one page. Going through MEMORY mode means that a killed process cannot
// leave a rollback journal, which a read-only connection could not roll back.
void Database::start_writing() const {
  if (sqlite_.value_of("PRAGMA journal_mode") != "wal") {
    sqlite_.execute("PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL");
  }
  sqlite_.execute("PRAGMA synchronous = NORMAL");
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
  if (plan.format == Format::record) HouseWordsTable::create(sqlite_);
  Statement setting = sqlite_.prepare("INSERT INTO settings VALUES (?, ?)");
  for (const auto& [name, value] : settings_of(plan)) setting.with(name, value).step();
  Statement entrant = sqlite_.prepare("INSERT INTO entrants (bot, name, origin) VALUES (?, ?, ?)");
  for (std::size_t bot = 0; bot < plan.entrants.size(); ++bot) {
    entrant.with(bot, plan.entrants[bot].name, plan.entrants[bot].origin).step();
  }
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
  sqlite_.prepare("UPDATE settings SET value = ? WHERE name = 'matches'")
      .with(std::to_string(matches_per_table))
      .step();
  sqlite_.execute("COMMIT");
  read_plan();
}

void Database::count_given_up_as_restarted() const {
  sqlite_.prepare("UPDATE incidents SET kind = ? WHERE kind = ?")
      .with(static_cast<int>(Incident::Kind::restarted), static_cast<int>(Incident::Kind::given_up))
      .step();
}

void Database::append_open_field(const Batch& batch) const {
  for (const auto& [name, origin, version] : batch.entrants_) {
    sqlite_.prepare("INSERT INTO entrants SELECT coalesce(max(bot) + 1, 0), ?, ?, ? FROM entrants")
        .with(name, origin, version)
        .step();
  }
  for (const auto& [bot, matches, time, elo, low, high] : batch.ratings_) {
    sqlite_.prepare("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)")
        .with(index(bot), matches, time.time_since_epoch().count(), elo, low, high)
        .step();
  }
  for (const HouseWordsChange& change : batch.house_words_) {
    HouseWordsTable::append(sqlite_, plan_.rules.alphabet, change);
  }
  if (const auto& checkpoint = batch.checkpoint_) {
    sqlite_.prepare("INSERT OR REPLACE INTO checkpoint VALUES (0, ?)")
        .with(Blob{checkpoint->bytes})
        .step();
  }
}

void Database::append(const Batch& batch) const {
  sqlite_.execute("BEGIN");
  append_open_field(batch);
  Statement match = sqlite_.prepare("INSERT INTO matches VALUES (?, ?, ?)");
  for (const auto& [number, start, size] : batch.matches_) {
    match.with(number, Blob{std::string_view{batch.encoded_}.substr(start, size)}, schema_).step();
  }
  Statement rejection = sqlite_.prepare("INSERT OR IGNORE INTO rejected_replies VALUES (?, ?, ?)");
  for (const auto& [number, reply] : batch.rejections_) {
    rejection.with(number, reply.round, reply.text).step();
  }
  Statement incident = sqlite_.prepare("INSERT INTO incidents VALUES (NULL, ?, ?, ?)");
  for (const auto& [kind, name, reason] : batch.incidents_) {
    incident.with(static_cast<int>(kind), name, reason).step();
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
