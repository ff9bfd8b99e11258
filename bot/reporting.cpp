#include "bot/reporting.hpp"

#include <array>

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "cli/metrics.hpp"

namespace ghost::bot {
namespace {

struct Counter {
  std::string_view key;
  std::uint64_t Counts::* count;
  std::string_view help;
};

constexpr std::array counters{
    Counter{"tournaments", &Counts::tournaments, "Tournaments played to their end."},
    Counter{"matches", &Counts::matches, "Matches finished."},
    Counter{"wins", &Counts::wins, "Matches won outright."},
    Counter{"rounds", &Counts::rounds, "Rounds played."},
    Counter{"rounds_lost", &Counts::rounds_lost, "Rounds lost."},
    Counter{"forfeits", &Counts::forfeits, "Rounds lost by a late, illegal or missing reply."},
    Counter{"replies", &Counts::replies, "Replies to moves and challenges."},
    Counter{"cipher_jobs", &Counts::cipher_jobs, "Cipher jobs answered."},
    Counter{"logins", &Counts::logins, "Times that a server let the bot in."}};

}  // namespace

std::string counts_text(const Counts& counts) {
  return fmt::format("Won {} of {} matches. Lost {} of {} rounds, {} by forfeit.", counts.wins,
                     counts.matches, counts.rounds_lost, counts.rounds, counts.forfeits);
}

std::string counts_json(const Counts& counts) {
  boost::json::object object;
  for (const Counter& counter : counters) object[counter.key] = counts.*counter.count;
  return boost::json::serialize(object);
}

MetricsPage::MetricsPage(const proto::Address& address)
    : server_{address.host, address.port, [this](std::string_view path) {
                return path == "/metrics" ? std::optional{render()} : std::nullopt;
              }} {}

void MetricsPage::update(const Session& session) {
  const std::scoped_lock lock{mutex_};
  reading_ = {session.counts(), session.is_logged_in(), session.live_matches(), session.lag()};
}

cli::Resource MetricsPage::render() const {
  std::unique_lock lock{mutex_};
  const Reading reading = reading_;
  lock.unlock();

  cli::Metrics metrics;
  metrics.gauge("ghost_bot_connected", "1 while logged in to a server.").sample(reading.connected);
  metrics.gauge("ghost_bot_live_matches", "Matches in play.").sample(reading.live_matches);
  metrics.gauge("ghost_bot_lag_seconds", "The worst recent round trip to the server.")
      .sample(std::chrono::duration<double>{reading.lag}.count());
  for (const Counter& counter : counters) {
    metrics.counter(fmt::format("ghost_bot_{}_total", counter.key), counter.help)
        .sample(reading.counts.*counter.count);
  }
  return metrics.resource();
}

}  // namespace ghost::bot
