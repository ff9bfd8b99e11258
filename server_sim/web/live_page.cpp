#include "server_sim/web/live_page.hpp"

#include <atomic>
#include <cassert>
#include <filesystem>
#include <mutex>
#include <thread>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "common/http/server.hpp"
#include "common/net/crypto.hpp"
#include "common/process/stop_signal.hpp"
#include "common/text/json_text.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/commentary.hpp"
#include "server_sim/web/archive.hpp"
#include "server_sim/web/bot_views.hpp"
#include "server_sim/web/connector.hpp"
#include "server_sim/web/html.hpp"
#include "server_sim/web/play_page.hpp"
#include "server_sim/web/standing_views.hpp"
#include "server_sim/web/viewers.hpp"
#include "server_sim/web/views.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Limits a job whose cost grows with the tournament to a percentage of its thread's time.
class DutyCycle {
 public:
  explicit DutyCycle(int percent) : percent_{percent} {}

  void run_if_due(const auto& job) {
    const Clock::time_point start = Clock::now();
    if (start < due_) return;
    job();
    const Clock::duration taken = Clock::now() - start;
    if (taken > negligible) due_ = start + taken * 100 / percent_;
  }

 private:
  static constexpr auto negligible = 1ms;

  int percent_;
  Clock::time_point due_;
};

struct LiveTournament {
  LiveTournament(const TournamentPlan& plan, Game game, std::string database_path)
      : reviewer{std::move(game), plan.rules}, archive{plan, std::move(database_path)} {}

  /// Null for a private dictionary, whose words the bluff and blunder marks would reveal.
  const Reviewer* reviewer_for_marks() const {
    return reviewer.game().rules().disclosure == Disclosure::open ? &reviewer : nullptr;
  }

  Reviewer reviewer;
  MatchArchive archive;
};

enum class PlayState { going_on, over, stopped };

/// The state that the tournament has published for its viewers. It is cheap to copy.
struct Snapshot {
  std::shared_ptr<const TournamentPlan> plan;  // has every entrant that the rest refers to
  std::shared_ptr<LiveTournament> tournament;
  std::shared_ptr<const LiveStatus> status = std::make_shared<LiveStatus>();
  std::shared_ptr<const RatedTally> results;
  std::optional<JoiningDetails> joining;
  std::string id;  // tells an open page whether this is still its tournament
  PlayState play = PlayState::going_on;

  const Tally* tally() const { return results ? &results->tally() : nullptr; }
};

http::Resource json_resource(const boost::json::value& value) {
  return {"application/json", json_text(value)};
}

std::optional<http::Resource> match_resource(const Snapshot& now, std::uint64_t number) {
  const std::optional<MatchRecord> match = now.tournament->archive.find(number, *now.plan);
  if (!match) return std::nullopt;
  return json_resource(match_json(*now.plan, *match, now.tournament->reviewer_for_marks()));
}

/// For /matches/N and all below /bots/, which may take long.
std::optional<http::Resource> archive_resource(const Snapshot& now, std::string_view path,
                                               std::string_view query,
                                               const std::stop_token& stop) {
  const std::vector<std::string_view> parts = split(path, "/");
  const auto number = parse_number<std::uint64_t>(parts.size() > 1 ? parts[1] : "");
  if (!number || parts.size() > 3 || !now.tournament) return std::nullopt;
  if (parts[0] == "matches") return parts.size() == 2 ? match_resource(now, *number) : std::nullopt;

  if (*number >= now.plan->entrants.size()) return std::nullopt;
  const auto bot = static_cast<BotId>(*number);
  const BotSearch search{now.tournament->archive, *now.plan, stop};
  if (parts.size() == 2) {
    const Reviewer* const reviewer = now.tournament->reviewer_for_marks();
    return json_resource(
        search.report_view(bot, now.tally(), reviewer != nullptr ? &reviewer->game() : nullptr));
  }
  if (parts[2] == "profile" && now.results && *number < now.tally()->bots().size())
    return json_resource(profile_view(*now.results, bot));
  const std::optional<MatchFilter> filter = MatchFilter::parse(bot, query);
  if (parts[2] != "matches" || !filter) return std::nullopt;
  return json_resource(search.matches_view(*filter));
}

}  // namespace

