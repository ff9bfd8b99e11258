#include "server_sim/run/ladder_play.hpp"

#include "common/process/cores.hpp"
#include "common/process/stop_signal.hpp"
#include "server_sim/ladder/ladder.hpp"
#include "server_sim/run/bot_watchdog.hpp"
#include "server_sim/run/entry_reloader.hpp"
#include "server_sim/run/monitor.hpp"
#include "server_sim/run/result_printer.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

class LadderHost {
 public:
  LadderHost(TournamentSetup& setup, const LadderOptions& options)
      : setup_{&setup},
        options_{&options},
        monitor_{setup},
        results_{setup.file->open_for(setup.plan, setup.words)} {
    if (options.listening.address) monitor_.announce(options.listening.listen(*loop_, setup.log));
    processes_.emplace(options.house_bots,
                       LaunchSettings{.server = listen_on_loopback(*loop_, setup.log),
                                      .programs = options.programs,
                                      .referees_words = &setup.words,
                                      .seed = setup.plan.seed,
                                      .appends_to_logs = true},
                       setup.log);
    ladder_.emplace(ladder_settings(), setup.game, setup.words, results_, *loop_, setup.log);
    ladder_->watch([this](const MatchRecord& match) { monitor_.add(match); });
    watchdog_.emplace(
        *processes_, ladder_->lobby(), [this](const Incident& incident) { report(incident); },
        loop_->now(), BotWatchdog::Persistence::keep_trying);
    if (options.list_entries)
      reloader_.emplace(options.list_entries, *processes_, *watchdog_, *ladder_, setup.log);
  }
  LadderHost(const LadderHost&) = delete;
  LadderHost& operator=(const LadderHost&) = delete;
  /// The loop's workers use the ladder and its results.
  ~LadderHost() { end_loop(); }

  bool run(bool json) {
    monitor_.begin(results_.tally());
    loop_->ignore_pauses(2s);
    loop_->on_hangup([this](Time now) { read_files_again(now); });
    loop_->every(1s, [this](Time /*now*/) { results_.read_labels_again(*loop_); });
    loop_->every(1min, [this](Time /*now*/) { store_logs(); });
    loop_->every(100ms, [this](Time /*now*/) { monitor_.update([this] { return status(); }); });
    loop_->every(20ms, [this](Time now) { watch_house_bots(now); });
    loop_->run(ladder_->lobby());
    end_loop();
    // The loop has given up its signals, and a second one must not cut the saving short.
    process::stop_on_signals();

    store_logs();
    ladder_->close();
    processes_->wind_down(ladder_->finished() ? 2s : 100ms);
    monitor_.hide_progress();
    ResultPrinter{*setup_, json}.print(results_.tally(), ladder_->lobby().counts());
    if (ladder_->finished()) {
      monitor_.linger();
    } else {
      monitor_.note_stop();
    }
    return !watchdog_->has_lost_a_bot();
  }

 private:
  void end_loop() {
    if (reloader_) reloader_->stop();
    process::hold_hangups(true);
    loop_.reset();
  }

  void store_logs() {
    for (const BotLog& log : processes_->logs()) {
      const std::size_t hash = std::hash<std::string>{}(log.text);
      if (std::exchange(stored_logs_[log.name], hash) != hash) results_.add(log);
    }
  }

  LadderSettings ladder_settings() {
    LadderSettings settings = options_->settings;
    Authenticator& authenticator = settings.lobby.authenticator = processes_->authenticator();
    if (!options_->listening.tokens.empty()) {
      authenticator.invite_only(options_->listening.logins(setup_->log));
    } else if (options_->listening.address) {
      authenticator.admit_strangers();
    }
    settings.lobby.silence_limit = setup_->options.silence_limit;
    settings.lobby.ready_time =
        std::max<Duration>(proto::ready_time, options_->programs.start_time);
    settings.lobby.on_stray_line = [this](const Client& client, std::string_view line) {
      if (!ladder_->has_seated(client) || Ladder::is_visitor(client)) return;
      results_.add(Incident{Incident::Kind::stray_line, entrant_of(client.id).name_as_stored(),
                            std::string{line}});
    };
    settings.house_bots = options_->house_bots.size();
    settings.run = {.policy = {.grace = setup_->options.reconnect_grace, .waits_for_anyone = false},
                    .max_thinking = process::usable_cores()};
    return settings;
  }

