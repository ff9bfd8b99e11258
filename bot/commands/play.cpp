// ghost-bot play: joins a server's tournaments.
#include <csignal>

#include <fmt/format.h>
#include <unistd.h>

#include "bot/commands/commands.hpp"
#include "bot/commands/line_bot_launcher.hpp"
#include "bot/commands/server_options.hpp"
#include "bot/commands/session_report.hpp"
#include "bot/person/page_view.hpp"
#include "bot/person/terminal_view.hpp"
#include "bot/session/memory_file.hpp"
#include "bot/session/session.hpp"
#include "common/cli/game_options.hpp"
#include "common/cli/strategies.hpp"
#include "common/net/crypto.hpp"
#include "common/net/event_loop.hpp"
#include "engine/strategy/catalog.hpp"

namespace ghost::bot {
namespace {

using namespace std::chrono_literals;

/// A server sends only the letters. A language's code also says how its lists are read.
Alphabet alphabet_for_own_words(const Alphabet& chosen, const Alphabet& servers) {
  if (chosen == servers) return chosen;
  for (const std::string_view code : Alphabet::codes()) {
    if (Alphabet language{code}; language == servers && !language.is_a_to_z()) return language;
  }
  return servers;
}

class Play final : public cli::Command {
 public:
  cli::About about() const override {
    return {"play",
            "--server HOST:PORT --name NAME [options]",
            "play in a server's tournaments",
            "Connects to a server and plays its matches and cipher jobs, from one tournament to "
            "the next, reconnecting whenever the link fails. A first SIGINT or SIGTERM lets it "
            "finish the matches in hand; a second stops it. With --strategy human you play "
            "yourself, without hints: type ? for help, or quit.",
            {"ghost-bot play --server 127.0.0.1:4678 --name casper --once",
             "ghost-bot play --name casper --record casper.db",
             "ghost-bot play --name me --strategy human",
             "ghost-bot play --name me --line-bot 'python3 my_bot.py'",
             "GHOST_INVITATION=ghost://... ghost-bot play"},
            /*runs_long=*/true};
  }

  void declare(cli::Options& options) override {
    server_.declare(options);
    options.text("bot-version", "V", settings_.version,
                 "the bot's version; a ladder gives each version its own rating (default: for a "
                 "line bot, a hash of its code)");
    options.flag("once", settings_.once, "exit after one tournament");
    options.duration("give-up-after", settings_.give_up_after,
                     "exit with status 1 when no server has answered for this long; 0 never does "
                     "(default: 5m with --once, else 0)");
    options.duration("silence-limit", settings_.silence_limit,
                     "reconnect when the server has been silent this long", 100ms);

    options.group("Play");
    options.add({"strategy", "NAME", "one of " + cli::list_strategies(), strategy_,
                 [this](auto text) { strategy_ = cli::parse_strategy(text); }});
    words_.declare(options, "the bot's own words, for a server whose dictionary is private");
    cli::declare_alphabet(options, alphabet_,
                          "the alphabet of --words (default: the server's letters)");
    KnownShare& known = settings_.word_sources.known;
    options.number("knows", known.share, 0, 1, "keep only this random share of the words");
    options.number("knows-seed", known.seed, 0, UINT64_MAX, "which share that is");
    options.text("memory", "FILE", memory_path_, "keep what the strategy learns in this file");
    options.text("recall", "FILE", recall_path_, "start with this memory, and do not change it");
    options.text("record", "FILE", record_path_,
                 "add the bot's matches to this file, which 'ghost-sim report' reads");
    options.number(
        "max-matches", settings_.max_matches, 1, 250'000,
        "ask for at most this many matches at once (default: any number; a person plays one)");
    options.duration("delay", settings_.delay, "hold every reply this long, deadline or not");

    line_bot_.declare(options);

    options.group("For ghost-sim");
    options.flag("managed", is_managed_,
                 "pass a line bot's output on as it is, and exit with its status when it ends; for "
                 "a person, give hints, and let quit end the run");
    options.add({"browser", "COACHING",
                 "play through a person's page, whose socket is standard input, with hints, "
                 "reviews or off",
                 "", [this](auto text) { browser_ = cli::parse_coaching(text); }});

    options.group("Machine");
    options.flag("busy-poll", busy_poll_, "never sleep: quicker replies for a whole core");
    options.text("cache", "FOLDER", cache_, "for fetched dictionaries (default: ~/.cache/ghost)");
    options.add({"http", "HOST:PORT", "serve /metrics; a port alone means loopback", "",
                 [this](auto text) { http_ = net::Address::parse(text); }});
  }

