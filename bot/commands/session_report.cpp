#include "bot/commands/session_report.hpp"

#include <array>

#include <boost/json/value.hpp>

#include "bot/session/standings_text.hpp"
#include "common/http/metrics.hpp"
#include "common/text/json_text.hpp"

namespace ghost::bot {
namespace {

struct CounterSpec {
  std::string_view key;
  std::uint64_t Counts::* count;
  std::string_view help;
};

constexpr std::array counters{
    CounterSpec{"tournaments", &Counts::tournaments, "Tournaments played to their end."},
    CounterSpec{"matches", &Counts::matches, "Matches finished."},
    CounterSpec{"wins", &Counts::wins, "Matches won outright."},
    CounterSpec{"rounds", &Counts::rounds, "Rounds played."},
    CounterSpec{"rounds_lost", &Counts::rounds_lost, "Rounds lost."},
    CounterSpec{"forfeits", &Counts::forfeits, "Rounds lost by a late, illegal or missing reply."},
    CounterSpec{"outages", &Counts::outages, "Times that the connection was lost during play."},
    CounterSpec{"missed_matches", &Counts::missed_matches,
                "Matches whose end the bot did not see."},
    CounterSpec{"replies", &Counts::replies, "Replies to moves and challenges."},
    CounterSpec{"cipher_jobs", &Counts::cipher_jobs, "Cipher jobs answered."},
    CounterSpec{"logins", &Counts::logins, "Times that a server let the bot in."}};

boost::json::object standing_json(const proto::Standing& standing) {
  const auto rounded = [](double elo) { return std::round(elo * 100) / 100; };
  return {{"name", standing.name},
          {"version", standing.version},
          {"rank", standing.rank},
          {"rating",
           {{"elo", rounded(standing.elo)},
            {"low", rounded(standing.low)},
            {"high", rounded(standing.high)}}},
          {"provisional", standing.provisional},
          {"matches", standing.matches},
          {"wins", standing.wins},
          {"rounds", standing.rounds},
          {"rounds_lost", standing.rounds_lost},
          {"forfeits", standing.forfeits}};
}

boost::json::object standings_json(const proto::Standings& standings) {
  boost::json::array leaders;
  for (const proto::Standing& leader : standings.leaders) leaders.push_back(standing_json(leader));
  boost::json::object object = standing_json(standings.own);
  object["field_size"] = standings.field_size;
  object["leaders"] = std::move(leaders);
  return object;
}

}  // namespace

std::string results_text(const Session& session) {
  const Counts& counts = session.counts();
  std::string text =
      fmt::format("Won {} of {} matches. Lost {} of {} rounds, {} by forfeit.", counts.wins,
                  counts.matches, counts.rounds_lost, counts.rounds, counts.forfeits);
  if (counts.missed_matches > 0) {
    text += fmt::format("\nThese totals leave out {} of its matches, whose end the bot missed.",
                        counts.missed_matches);
  } else if (counts.outages > 0 && !session.standings()) {
    text += "\nThe bot lost its connection, so these totals may leave out matches that it missed.";
  }
  if (const auto& standings = session.standings()) {
    text += fmt::format("\nThe bot is {}.", standings_text(*standings));
    // A lower count only means that a ladder's standings are some matches old.
    if (standings->own.matches > counts.matches) {
      text += fmt::format(" By the server's count it has won {} of {} matches.",
                          standings->own.wins, standings->own.matches);
    }
  }
  return text;
}

std::string results_json(const Session& session) {
  boost::json::object object;
  for (const CounterSpec& counter : counters) object[counter.key] = session.counts().*counter.count;
  if (const auto& standings = session.standings()) object["standings"] = standings_json(*standings);
  return json_text(object);
}

MetricsPage::MetricsPage(const net::Address& address)
    : server_{address.host, address.port, [this](std::string_view path) {
                return path == "/metrics" ? std::optional{render()} : std::nullopt;
              }} {}

void MetricsPage::update(const Session& session) {
  const std::scoped_lock lock{mutex_};
  sample_ = {session.counts(), session.is_logged_in(), session.live_matches(), session.lag()};
}

http::Resource MetricsPage::render() const {
  std::unique_lock lock{mutex_};
  const Sample sample = sample_;
  lock.unlock();

  http::Metrics metrics;
  metrics.gauge("ghost_bot_connected", "1 while logged in to a server.").sample(sample.connected);
  metrics.gauge("ghost_bot_live_matches", "Matches in play.").sample(sample.live_matches);
  metrics.gauge("ghost_bot_lag_seconds", "The worst recent round trip to the server.")
      .sample(std::chrono::duration<double>{sample.lag}.count());
  for (const CounterSpec& counter : counters) {
    metrics.counter(fmt::format("ghost_bot_{}_total", counter.key), counter.help)
        .sample(sample.counts.*counter.count);
  }
  return metrics.resource();
}

}  // namespace ghost::bot
