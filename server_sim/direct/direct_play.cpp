// Shares a tournament's matches among threads.

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>

#include "common/process/cores.hpp"
#include "common/process/stop_signal.hpp"
#include "engine/strategy/catalog.hpp"
#include "server_sim/direct/local_bots.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

class DirectPlay {
 public:
  DirectPlay(TournamentRun& tournament, const std::vector<BotSpec>& bots)
      : tournament_{&tournament},
        setup_{&tournament.setup()},
        results_{&tournament.results()},
        bots_{&bots},
        schedule_{setup_->plan},
        games_{solve_games(bots, setup_->game, setup_->words, setup_->plan.seed)},
        needs_each_match_{setup_->plan.sprt || setup_->options.http ||
                          !setup_->options.database.empty()} {}

  void run() {
    std::vector<std::future<void>> workers;
    const auto learns = [](const BotSpec& bot) { return make_strategy(bot.strategy)->learns(); };
    const std::size_t asked = setup_->options.concurrency;
    const std::size_t threads =
        std::ranges::any_of(*bots_, learns)
            ? 1
            : std::min(process::usable_cores(), asked > 0 ? asked : SIZE_MAX);
    while (workers.size() < threads) {
      workers.push_back(std::async(std::launch::async, [this] {
        try {
          work();
        } catch (const std::exception&) {
          process::stopping = true;
          throw;
        }
      }));
    }

    try {
      for (auto& worker : workers) {
        while (worker.wait_for(time_between_writes) == std::future_status::timeout)
          store_and_show();
        worker.get();
      }
    } catch (const std::exception&) {
      process::stopping = true;
      throw;
    }
  }

 private:
  void store_and_show() {
    std::unique_lock lock{mutex_};
    tournament_->monitor().update();
    const std::optional<net::Task> write = results_->take_write(net::Clock::now());
    if (!write) return;
    lock.unlock();
    write->work();
    lock.lock();
    write->done(net::Clock::now());
    has_stored_.notify_all();
  }

  /// Matches without sockets can be faster than the disk, and have no deadlines.
  void wait_for_disk(std::unique_lock<std::mutex>& lock) {
    constexpr std::size_t max_backlog = std::size_t{16} << 20;
    while (results_->backlog() > max_backlog && !process::is_stopping())
      has_stored_.wait_for(lock, time_between_writes);
  }

  /// A whole number of deals, small enough that a sequential test stops soon after it decides.
  /// Bots with a delay are slow, so their matches are recorded deal by deal.
  std::uint64_t batch_size() const {
    const int players = setup_->plan.rules.players;
    const auto has_delay = [](const BotSpec& bot) { return bot.delay > 0s; };
    if (std::ranges::any_of(*bots_, has_delay)) return players;
    return std::uint64_t{setup_->plan.sprt ? 8U : 256U} / 2 * players;
  }

  void work() {
    // What one thread allocates lies together, and shares no cache line with another's.
    LocalBots bots{setup_->plan, setup_->game, *bots_, games_, process::is_stopping};
    // Each thread keeps its own tally and rarely merges it, so that threads seldom contend.
    Tally tally{setup_->plan};
    net::Time next_merge = net::Clock::now() + 100ms;
    std::vector<MatchRecord> batch(batch_size());
    for (bool decided = false; !decided && !process::is_stopping();) {
      const std::uint64_t first = next_number_.fetch_add(batch.size());
      if (first >= schedule_.size()) break;
      const std::span to_record = play(bots, first, batch, tally);

      std::unique_lock lock{mutex_};
      wait_for_disk(lock);
      for (const MatchRecord& match : to_record) tournament_->add(match);
      decided = results_->is_decided();
      if (!needs_each_match_ && net::Clock::now() >= next_merge) {
        results_->merge(std::exchange(tally, tally.blank()));
        next_merge = net::Clock::now() + 100ms;
      }
    }
    const std::scoped_lock lock{mutex_};
    if (!needs_each_match_) results_->merge(tally);
  }

  /// Returns the matches that the TournamentRun needs one by one, and adds the others to `tally`.
  std::span<MatchRecord> play(LocalBots& bots, std::uint64_t first, std::span<MatchRecord> batch,
                              Tally& tally) const {
    std::size_t kept = 0;
    const std::uint64_t end = std::min(first + batch.size(), schedule_.size());
    for (std::uint64_t number = first; number < end; ++number) {
      if (!schedule_.plays(number) || results_->has_match(number)) continue;
      schedule_.look_up(number, batch[kept].fixture);
      bots.play(schedule_, batch[kept]);
      if (process::is_stopping()) break;
      if (needs_each_match_ || number < setup_->options.matches_to_show) {
        ++kept;
      } else {
        tally.add(batch[kept]);
      }
    }
    return batch.first(kept);
  }

  TournamentRun* tournament_;
  const TournamentSetup* setup_;
  Results* results_;
  const std::vector<BotSpec>* bots_;
  Schedule schedule_;
  std::vector<SolvedGame> games_;
  bool needs_each_match_;
  std::atomic<std::uint64_t> next_number_ = 0;
  std::mutex mutex_;  // for the tournament
  std::condition_variable has_stored_;
};

}  // namespace

void play_direct(TournamentRun& tournament, const std::vector<BotSpec>& bots) {
  process::stop_on_signals();
  DirectPlay{tournament, bots}.run();
  answer_jobs(tournament.setup().plan, tournament.setup().jobs, tournament, process::is_stopping);
}

}  // namespace ghost::sim
