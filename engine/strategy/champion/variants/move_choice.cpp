#include "engine/strategy/champion/variants/move_choice.hpp"

#include "engine/strategy/champion/planning/best_move.hpp"
#include "engine/strategy/champion/variants/move_estimator.hpp"

namespace ghost::champion {
namespace {

/// How many moves are worth sampling, and how many rounds each gets at first.
constexpr std::size_t shortlist_size = 12;
constexpr int first_samples = 6;

class MoveChoice {
 public:
  MoveChoice(const MatchView& view, const Solver& solver, const MoveContext& context,
             const SpellingModel& spelling)
      : view_{&view},
        solver_{&solver},
        context_{&context},
        spelling_{&spelling},
        sequence_{view.round().sequence},
        model_{view.rules(), context.table},
        random_{view.random()},
        estimator_{solver, model_, context.plan.get(), sequence_, random_} {}

  Move choose() {
    std::vector<Branch> moves = estimator_.moves();
    if (moves.empty()) return view_->round().can_challenge() ? Move::challenge() : bluff();
    random_.shuffle(moves);
    if (view_->rules().disclosure == Disclosure::open) {
      const std::vector<Branch> safe = safe_moves(moves);
      if (!safe.empty()) return safe.size() == 1 ? safe.front().move : best_of(safe).move.move;
    }
    const Candidate honest = best_of(moves);
    BestMove best{random_};
    best.offer(honest.move.move, honest.merit + 1e-4F);  // in a tie, it stays honest
    if (view_->round().can_challenge()) {
      best.offer(Move::challenge(), merit_of(context_->table.losers_after_challenge()));
    }
    if (!bluff_letters().empty()) {
      const Move move = bluff();
      best.offer(move, merit_of(past_result(move).corrected(context_->table.losers_after_bluff())));
    }
    return best.winner();
  }

 private:
  struct Candidate {
    Branch move;
    PastResult past;
    PerPlayer losses;  // in all its samples
    float samples = 0;
    float merit = 0;
  };

  /// Empty only if no move is safe. Otherwise the one that the search proved, and some of those
  /// that are quick to prove; or only one, if it does not matter who else loses.
  std::vector<Branch> safe_moves(const std::vector<Branch>& moves) const {
    const int turn = solver_->mover(sequence_);
    const auto proved = solver_->deciding_move(sequence_, turn, view_->limits());
    if (!proved) return {};
    const bool minds_loser = solver_->players() > 2 && view_->rules().rounds != 1;
    const SearchLimits quick{.max_steps = 3000};
    std::vector<Branch> safe;
    for (const Branch& move : moves) {
      if (move.move == proved->move ||
          solver_->outcome(move.move.applied_to(sequence_), turn, quick) == Outcome::safe) {
        safe.push_back(move);
        if (!minds_loser) break;
      }
    }
    return safe;
  }

  /// Successive halving: each pass drops the worse half, and samples the rest twice as often.
  Candidate best_of(const std::vector<Branch>& moves) {
    std::vector<Candidate> candidates = shortlist(moves);
    const std::uint64_t last_step = estimator_.steps() + step_budget();
    for (int samples = first_samples;; samples *= 2) {
      for (Candidate& candidate : candidates) {
        if (estimator_.steps() > last_step && candidate.samples > 0) continue;
        add_samples(candidate, estimator_.losers_after(candidate.move, samples), samples);
      }
      std::ranges::stable_sort(candidates, std::greater{}, &Candidate::merit);
      if (candidates.size() <= 3) return candidates.front();
      candidates.resize(std::min(candidates.size(), shortlist_size) / 2);
    }
  }

  std::vector<Candidate> shortlist(std::vector<Branch> moves) const {
    if (!estimator_.has_plan()) {
      std::ranges::stable_sort(moves, {}, share_of_losing_words);
      moves.resize(std::min(moves.size(), shortlist_size));
    }
    std::vector<Candidate> candidates;
    for (const Branch& move : moves) {
      Candidate& candidate = candidates.emplace_back(Candidate{move, past_result(move.move), {}});
      if (estimator_.has_plan()) continue;
      constexpr int worth_in_samples = 4;
      const PerPlayer rough = mixture(share_of_losing_words(move), PerPlayer::only(our_offset),
                                      context_->table.any_opponent());
      add_samples(candidate, rough, worth_in_samples);
    }
    return candidates;
  }

  void add_samples(Candidate& candidate, const PerPlayer& losers, int samples) const {
    candidate.losses = candidate.losses + static_cast<float>(samples) * losers;
    candidate.samples += static_cast<float>(samples);
    candidate.merit =
        merit_of(candidate.past.corrected(candidate.losses * (1 / candidate.samples)));
  }

  /// Some tens of milliseconds, or a small part of a shorter clock.
  std::uint64_t step_budget() const {
    constexpr std::int64_t most_steps = 2'000'000;
    constexpr std::int64_t steps_per_microsecond = 5;
    const std::int64_t left = view_->time_left().count();
    return left > 0 ? std::min(most_steps, left * steps_per_microsecond) : most_steps;
  }

  float merit_of(const PerPlayer& losers) const { return (context_->worth * losers).sum(); }

  PastResult past_result(Move move) const {
    return context_->past_result ? context_->past_result(move.applied_to(sequence_)) : PastResult{};
  }

  /// Those with which no move leads to a word.
  LetterSet bluff_letters() const {
    LetterSet letters = view_->rules().alphabet.letters();
    for (const Branch& branch : estimator_.moves()) letters.erase(branch.move.letter());
    return letters;
  }

  Move bluff() {
    const char letter = spelling_->draw_letter(sequence_.view(), bluff_letters(), random_);
    return solver_->variant().move_adding(sequence_, letter);
  }

  const MatchView* view_;
  const Solver* solver_;
  const MoveContext* context_;
  const SpellingModel* spelling_;
  Sequence sequence_;
  RoundModel model_;
  Random random_;
  MoveEstimator estimator_;
};

}  // namespace

Move choose_variant_move(const MatchView& view, const MoveContext& context,
                         const SpellingModel& spelling) {
  const Round& round = view.round();
  const Solver solver = view.solver();
  if (!round.can_add_letter()) return Move::challenge();
  if (round.can_challenge()) {
    // If words end rounds by themselves and this one did not, the referee lacks it.
    const bool is_word =
        view.rules().completion == Completion::called && solver.is_word(round.sequence);
    if (is_word || !solver.leads_to_word(round.sequence)) return Move::challenge();
  }
  return MoveChoice{view, solver, context, spelling}.choose();
}

}  // namespace ghost::champion
