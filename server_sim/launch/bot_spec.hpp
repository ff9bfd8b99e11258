// A bot as the user describes it: one of ours, or a command.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/cli/person.hpp"
#include "common/plan/plan.hpp"
#include "common/process/sandbox.hpp"
#include "engine/player/solved_game.hpp"

namespace ghost::sim {

inline constexpr std::string_view spec_form =
    "STRATEGY[,name=N][,words=F][,knows=0.5][,memory=F][,delay=2ms]";
inline constexpr std::string_view browser_spec_form = "browser[,name=N][,coach=hints|reviews|off]";

struct BotSpec {
  std::string strategy;  // empty for a command
  process::ShellCommand command;
  process::Confinement confinement;
  bool is_line_bot = false;
  std::string name;
  /// Whether a protobuf bot may log in under a name of its own in place of `name`.
  bool may_rename = false;
  /// Why it cannot be started, if that is known beforehand.
  std::string problem;
  std::string entry;  // the name of its file or subfolder, if it is from --bots
  std::string entry_path;
  std::shared_ptr<const void> files;  // keeps an entry's copy on the disk
  std::string version;                // of an entry's or a line bot's code
  /// The place of the bot whose matches it shares, if it is no entrant itself.
  std::optional<std::size_t> copy_of;
  /// With a private dictionary, one of ours without `words` gets the referee's.
  bool has_referees_words = false;
  std::string words;
  std::string words_hash;  // if it was given a list of its own
  std::string memory;      // a file that it starts with, and does not change
  std::string memory_hash;
  bool keeps_names = false;
  Alphabet alphabet;  // in which its words are read
  double knows = 1;
  std::string knows_as;  // the bot whose share of the words it gets, if not its own
  std::chrono::nanoseconds delay{};
  cli::Coaching coaching = cli::Coaching::hints;  // in a browser
  bool is_for_visitors = false;                   // a ladder's browser seat

  /// Throws InputError.
  static BotSpec parse(std::string_view text);

  bool is_person() const { return is_at_terminal() || is_browser(); }
  bool is_at_terminal() const { return strategy == cli::human_strategy; }
  bool is_browser() const { return strategy == cli::browser_strategy; }
  /// Whether `ghost-bot` runs, for a strategy of ours or for a line bot.
  bool uses_our_program() const { return !strategy.empty() || is_line_bot; }
  /// The same for all ways of writing one spec, so that a resumed run can compare it.
  std::string origin() const;
  /// As the results store it.
  Entrant entrant() const { return {name, origin(), "", source(), version}; }
  /// What the host calls it: an entry's file, or else its command or strategy.
  std::string source() const { return entry.empty() ? strategy + command.text : entry; }
  /// The random share of the words that this bot knows. It differs for each name.
  KnownShare known_share(std::uint64_t tournament_seed) const;
};

/// Throws InputError.
std::string checked_name(std::string_view name);

/// Names each unnamed bot after its strategy or its program, with -2 and so on for repeats. An
/// entry whose name is taken is named after its file. For other such bots it throws InputError.
void name_bots(std::vector<BotSpec>& bots);

/// The last of the named `bots` is a baseline for the first. Appends its own copy of each other.
void add_opponents_for_baseline(std::vector<BotSpec>& bots);

/// Appends enough copies for each named bot that is not ours to have this many processes.
void add_processes(std::vector<BotSpec>& bots, std::size_t processes);

/// If `stored` has just these bots, gives them its order and the names that they logged in with.
void adopt_stored_field(std::vector<BotSpec>& bots, const std::vector<Entrant>& stored);

std::vector<Entrant> entrants_of(const std::vector<BotSpec>& bots);

}  // namespace ghost::sim
