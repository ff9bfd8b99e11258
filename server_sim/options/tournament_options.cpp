#include "server_sim/options/tournament_options.hpp"

#include "common/plan/schedule.hpp"
#include "common/text/shown_text.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t matches_for_sprt = 100'000;

void declare_ciphers(cli::Options& options, CipherPlan& ciphers, std::string& file) {
  options.group("Cipher jobs");
  options.number("cipher-jobs", ciphers.jobs_per_bot, 0, 100'000,
                 "jobs for each bot; with --cipher-file, at most this many");
  declare_cipher_kind(options, ciphers);
  options.text("cipher-file", "FILE", file,
               "submit these jobs: datasets as for 'ghost-bot decipher', or one ciphertext a line");
  options.duration("cipher-time", ciphers.time, "the time for each job", 1ms);
}

void declare_faults(cli::Options& options, Faults& faults) {
  options.group("A bad network, on purpose");
  options.duration("lag", faults.lag, "add this to every round trip");
  options.duration("jitter", faults.jitter, "and at random up to this much more");
  options.flag("split-frames", faults.split_frames, "send frames in pieces");
  options.duration("drop-every", faults.drop_every, "cut each link after about this long", 1ms);
}

}  // namespace

void TournamentOptions::declare(cli::Options& options, std::string database_help) {
  options.group("Tournament");
  options.number("matches", plan.matches_per_table, 0, max_matches, "matches at each table");
  options.choice("format", plan.format,
                 {{"round-robin", Format::round_robin}, {"gauntlet", Format::gauntlet}},
                 "seat every combination of bots, or only those with the first bot");
  options.flag("distinct-openings", plan.distinct_openings,
               "at each table, repeat no opening until they run out");
  options.number("concurrency", concurrency, 1, max_concurrency,
                 "matches at once (default: 16, or more to seat every bot)");
  options.flag("sprt", sprt,
               fmt::format("of two bots, or with a baseline, stop once the first is shown to be "
                           "ahead or not; --matches "
                           "then defaults to {}",
                           matches_for_sprt));
  options.add({"sprt-elo", "LOW,HIGH",
               "the two leads, in logistic Elo, that --sprt decides between",
               fmt::format("{},{}", sprt_bounds.elo0, sprt_bounds.elo1),
               [this](auto text) { sprt_bounds = SprtBounds::parse(text); }});

  options.flag("resume", resume,
               "finish the tournament that is in --db; a larger --matches extends it");
  options.number("show", matches_to_show, 0, 1000, "print this many matches move by move");
  declare_for_any_field(options, std::move(database_help));
  declare_ciphers(options, plan.ciphers, cipher_file);

  declare_faults(options, faults);
}

void TournamentOptions::declare_for_any_field(cli::Options& options, std::string database_help) {
  options
      .number("seed", plan.seed, 0, UINT64_MAX, "fixes all random choices (default: a random one)")
      .default_text.clear();
  options.duration("move-time", plan.move_time, "the time for each reply", 1us);
  options.duration("person-time", plan.person_time,
                   "the time for each reply of a person (default: --move-time; in a browser, 2m)",
                   1ms);

  options.group("Results");
  options.text("db", "FILE", database, std::move(database_help));
  options.add({"http", "HOST:PORT", "serve a live page and /metrics; a port alone means loopback",
               "", [this](auto text) { http = net::Address::parse(text); }});
  options.texts("http-name", "NAME", http_names,
                "a name at which people open the page, as through a proxy");
  options.add({"title", "TEXT", "what its pages call it", "",
               [this](auto text) { plan.title = shown_text(trim(text), 200); }});
  options.duration("linger", linger, "keep the page up for this long after the end");

  game.declare(options);
  options.group("Links");
  options.duration("reconnect-grace", reconnect_grace,
                   "how long the matches of a bot that lost its link wait for it");
  options.duration("silence-limit", silence_limit,
                   "drop a bot that answers nothing for this long (default: 12s and --move-time)",
                   100ms);
}

void TournamentOptions::settle(const cli::Options& options) {
  if (resume && database.empty()) throw InputError{"--resume needs --db FILE"};
  if (linger > 0s && !http) throw InputError{"--linger needs --http HOST:PORT"};
  if (plan.distinct_openings && game.rules.opening == 0) {
    throw InputError{"--distinct-openings needs --opening, as in --opening 3"};
  }
  if (sprt || options.given("sprt-elo")) {
    plan.sprt = sprt_bounds;
    if (!options.given("matches")) plan.matches_per_table = matches_for_sprt;
  }
  // A bot with one thread cannot answer a ping while it thinks.
  if (silence_limit == 0s) silence_limit = proto::default_silence_limit + plan.move_time;
  plan.rules = game.rules;
  plan.house_words = game.house_words.read(game.rules.alphabet);
}

}  // namespace ghost::sim
