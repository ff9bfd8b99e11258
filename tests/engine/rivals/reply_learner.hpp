// An opponent for plain GHOST that counts the others' replies, and solves the match against them.
#pragma once

#include <unordered_map>

#include "engine/match_solver/match_solution.hpp"
#include "tests/engine/rivals/rival.hpp"

namespace ghost::test {

/// It expects the same players in the same order in every match.
class ReplyLearner final : public Rival {
 public:
  void enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) override {
    source_ = RoundSource::of(rules.variant, dictionary, {});
    replies_.assign(rules.players, {});
  }

 private:
  /// `minimax`, until it has been seen to reply otherwise.
  struct Replies final : PlayerModel {
    void weigh_letters(const MatchTrie& words, Cursor at, std::string_view sequence,
                       std::span<float> weights) const override {
      const LetterSet usual = minimax_letters(words, at);
      std::ranges::transform(words.letters(at), weights.begin(), [&](char letter) {
        const auto seen = counts.find(mix(mix(words.players(), sequence), letter));
        return (seen != counts.end() ? seen->second : 0) +
               (usual.contains(letter) ? 1 : 0.1F) / static_cast<float>(usual.size());
      });
    }
    void weigh_moves(std::span<const MoveTraits> /*moves*/,
                     std::span<float> /*weights*/) const override {
      throw std::logic_error{"this opponent plays only plain GHOST"};
    }

    std::unordered_map<std::uint64_t, float> counts;
  };

  /// Each seat's model is how many seats after ours it is.
  static std::vector<ModelId> models_by_seat(const MatchView& view) {
    const int players = view.rules().players;
    std::vector<ModelId> models(players);
    for (int behind = 0; behind < players; ++behind) {
      models[(index(view.seat()) + behind) % players] = static_cast<ModelId>(behind);
    }
    return models;
  }

  void solve(const MatchView& view) {
    MatchProblem::Models models{nullptr};
    for (const Replies& replies : std::span{replies_}.subspan(1)) {
      models.push_back(std::make_shared<Replies>(replies));
    }
    solution_ =
        MatchSolution::solve(MatchProblem::on(*source_, Scoreboard{view.rules()},
                                              view.rules().opening, models, models_by_seat(view)),
                             {.stored_bytes = 8 << 20});
    next_solve_ = rounds_ + 50 + rounds_ / 4;
  }

  Move choose(const MatchView& view, const Names& /*names*/,
              const std::vector<Continuation>& /*moves*/) override {
    if (rounds_ >= next_solve_) solve(view);
    const SolvedRound round =
        solution_->next_round(view.scoreboard(), models_by_seat(view)).value();
    return round.best_moves(*source_, view.words(), view.round().sequence).pick(view.random());
  }

  void learn(const MatchView& view, const Names& /*names*/, const Verdict& verdict) override {
    ++rounds_;
    const std::vector<ModelId> models = models_by_seat(view);
    verdict.round.replay([&](const Round& past, Move move) {
      if (move.is_challenge()) return;
      ++replies_[models[index(past.to_move())]]
            .counts[mix(mix(past.seats.size(), past.sequence.view()), move.letter())];
    });
  }

  std::shared_ptr<const RoundSource> source_;
  std::vector<Replies> replies_;
  std::unique_ptr<MatchSolution> solution_;
  int rounds_ = 0;
  int next_solve_ = 0;
};

}  // namespace ghost::test