class LivePage::Impl {
 public:
  Impl(const std::string& host, std::uint16_t port, http::Access access)
      : server_{host,
                port,
                [this](std::string_view path) { return answer(path); },
                {},
                std::move(access)} {}

  Snapshot snapshot() const {
    const std::scoped_lock lock{mutex_};
    return snapshot_;
  }
  /// For the tournament's thread. The old value is freed outside the lock.
  template <class Value>
  void post(Value Snapshot::* field, std::type_identity_t<Value> value) {
    const std::scoped_lock lock{mutex_};
    std::swap(snapshot_.*field, value);
  }

 private:
  friend class LivePage;
  http::Answer answer(std::string_view path) {
    const Snapshot now = snapshot();
    if (path == "/") {
      viewers_.await(loading_viewer, Clock::now());
      return http::Resource{"text/html; charset=utf-8", html_of(Page::tournament, nullptr)};
    }
    if (path == "/play")
      return http::Resource{"text/html; charset=utf-8", play_html(has_visitors_)};
    if (path == "/ghost_connect.py")
      return http::Resource{"text/x-python; charset=utf-8", assets::ghost_connect_py};
    if (path == "/state" || path.starts_with("/state/")) return state_for(path, now);
    if (path == "/metrics") return server_metrics(*now.status, now.tally());
    if (path == "/names" && now.plan) return json_resource(names_view(*now.plan));
    if (!path.starts_with("/matches/") && !path.starts_with("/bots/")) return std::nullopt;
    return [now, path = std::string{path}](std::string_view query, const std::stop_token& stop) {
      return archive_resource(now, path, query, stop);
    };
  }

  void post_end(PlayState play, const Tally* tally) {
    process::stop_on_signals();
    post(&Snapshot::status,
         std::make_shared<LiveStatus>(LiveStatus{.links = snapshot().status->links}));
    if (tally != nullptr) post(&Snapshot::results, std::make_shared<RatedTally>(*tally));
    post(&Snapshot::play, play);
  }

  /// Waits for `linger`, and until those who are watching have seen the end.
  void wait_for_viewers(std::chrono::nanoseconds linger) {
    const Clock::time_point start = Clock::now();
    for (Clock::time_point now = start;; now = Clock::now()) {
      const bool lingers = !process::is_stopping() && now < start + linger;
      if (!lingers && (now > start + Viewers::patience || !viewers_.are_awaited(now))) break;
      std::this_thread::sleep_for(20ms);
    }
    // The last answer may still be on its way out.
    if (has_had_viewer_) std::this_thread::sleep_for(100ms);
  }

  /// Each page asks under a path of its own.
  http::Resource state_for(std::string_view viewer, const Snapshot& now) {
    has_had_viewer_ = true;
    http::Resource resource = json_resource(state(now));
    viewer = viewer.substr(0, 40);
    now.play == PlayState::going_on ? viewers_.await(viewer, Clock::now())
                                    : viewers_.forget(viewer);
    viewers_.forget(loading_viewer);
    return resource;
  }

  boost::json::object state(const Snapshot& now) {
    if (now.play != PlayState::going_on) rating_ = DutyCycle{rating_percent};
    if (now.results != rated_) {
      rating_.run_if_due([&] {
        results_ = results_view(*now.results);
        rated_ = now.results;
      });
    }
    const LiveTournament* tournament = now.tournament.get();
    boost::json::object state{{"id", now.id},
                              {"results", results_},
                              {"scene", status_view(*now.status, now.plan.get())},
                              {"over", now.play == PlayState::over},
                              {"stopped", now.play == PlayState::stopped}};
    if (now.plan) state["rules"] = rules_view(*now.plan);
    if (now.joining) state["joining"] = joining_view(*now.joining);
    if (has_visitors_) state["visitors"] = true;
    if (const auto latest = tournament != nullptr ? tournament->archive.latest() : std::nullopt) {
      state["latest"] = *latest;
    }
    return state;
  }