  cli::ExitStatus run(const cli::Context& context) override {
    complete_settings(context);
    // The champion would prepare for matches that it is not going to play.
    const auto strategy =
        make_strategy(is_person() || line_bot_.is_wanted() ? "minimax" : strategy_);
    if (!recall_path_.empty()) {
      cli::require_memory(*strategy, "--recall");
      cli::recall_memory(*strategy, recall_path_);
    }
    std::optional<MemoryFile> memory;
    if (!memory_path_.empty()) memory.emplace(memory_path_, *strategy, context.log);
    std::optional<RecordFile> record;
    if (!record_path_.empty()) {
      settings_.record = &record.emplace(record_path_, settings_.name, context.log);
      settings_.word_sources.keeps_words = true;
    }
    std::optional<MetricsPage> metrics;
    if (http_) context.log.info("the metrics are at {}", metrics.emplace(*http_).url());

    // The loop's worker threads use the session, so the loop must be destroyed first.
    std::optional<Session> session;
    {
      net::EventLoop loop;
      loop.set_server(server_.address(), server_.tls());
      loop.ignore_pauses();
      settings_.external_player = external_player(loop, context.log);
      session.emplace(settings_, *strategy, loop, context.log);
      if (memory) loop.every(1min, [&](Time /*now*/) { memory->save_in_background(loop); });
      if (metrics) loop.every(500ms, [&](Time /*now*/) { metrics->update(*session); });
      loop.run(*session, busy_poll_ ? net::Waiting::poll : net::Waiting::adaptive);
    }
    // The loop no longer handles signals, so one would kill the process before the memory is saved.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
    if (memory) memory->save();
    line_bot_.finish();
    if (is_managed_ && !session->failure()) return cli::ExitStatus::done;
    if (const auto status = session->player_status(); status && is_managed_) {
      return static_cast<cli::ExitStatus>(*status);
    }
    if (!session->failure() || session->gave_up()) {
      fmt::print("{}\n", (context.json ? results_json : results_text)(*session));
    }
    session->close_record();
    if (const auto& failure = session->failure()) throw std::runtime_error{*failure};
    return cli::ExitStatus::done;
  }

 private:
  bool is_person() const { return strategy_ == cli::human_strategy || browser_; }

  Restarts restarts() const {
    if (is_managed_) return Restarts::by_caller;
    return settings_.once ? Restarts::few : Restarts::endless;
  }

  ExternalPlayer::Factory external_player(net::EventLoop& loop, const cli::Log& log) {
    if (line_bot_.is_wanted())
      return LineBot::factory(line_bot_.program(loop, settings_.name, restarts(), log));
    if (browser_) {
      net::Link& page = loop.attach_program(process::Descriptor{dup(STDIN_FILENO)});
      return PersonSeat::factory(std::make_shared<PageView>(page), *browser_);
    }
    if (!is_person()) return {};
    // `quit` leaves as a first signal does. `ghost-sim run` then stops, so no substitute is needed.
    const TerminalView::Quitting quitting{[] { kill(getpid(), SIGTERM); }, !is_managed_};
    return PersonSeat::factory(std::make_shared<TerminalView>(terminal(), quitting),
                               is_managed_ ? cli::Coaching::hints : cli::Coaching::reviews);
  }

  void complete_settings(const cli::Context& context) {
    line_bot_.check(context.options);
    if (browser_ && (!is_managed_ || line_bot_.is_wanted()))
      throw InputError{"--browser", "is for ghost-sim; to play, use 'ghost-sim run --bot browser'"};
    if (is_managed_ && !line_bot_.is_wanted() && !is_person())
      throw InputError{"--managed needs --line-bot"};
    if (!recall_path_.empty() && !memory_path_.empty()) {
      throw InputError{"give only one of --memory and --recall"};
    }
    server_.settle(context.options);
    settings_.token = server_.token();
    settings_.name = server_.name();
    settings_.may_number_name = settings_.name.empty();
    if (settings_.name.empty()) settings_.name = line_bot_.is_wanted() ? "line-bot" : strategy_;
    if (!context.options.given("bot-version") && !is_managed_ && line_bot_.is_wanted()) {
      settings_.find_version = [this] { return line_bot_.version(); };
      settings_.version = line_bot_.version();
    }
    if (!settings_.version.empty() && !proto::is_valid_name(settings_.version)) {
      throw InputError{"--bot-version",
                       fmt::format("{} is not {}", quote(settings_.version), proto::name_rule)};
    }
    if (settings_.once && !context.options.given("give-up-after")) settings_.give_up_after = 5min;
    settings_.resume_key = net::random_secret();
    settings_.seed = net::random_seed();

    WordSources& word_sources = settings_.word_sources;
    word_sources.cache =
        DictionaryCache{context.options.given("cache") ? std::filesystem::path{cache_}
                                                       : DictionaryCache::default_folder()};
    // A list that the user named is checked now. The default is read only if a server needs it.
    std::optional<TextFile> text;  // kept for another alphabet, as a pipe can be read only once
    std::optional<WordList> named;
    if (context.options.given("words")) {
      named = words_.read(text.emplace(words_.open()), context.log, alphabet_).words;
    }
    word_sources.own_words = [this, text = std::move(text), named = std::move(named),
                              &log = context.log](const Alphabet& servers) {
      if (named && servers == alphabet_) return *named;
      const Alphabet alphabet = alphabet_for_own_words(alphabet_, servers);
      return words_.read(text ? *text : words_.open(), log, alphabet).words;
    };
  }

  ServerOptions server_;
  std::string strategy_{default_strategy};
  cli::WordOptions words_;
  Alphabet alphabet_;
  std::string memory_path_;
  std::string recall_path_;
  std::string record_path_;
  std::string cache_;
  std::optional<net::Address> http_;
  bool busy_poll_ = false;
  bool is_managed_ = false;
  std::optional<cli::Coaching> browser_;
  LineBotLauncher line_bot_;
  SessionSettings settings_;
};

}  // namespace

std::unique_ptr<cli::Command> play_command() {
  return std::make_unique<Play>();
}

}  // namespace ghost::bot
