#include <atomic>

#include "bot/session/async_strategy.hpp"

namespace ghost::bot {
namespace {

class WorkerStrategy final : public AsyncStrategy {
 public:
  WorkerStrategy(Strategy& strategy, SessionContext& context, Replies& replies, Duration delay)
      : strategy_{&strategy}, context_{&context}, replies_{&replies}, delay_{delay} {}

  std::shared_ptr<AsyncPlayer> join(const v1::MatchStart& /*start*/, const MatchSetup& setup,
                                    const MatchView& /*view*/,
                                    const std::shared_ptr<const SolvedGame>& game) override {
    return std::make_shared<WorkerPlayer>(*this, setup, game);
  }

 private:
  class WorkerPlayer final : public AsyncPlayer, public std::enable_shared_from_this<WorkerPlayer> {
   public:
    WorkerPlayer(WorkerStrategy& owner, const MatchSetup& setup,
                 std::shared_ptr<const SolvedGame> game)
        : owner_{&owner}, game_{std::move(game)}, participant_{*owner.strategy_, setup} {
      limits_.should_stop = [this] {
        return was_cut_short_ = owner_->context_->host.now() >= due_;
      };
      participant_.set_limits(limits_);
    }

    void ask(const PendingRequest& request, Participant& fallback) override {
      const Time earliest = request.asked + owner_->delay_;
      if (has_missed_verdict_ || owner_->is_full()) {
        return owner_->replies_->hold({earliest, request.id}, request.round.sequence,
                                      {fallback.reply_to(request.round), true}, request.asked);
      }
      const Replies::HoldKey key{std::max(request.due, earliest), request.id};
      const auto best = std::make_shared<Answer>(Answer{fallback.reply_to(request.round), true});
      owner_->replies_->hold(key, request.round.sequence, *best, request.asked);
      owner_->queue({[self = shared_from_this(), request, best] { self->think(request, *best); },
                     [replies = owner_->replies_, key, best, earliest](Time now) {
                       replies->improve(key, *best, now, earliest);
                     }});
    }

    void on_verdict(const MatchView& /*view*/, const Verdict& verdict, Delivery delivery) override {
      has_missed_verdict_ = has_missed_verdict_ || owner_->is_full();
      if (has_missed_verdict_) return;
      const auto tell = [self = shared_from_this(), verdict, delivery] {
        self->participant_.on_verdict(verdict, delivery);
      };
      owner_->queue({tell, [](Time /*now*/) {}});
    }

   private:
    void think(const PendingRequest& request, Answer& best) {
      due_ = request.due;
      auto left = floor<std::chrono::microseconds>(due_ - owner_->context_->host.now());
      // A search leaves time for the work that waits behind it.
      left /= std::max<int>(1, owner_->backlog_);
      if (left.count() <= 0) return;
      was_cut_short_ = false;
      const Reply reply = participant_.reply_to(request.round, left);
      best = {reply, was_cut_short_ || participant_.player_failed()};
    }

    WorkerStrategy* owner_;
    std::shared_ptr<const SolvedGame> game_;  // a task may outlast the tournament
    bool has_missed_verdict_ = false;
    // These are used only on the worker's thread.
    Time due_;
    bool was_cut_short_ = false;
    SearchLimits limits_;
    Participant participant_;
  };

  bool is_full() const {
    if (std::cmp_less(backlog_.load(), max_backlog)) return false;
    context_->faults.at(context_->host.now())
        .warning("the strategy is far behind, so minimax plays some turns");
    return true;
  }

  void queue(net::Task task) {
    ++backlog_;
    task.done = [this, done = std::move(task.done)](Time now) {
      --backlog_;
      done(now);
    };
    context_->host.start(net::Worker::thinking, std::move(task));
  }

  Strategy* strategy_;
  SessionContext* context_;
  Replies* replies_;
  Duration delay_;
  std::atomic<int> backlog_ = 0;
};

}  // namespace

std::unique_ptr<AsyncStrategy> run_on_worker(Strategy& strategy, SessionContext& context,
                                             Replies& replies, Duration delay) {
  return std::make_unique<WorkerStrategy>(strategy, context, replies, delay);
}

}  // namespace ghost::bot