  static constexpr std::string_view loading_viewer = "/";
  static constexpr int copying_percent = 1;
  static constexpr int rating_percent = 10;

  mutable std::mutex mutex_;
  Snapshot snapshot_;
  Viewers viewers_;
  std::atomic<bool> has_had_viewer_ = false;
  std::atomic<bool> has_visitors_ = false;
  DutyCycle copying_{copying_percent};
  // Only the HTTP server's thread uses these three.
  DutyCycle rating_{rating_percent};
  std::shared_ptr<const RatedTally> rated_;
  boost::json::value results_;
  http::HttpServer server_;  // last, as its thread uses all the rest
};

LivePage::LivePage(const std::string& host, std::uint16_t port, http::Access access)
    : impl_{std::make_unique<Impl>(host, port, std::move(access))} {}

LivePage::~LivePage() = default;

std::uint16_t LivePage::port() const {
  return impl_->server_.port();
}

std::string LivePage::url() const {
  return impl_->server_.url();
}

std::string LivePage::url_for_others() const {
  return impl_->server_.url_for_others();
}

void LivePage::serve_seats(const SeatOffer& offer, std::vector<process::Descriptor> bots) {
  impl_->has_visitors_ = offer.has_visitors();
  const auto labels = [impl = impl_.get()] { return impl->snapshot().plan->labels; };
  impl_->server_.serve_sockets(std::make_unique<BrowserSeats>(offer, labels), std::move(bots));
}

void LivePage::announce(const TournamentPlan& plan, const std::string& database_path) {
  // A file keeps its seed. So few digits of a hash do not give that away.
  const std::string file = database_path.empty() ? net::random_secret() : database_path;
  const std::string identity =
      fmt::format("{} {} {}", std::filesystem::weakly_canonical(file).string(), plan.seed,
                  plan.dictionary_hash);
  impl_->post(&Snapshot::id, net::to_hex(net::sha256(identity)).substr(0, 8));
  impl_->post(&Snapshot::plan, std::make_shared<TournamentPlan>(plan));
}

void LivePage::announce(const JoiningDetails& joining) {
  impl_->post(&Snapshot::joining, joining);
}

void LivePage::begin(const std::shared_ptr<const TournamentPlan>& plan, const Game& game,
                     std::string database_path) {
  impl_->post(&Snapshot::plan, plan);
  impl_->post(&Snapshot::tournament,
              std::make_shared<LiveTournament>(*plan, game, std::move(database_path)));
}

void LivePage::show(LiveStatus status, const Tally* tally) {
  if (tally != nullptr) impl_->post(&Snapshot::plan, tally->shared_plan());
  if (status.rated) {
    impl_->post(&Snapshot::results, status.rated);
  } else if (tally != nullptr) {
    impl_->copying_.run_if_due(
        [&] { impl_->post(&Snapshot::results, std::make_shared<RatedTally>(*tally)); });
  }
  impl_->post(&Snapshot::status, std::make_shared<LiveStatus>(std::move(status)));
}

void LivePage::add(const MatchRecord& match, const std::shared_ptr<const TournamentPlan>& plan) {
  impl_->post(&Snapshot::plan, plan);
  assert(impl_->snapshot_.tournament);
  impl_->snapshot_.tournament->archive.add(match);
}

void LivePage::finish(const Tally& tally, std::chrono::nanoseconds linger) {
  impl_->post_end(PlayState::over, &tally);
  impl_->wait_for_viewers(linger);
}

void LivePage::stop(const Tally* tally) {
  impl_->post_end(PlayState::stopped, tally);
  impl_->wait_for_viewers({});
}

}  // namespace ghost::sim
