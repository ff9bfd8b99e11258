#include "common/store/database.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "common/store/house_words_table.hpp"
#include "common/store/schema.hpp"
#include "common/store/settings.hpp"
#include "common/text/shown_text.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost {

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
  for (Statement row = sqlite_.prepare(
           fmt::format("SELECT name, origin, {}, {}, {} FROM entrants ORDER BY bot",
                       column("version", 4), column("source", 6), column("code", 6)));
       row.step();) {
    entrants.push_back({std::string{row.bytes(0)}, std::string{row.bytes(1)},
                        std::string{row.bytes(2)}, std::string{row.bytes(3)},
                        std::string{row.bytes(4)}});
  }
  try {
    plan_ = plan_from(settings);
    plan_.entrants = std::move(entrants);
    plan_.labels = labels();
    schedule_ = schedule_of(plan_);
  } catch (const InputError& error) {
    throw InputError{path(), fmt::format("has damaged settings: {}", error.what())};
  }
}

/// In a query: the column, or an empty value if the file is older than it.
std::string_view Database::column(std::string_view name, int since_schema) const {
  return schema_ >= since_schema ? name : "''";
}

Labels Database::labels() const {
  Labels all;
  if (schema_ < 6) return all;
  for (Statement row = sqlite_.prepare("SELECT login, name, hidden FROM labels"); row.step();) {
    all.emplace(row.bytes(0), Label{std::string{row.bytes(1)}, row.integer(2) != 0});
  }
  return all;
}

std::string Database::log_of(const std::string& name) const {
  if (schema_ < 6) return "";
  Statement row = sqlite_.prepare("SELECT text FROM logs WHERE name = ?");
  return std::string{row.with(name).step() ? row.bytes(0) : ""};
}

void Database::freeze() {
  sqlite_.execute("BEGIN");
  // Entrants may have joined since.
  if (is_blank() || schedule_) return;
  if (sqlite_.value_of("SELECT count(*) FROM entrants") != std::to_string(plan_.entrants.size()))
    read_plan();
}

WordList Database::words() const {
  auto words =
      WordList::from_text(sqlite_.value_of("SELECT words FROM dictionary"), plan_.rules.alphabet);
  if (!words) throw InputError{path(), "has a damaged dictionary"};
  return std::move(*words);
}

void Database::read_match(const Statement& row, MatchRecord& match) const {
  const std::uint64_t number = row.integer(0);
  match.time = std::chrono::sys_seconds{std::chrono::seconds{row.integer(2)}};
  match.own_seed = row.integer(3);
  if (decode_match(number, row.bytes(1), plan_, schedule_, match)) return;
  throw InputError{path(), fmt::format("match {} is damaged", number)};
}

// Both tables are read in the order of the matches, side by side, so two queries serve any number.
void Database::read_matches(std::uint64_t first, std::uint64_t last,
                            const std::function<void(const MatchRecord&)>& visit) const {
  Statement row = sqlite_.prepare(fmt::format(
      "SELECT number, record, {}, {} FROM matches WHERE number BETWEEN ? AND ? ORDER BY number",
      column("time", 6), column("seed", 6)));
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
  if (plan_.format == Format::record ||
      (schema_ >= 6 && !sqlite_.value_of("SELECT 1 FROM house_words").empty())) {
    house_words.emplace(sqlite_, plan_.rules.alphabet);
  }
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
    if (!since_ || match.time >= since_) visit(match);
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
  Statement row = sqlite_.prepare(fmt::format(
      "SELECT kind, name, reason, {} FROM incidents ORDER BY number", column("source", 6)));
  while (row.step()) {
    const std::int64_t kind = row.integer(0);
    if (kind < 0 || kind > static_cast<int>(Incident::Kind::stray_line)) {
      throw InputError{path(), "an incident is damaged"};
    }
    visit(bounded_incident(static_cast<Incident::Kind>(kind), row.bytes(1), row.bytes(2),
                           row.bytes(3)));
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

ReservedDeals Database::reserved_deals() const {
  Statement row = sqlite_.prepare("SELECT count FROM reserved_deals");
  return {row.step() ? static_cast<std::uint64_t>(row.integer(0)) : 0};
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

}  // namespace ghost
