// The tables of a results file, as each schema added them.
#pragma once

#include <cstdint>
#include <string>

#include <fmt/format.h>

namespace ghost {

inline constexpr int application_id = 0x47485354;  // "GHST"
inline constexpr int newest_schema = 6;
inline constexpr const char* schema_1 = R"(
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE entrants (bot INTEGER PRIMARY KEY, name TEXT NOT NULL, origin TEXT NOT NULL);
CREATE TABLE dictionary (words TEXT NOT NULL);
CREATE TABLE matches (number INTEGER PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE cipher_jobs (
  bot INTEGER NOT NULL, job INTEGER NOT NULL, ciphertext TEXT NOT NULL, verdict INTEGER NOT NULL,
  readings TEXT NOT NULL, outcome INTEGER NOT NULL, microseconds INTEGER NOT NULL,
  PRIMARY KEY (bot, job));
)";
inline constexpr const char* schema_1_to_2 = R"(
ALTER TABLE matches ADD COLUMN schema INTEGER NOT NULL DEFAULT 1;
CREATE TABLE rejected_replies (
  match_number INTEGER NOT NULL, round INTEGER NOT NULL, text TEXT NOT NULL,
  PRIMARY KEY (match_number, round)) WITHOUT ROWID;
CREATE TABLE incidents (
  number INTEGER PRIMARY KEY, kind INTEGER NOT NULL, name TEXT NOT NULL, reason TEXT NOT NULL);
)";
inline constexpr const char* schema_3_to_4 = R"(
ALTER TABLE entrants ADD COLUMN version TEXT NOT NULL DEFAULT '';
CREATE TABLE ratings (
  bot INTEGER NOT NULL, matches INTEGER NOT NULL, time INTEGER NOT NULL, elo INTEGER NOT NULL,
  low INTEGER NOT NULL, high INTEGER NOT NULL, PRIMARY KEY (bot, matches)) WITHOUT ROWID;
CREATE TABLE checkpoint (only_row INTEGER PRIMARY KEY, totals BLOB NOT NULL);
)";
inline constexpr const char* schema_5_to_6 = R"(
ALTER TABLE matches ADD COLUMN time INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN seed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN source TEXT NOT NULL DEFAULT '';
ALTER TABLE entrants ADD COLUMN code TEXT NOT NULL DEFAULT '';
ALTER TABLE incidents ADD COLUMN source TEXT NOT NULL DEFAULT '';
CREATE TABLE logs (name TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE labels (login TEXT PRIMARY KEY, name TEXT NOT NULL, hidden INTEGER NOT NULL);
CREATE TABLE reserved_deals (only_row INTEGER PRIMARY KEY, count INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS house_words (
  first_match INTEGER PRIMARY KEY, allowed TEXT NOT NULL, banned TEXT NOT NULL);
)";

/// New files go through this too, so they cannot differ from migrated ones. Schemas 3 and 5 add
/// no tables, but records and settings that earlier programs would misread.
inline std::string migration_from(std::int64_t schema) {
  return fmt::format("{} {} {} PRAGMA user_version = {};", schema < 2 ? schema_1_to_2 : "",
                     schema < 4 ? schema_3_to_4 : "", schema_5_to_6, newest_schema);
}

}  // namespace ghost