  void watch_house_bots(Time now) {
    if (ladder_->is_open() && reloader_) reloader_->advance(*loop_, now);
    if (ladder_->is_open()) return watchdog_->check_play(ladder_->matches(), now);
    const BotWatchdog::Start start = watchdog_->check_start(now);
    if (start.ready.size() < start.places) return;
    const bool lacks_anchor = start.lacks_first && results_.tally().bots().empty();
    const auto seats = std::ranges::count_if(
        start.ready, [&](const Client* client) { return names_visitor(client->name); });
    // A table has at most one person.
    const auto players = std::ssize(start.ready) - seats + (seats > 0 ? 1 : 0);
    const bool lacks_table = !options_->listening.address && players < setup_->plan.rules.players;
    if (!lacks_anchor && !lacks_table) return open(start.ready, now);
    setup_->log.error("the ladder cannot open, as {}", lacks_anchor
                                                           ? "its anchor, the first bot, is absent"
                                                           : "too few bots are there for a table");
    ladder_->lobby().on_stop_request(now);
  }

  void open(const std::vector<Client*>& clients, Time now) {
    std::vector<Ladder::HouseBot> house_bots;
    house_bots.reserve(clients.size());
    for (Client* client : clients) house_bots.push_back(enter(*client));
    ladder_->open(house_bots, now);
    ladder_->await_house_bots([this](Client& client) {
      return watchdog_->awaits(client) ? std::optional{enter(client)} : std::nullopt;
    });
    if (options_->settings.visitors > 0) offer_seats();
    if (!clients.empty() && !Ladder::is_visitor(*clients.front()) &&
        clients.front()->id != BotId{0}) {
      setup_->log.warning("the anchor is still {}, with which this ladder began",
                          results_.tally().plan().entrants.front().name);
    }
  }

  Ladder::HouseBot enter(Client& client) {
    watchdog_->enter(client);
    client.is_kept = true;
    house_clients_[client.name] = &client;
    const BotSpec& spec = processes_->spec(watchdog_->number_of(client));
    return {&client, spec.origin(), client.version.empty() ? spec.version : "", spec.source()};
  }

  const Entrant& entrant_of(BotId bot) const {
    return results_.tally().plan().entrants[index(bot)];
  }

  void offer_seats() {
    const std::vector<std::string> opponents = ladder_->unrated_matches().opponents();
    if (std::ssize(opponents) + 1 >= setup_->plan.rules.players) {
      return monitor_.offer_seats(*processes_, opponents);
    }
    setup_->log.error(
        "visitors cannot play, as their table needs {} house bots that take any number of matches "
        "at once, and {} can",
        setup_->plan.rules.players - 1, opponents.size());
  }

  bool names_visitor(std::string_view name) const {
    return std::ranges::any_of(options_->house_bots, [&](const BotSpec& bot) {
      return bot.is_browser() && bot.name == name;
    });
  }

  /// An entrant's name may end in a version, which the watchdog does not know.
  void report(Incident incident) {
    if (names_visitor(incident.name)) return;
    if (incident.kind != Incident::Kind::absent) {
      incident.name = entrant_of(house_clients_.at(incident.name)->id).name_as_stored();
    }
    results_.add(incident);
  }

  void read_files_again(Time now) try {
    const std::string& path = options_->listening.tokens;
    if (reloader_) reloader_->request();
    if (path.empty() && !reloader_)
      setup_->log.warning("got SIGHUP, but has no --tokens or --bots to read again");
    if (path.empty()) return;
    const std::vector<Login> logins = options_->listening.logins(setup_->log);
    ladder_->lobby().invite_only(logins, now);
    setup_->log.info("read {} again: it invites {} bots", path, logins.size());
  } catch (const InputError& error) {
    setup_->log.error("{}; the earlier tokens still hold", error.what());
  }

  LiveStatus status() {
    LiveStatus status{.first_match = results_.first_match(),
                      .links = ladder_->lobby().counts(),
                      .rated = ladder_->rated()};
    for (const Client* client : ladder_->lobby().connected()) {
      if (Ladder::is_visitor(*client) || !ladder_->has_seated(*client) ||
          entrant_of(client->id).is_hidden)
        continue;
      status.bots.push_back({entrant_of(client->id).name, true});
      status.seated.push_back(client->id);
    }
    add_running_matches(status, ladder_->matches());
    return status;
  }

  const TournamentSetup* setup_;
  const LadderOptions* options_;
  Monitor monitor_;
  std::optional<net::EventLoop> loop_{std::in_place};
  LadderResults results_;
  std::optional<BotProcesses> processes_;
  std::optional<Ladder> ladder_;
  std::optional<BotWatchdog> watchdog_;
  std::optional<EntryReloader> reloader_;
  std::map<std::string, const Client*> house_clients_;  // by the names that they log in with
  std::map<std::string, std::size_t> stored_logs_;      // the hash of each
};

}  // namespace

bool host_ladder(TournamentSetup& setup, const LadderOptions& options, bool json) {
  return LadderHost{setup, options}.run(json);
}

}  // namespace ghost::sim
