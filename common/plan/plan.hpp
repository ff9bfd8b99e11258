// Everything that decides a tournament's results, apart from how the bots play.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/plan/shard.hpp"
#include "engine/cipher/cipher.hpp"
#include "engine/rules/rules.hpp"

namespace ghost {

/// The limit on concurrent matches, which is as many as one bot can hold.
inline constexpr std::size_t max_concurrency = 250'000;

/// An index into the entrants.
enum class BotId : std::uint32_t {};

constexpr std::size_t index(BotId bot) {
  return static_cast<std::size_t>(bot);
}

/// What the host has said about showing the bots that log in under one name.
struct Label {
  std::string name;  // in place of that one
  bool is_hidden = false;

  bool operator==(const Label&) const = default;
};
using Labels = std::map<std::string, Label>;

struct Entrant {
  std::string name;         // with "@VERSION" at its end if it has a version
  std::string origin;       // how `run` started it; empty for a bot that connected by itself
  std::string version;      // only on a ladder, or in a bot's own record
  std::string source;       // the file that was handed in, or the command
  std::string code;         // the hash of its code as a tournament began, if that is known
  std::string stored_name;  // only if `name` is from a label
  bool is_hidden = false;

  static Entrant versioned(const std::string& login, const std::string& version,
                           const std::string& origin = "") {
    return {version.empty() ? login : login + '@' + version, origin, version};
  }

  const std::string& name_as_stored() const { return stored_name.empty() ? name : stored_name; }
  /// Without the version.
  std::string base_name() const { return without_version(name); }
  std::string login_name() const { return without_version(name_as_stored()); }
  std::string without_version(const std::string& text) const {
    return text.substr(0, version.empty() ? text.size() : text.size() - version.size() - 1);
  }

  bool operator==(const Entrant& other) const {
    return name_as_stored() == other.name_as_stored() && origin == other.origin &&
           version == other.version;
  }
};

/// Whether the names of hidden entrants are shown, as they are only to the host.
enum class Audience : std::uint8_t { everyone, host };

enum class Format : std::uint8_t {
  round_robin,  // seats every combination of bots
  gauntlet,     // seats those that include the first
  ladder,       // pairs bots as they come
  record,       // the matches of one bot, which is the first, as it heard of them
  paired,       // two gauntlets with the same deals: the first bot's, and then a baseline's
};

/// Stops a comparison of two bots once the first is shown to be `elo1` ahead, or only `elo0`.
struct SprtBounds {
  double elo0 = 0;
  double elo1 = 10;

  /// "LOW,HIGH". Throws InputError.
  static SprtBounds parse(std::string_view text);

  bool operator==(const SprtBounds&) const = default;
};

/// Whether a cipher job brings its own candidates, or uses the tournament's dictionary.
enum class CandidateSource : std::uint8_t { in_job, dictionary };

struct CipherPlan {
  int jobs_per_bot = 0;
  cipher::KeyKind key = cipher::KeyKind::pairs;
  CandidateSource candidates = CandidateSource::in_job;
  std::chrono::nanoseconds time = std::chrono::seconds{5};
  std::string file_hash;  // of the file that the jobs came from; empty if they are generated

  bool operator==(const CipherPlan&) const = default;
};

struct TournamentPlan {
  Rules rules;
  HouseWords house_words;
  std::string dictionary_hash;  // SHA-256 of the word list's text, in hexadecimal
  Format format = Format::round_robin;
  std::uint64_t matches_per_table = 100;
  std::uint64_t seed = 0;
  std::chrono::nanoseconds move_time = std::chrono::seconds{1};
  std::chrono::nanoseconds person_time{};  // zero if a person gets `move_time` too
  std::optional<SprtBounds> sprt;
  CipherPlan ciphers;
  std::vector<Entrant> entrants;
  bool distinct_openings = false;   // each table draws its openings without replacement
  std::uint64_t opening_count = 0;  // `Game::opening_count()` with `distinct_openings`, or else 0
  bool shared_deals = false;   // all tables get the same openings and seeds; if not, each its own
  std::optional<Shard> shard;  // if only this share is played here
  /// These two decide no result.
  std::string title;
  Labels labels;

  /// Gives the entrants the names that the labels ask for.
  void apply_labels(Audience audience);

  std::chrono::nanoseconds time_for_reply(bool is_person) const {
    return is_person && person_time.count() > 0 ? person_time : move_time;
  }

  /// Whether this cipher job is played here, and not by another shard.
  bool plays_job(int job) const { return !shard || shard->has(job); }
  /// Over all bots.
  std::uint64_t jobs_to_play() const {
    return entrants.size() * shard.value_or(Shard{}).share_of(ciphers.jobs_per_bot);
  }

  /// Whether entrants are added as they appear, so that no schedule says who sits where.
  bool has_open_field() const { return format == Format::ladder || format == Format::record; }
  /// In the paired format. The entrants after it are copies of those before it, but for the first.
  BotId baseline() const { return static_cast<BotId>(entrants.size() / 2); }
  /// How many matches are a whole deal.
  int deal_size() const { return format == Format::record ? 1 : rules.players; }

  bool operator==(const TournamentPlan&) const = default;
};

/// Separates the random streams that are derived from a tournament's seed.
enum class SeedUse : std::uint8_t {
  seating = 1,
  opening,
  seat,
  vocabulary,
  cipher,
  faults,
  opening_order
};

std::uint64_t derive_seed(std::uint64_t tournament_seed, SeedUse use, std::uint64_t label);

}  // namespace ghost
