// The base of the opponents that try to beat the champion. They share none of its code.
#pragma once

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::test {

/// A strategy whose players keep nothing of their own, and challenge exactly when that wins.
class Rival : public Strategy {
 public:
  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& /*view*/) final {
    return std::make_unique<RivalPlayer>(*this, setup.names);
  }
  bool learns() const override { return true; }

 protected:
  using Names = std::vector<std::string>;

  /// `moves` are those that lead to a word, and are at least two.
  virtual Move choose(const MatchView& view, const Names& names,
                      const std::vector<Continuation>& moves) = 0;
  virtual void learn(const MatchView& /*view*/, const Names& /*names*/,
                     const Verdict& /*verdict*/) {}

  /// How many turns after ours the seat's comes.
  static int offset_of(Seat seat, const MatchView& view) {
    const SeatSet seats = view.scoreboard().seats_in();
    return (seats.rank(seat) - seats.rank(view.seat()) + seats.size()) % seats.size();
  }

  /// The move with the highest `merit(continuation)`, and of equal ones any.
  static Move best_of(const MatchView& view, std::vector<Continuation> moves, const auto& merit) {
    view.random().shuffle(moves);
    std::vector<double> merits;
    merits.reserve(moves.size());
    for (const Continuation& move : moves) merits.push_back(merit(move));
    return moves[std::ranges::max_element(merits) - merits.begin()].move;
  }

 private:
  class RivalPlayer final : public Player {
   public:
    RivalPlayer(Rival& rival, std::span<const std::string_view> names)
        : rival_{&rival}, names_{names.begin(), names.end()} {}

    Move move(const MatchView& view) override {
      const Solver solver = view.solver();
      const Sequence& sequence = view.round().sequence;
      const std::vector<Continuation> moves = solver.continuations(sequence);
      return moves.size() < 2 || solver.is_word(sequence)
                 ? BaselinePlayer{Baseline::minimax}.move(view)
                 : rival_->choose(view, names_, moves);
    }
    void on_verdict(MatchView& view, const Verdict& verdict, Delivery /*delivery*/) override {
      rival_->learn(view, names_, verdict);
    }

   private:
    Rival* rival_;
    Names names_;
  };
};

/// Plays safely if it can, and then so that the opponent with the most lives can be forced to lose.
class LeaderHitter final : public Rival {
  Move choose(const MatchView& view, const Names& /*names*/,
              const std::vector<Continuation>& moves) override {
    const Solver solver = view.solver();
    const Round& round = view.round();
    const int ours = solver.mover(round.sequence);
    return best_of(view, moves, [&](const Continuation& move) {
      const Turns doomed = solver.doomed(move.sequence).value();
      double lives = 0;
      for (const Seat seat : round.seats) {
        if (!doomed.contains((ours + offset_of(seat, view)) % solver.players())) continue;
        lives += seat == view.seat() ? -max_lives : view.scoreboard().lives(seat);
      }
      return lives / doomed.size();
    });
  }
};

}  // namespace ghost::test
