#include "bot/session/async_strategy.hpp"
#include "engine/match/participant.hpp"

namespace ghost::bot {
namespace {

class WorkerStrategy final : public AsyncStrategy {
 public:
  WorkerStrategy(Strategy& strategy, SessionContext& context, Replies& replies)
      : strategy_{&strategy}, context_{&context}, replies_{&replies} {}

  std::shared_ptr<AsyncPlayer> join(std::uint64_t /*match_id*/, const MatchSetup& setup,
                                    const MatchView& /*view*/,
                                    const std::shared_ptr<const SolvedGame>& game) override {
    return std::make_shared<WorkerPlayer>(*this, setup, game);
  }

 private:
  class WorkerPlayer final : public AsyncPlayer, public std::enable_shared_from_this<WorkerPlayer> {
   public:
    WorkerPlayer(WorkerStrategy& owner, const MatchSetup& setup,
                 std::shared_ptr<const SolvedGame> game)
        : owner_{&owner}, game_{std::move(game)}, participant_{*owner.strategy_, setup} {}

    void ask(const PendingRequest& request, const Reply& fallback) override {
      const Replies::HoldKey key{request.due, request.id};
      owner_->replies_->hold(key, request.round.sequence, fallback, request.asked);
      const auto best = std::make_shared<Reply>(fallback);
      const auto think = [self = shared_from_this(), request, best] {
        const auto left =
            floor<std::chrono::microseconds>(request.due - self->owner_->context_->host.now());
        if (left.count() > 0) *best = self->participant_.reply_to(request.round, left);
      };
      owner_->queue({think, [replies = owner_->replies_, key, best](Time now) {
                       replies->improve(key, *best, now);
                     }});
    }

    void on_verdict(const MatchView& /*view*/, const Verdict& verdict, Delivery delivery) override {
      const auto tell = [self = shared_from_this(), verdict, delivery] {
        self->participant_.on_verdict(verdict, delivery);
      };
      owner_->queue({tell, [](Time /*now*/) {}});
    }

   private:
    WorkerStrategy* owner_;
    std::shared_ptr<const SolvedGame> game_;  // a task may outlast the tournament
    Participant participant_;                 // used only on the worker's thread
  };

  void queue(net::Task task) {
    if (backlog_ >= max_backlog)
      throw proto::LimitError{"it plays far faster than the strategy can"};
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
  std::size_t backlog_ = 0;
};

}  // namespace

std::unique_ptr<AsyncStrategy> run_on_worker(Strategy& strategy, SessionContext& context,
                                             Replies& replies) {
  return std::make_unique<WorkerStrategy>(strategy, context, replies);
}

}  // namespace ghost::bot
