#include "server_sim/run/monitor.hpp"

#include <filesystem>

#include "common/cli/log_rate_limiter.hpp"
#include "common/net/crypto.hpp"

namespace ghost::sim {
namespace {

/// Kept for the user, so that a browser has to be told only once to accept it.
net::Credentials credentials_for_pages() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets them
  const std::array places{std::getenv("XDG_STATE_HOME"), std::getenv("HOME")};
  std::filesystem::path folder =
      places[1] != nullptr ? std::string{places[1]} + "/.local/state" : ".";
  if (places[0] != nullptr && *places[0] == '/') folder = places[0];
  std::error_code shows_on_writing;
  std::filesystem::create_directories(folder / "ghost", shows_on_writing);
  return net::own_credentials(folder / "ghost" / "page");
}

http::Access page_access(const TournamentOptions& options, const net::Address& address,
                         const cli::Log& log) {
  http::Access access{.names = options.http_names, .secure_path = "/play"};
  access.warn = [limiter = std::make_shared<cli::LogRateLimiter>(log, "refused pages")](
                    std::string_view why) { limiter->at(net::Clock::now()).warning("{}", why); };
  if (address.host.find_first_not_of("0123456789.:") != std::string::npos)
    access.names.push_back(address.host);
  if (!options.seats_tls || options.seats_tls->is_off) return access;
  if (options.seats_tls->has_credentials()) {
    access.tls = net::server_tls(options.seats_tls->given);
  } else if (!address.is_loopback()) {
    const net::Credentials own = credentials_for_pages();
    access.tls = net::server_tls(own);
    log.info(
        "a browser asks once whether to trust the page's certificate, whose SHA-256 fingerprint is "
        "{}",
        net::fingerprint_of(own.certificate));
  }
  return access;
}

/// As a newcomer finds it.
std::string_view level_of(std::string_view strategy) {
  if (strategy == "casual-novice") return "easy";
  if (strategy == "casual" || strategy == "random") return "medium";
  if (strategy == "champion") return "hardest";
  return strategy.empty() ? "" : "hard";
}

}  // namespace

Monitor::Monitor(const TournamentSetup& setup) : setup_{&setup} {
  const cli::Log& log = setup.log;
  if (const auto& http = setup.options.http) {
    page_.emplace(http->host, http->port, page_access(setup.options, *http, log))
        .announce(setup.plan, setup.options.database);
    log.info("watch it at {}", page_->url());
  }
  if (log.format() == cli::LogFormat::text && log.level() <= cli::Level::info) progress_.emplace();
}

void Monitor::offer_seats(BotProcesses& processes, const std::vector<std::string>& opponents) {
  SeatOffer offer;
  std::vector<process::Descriptor> sockets;
  for (std::size_t bot = 0; bot < processes.size(); ++bot) {
    const BotSpec& spec = processes.spec(bot);
    if (std::ranges::count(opponents, spec.name) > 0)
      offer.opponents.push_back({spec.name, level_of(spec.strategy)});
    if (!spec.is_browser()) continue;
    offer.seats.push_back({spec.name, spec.is_for_visitors ? "" : net::random_secret()});
    sockets.push_back(processes.take_page_socket(bot));
  }
  if (sockets.empty()) return;
  page_->serve_seats(offer, std::move(sockets));

  // Nobody can play without the link, so no log level hides it.
  const cli::Log log{"ghost-sim", cli::Level::info, setup_->log.format()};
  const std::string link = page_->url_for_others() + "play";
  if (offer.has_visitors()) return log.info("visitors play at {}", link);
  for (const auto& [name, secret] : offer.seats) log.info("{} plays at {}#{}", name, link, secret);
}

void Monitor::begin(const Tally& tally) {
  tally_ = &tally;
  stored_before_ = tally.matches();
  if (page_) page_->begin(tally.shared_plan(), setup_->game, setup_->options.database);
  if (tally.plan().has_open_field()) {
    if (stored_before_ == 0) return;
    return setup_->log.info("going on from {} matches among {} bots", with_commas(stored_before_),
                            with_commas(tally.bots().size()));
  }
  const std::uint64_t planned = tally.planned_matches();
  setup_->log.info(
      "{} {}{} {} among {} bots{}", stored_before_ == 0 ? "playing" : "resuming",
      tally.plan().sprt ? "up to " : "", with_commas(planned), planned == 1 ? "match" : "matches",
      tally.bots().size(),
      stored_before_ == 0 ? "" : fmt::format(", with {} stored", with_commas(stored_before_)));
}

void Monitor::update(const std::function<LiveStatus()>& status) {
  if (page_) page_->show(status(), tally_);
  if (!progress_ || tally_ == nullptr) return;
  if (tally_->plan().has_open_field()) {
    if (progress_->due()) progress_->show(with_commas(tally_->matches()) + " matches");
    return;
  }
  progress_->show(tally_->matches() - stored_before_, tally_->planned_matches() - stored_before_,
                  "matches");
}

void Monitor::linger() {
  std::fflush(stdout);
  if (page_) page_->finish(*tally_, setup_->options.linger);
}

void Monitor::note_stop() {
  std::fflush(stdout);
  if (page_) page_->stop(tally_);
}

void add_running_matches(LiveStatus& status, const MatchRunner& matches) {
  status.running_count = matches.size();
  matches.inspect(LiveStatus::max_running, [&](const Fixture& fixture, const Referee& referee) {
    MatchSnapshot& match = status.running.emplace_back(
        MatchSnapshot{fixture, referee.scoreboard(), referee.round(), referee.asked()});
    if (!referee.verdicts().empty()) match.last_verdict = referee.verdicts().back();
    for (const Seat seat : referee.scoreboard().seats_in()) {
      if (!matches.least_busy(fixture.seating[index(seat)]).ready) match.away.insert(seat);
    }
  });
}

}  // namespace ghost::sim
