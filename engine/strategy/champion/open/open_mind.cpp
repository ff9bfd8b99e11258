// With an open dictionary: never give up a safe round, and otherwise play the odds for first place.

#include "engine/strategy/champion/mind.hpp"
#include "engine/strategy/champion/open/open_outlook.hpp"
#include "engine/strategy/champion/open/stakes.hpp"
#include "engine/strategy/champion/planning/curiosity.hpp"
#include "engine/strategy/champion/planning/planner.hpp"
#include "engine/strategy/yardsticks.hpp"

namespace ghost::champion {
namespace {

/// The best of the moves offered. Equals are drawn by lot, which also tries out what opponents
/// miss.
class Ballot {
 public:
  explicit Ballot(Random random) : random_{random} {}

  void offer(Move move, float merit) {
    merit += 1e-5F * static_cast<float>(random_.fraction());
    if (merit <= best_merit_) return;
    best_merit_ = merit;
    winner_ = move;
  }
  Move winner() const { return winner_; }

 private:
  Random random_;
  Move winner_ = Move::challenge();
  float best_merit_ = -1;
};

/// How often the player to move has been seen at `spot`, if the scene takes in notes.
int times_answered(const Scene& scene, const Spot& spot) {
  const Note* note = scene.note(spot, Scene::mover_lane(spot));
  return note != nullptr ? note->turns : 0;
}

/// One of our letters: who is likely to lose after it, and how often we have seen it answered.
struct Prospect {
  Lanes losers;
  int tries;
};

class OpenMind final : public Mind {
 public:
  OpenMind(std::shared_ptr<const Groundwork> groundwork, const Memory& memory)
      : planner_{std::make_shared<Planner<OpenOutlook>>(std::move(groundwork))}, memory_{&memory} {}

  Move move(const MatchView& view, Opponents opponents) override {
    const MatchTrie& words = view.words();
    if (deserves_challenge(words, words.cursor())) {
      return view.round().can_challenge() ? Move::challenge() : Move::add(bluff(view));
    }
    const LetterSet safe = words.safe_letters(words.cursor());
    if (safe.size() == 1) return Move::add(safe.front());
    const int interest = interest_in_attrition(view);
    // With one opponent, a safe round leaves nothing more to wish for.
    if (!safe.empty() && words.players() == 2 && interest == 0) {
      return Move::add(view.random().pick(safe));
    }
    return weigh_moves(view, opponents, safe, interest);
  }

  std::optional<Sequence> name_word(const MatchView& /*view*/, Opponents /*opponents*/) override {
    return std::nullopt;
  }
  void end_round() override { planner_->end_round(); }
  std::unique_ptr<Study> next_study() override { return planner_->next_study(); }

 private:
  Move weigh_moves(const MatchView& view, Opponents opponents, LetterSet safe, int interest) {
    // Using up the right word decides only among moves that are about as likely to lose.
    constexpr float worth_of_attrition = 0.02F;
    const MatchTrie& words = view.words();
    const Round& round = view.round();
    Lineup lineup = Lineup::at_table(*memory_, Disclosure::open, opponents, round.seats,
                                     view.seat(), round.sequence.size() % words.players());
    const Lanes worth = worth_of_losers(view, lineup);
    Lookahead<OpenOutlook> lookahead = planner_->look_ahead(words, lineup, *memory_);
    const Scene& scene = lookahead.scene();
    const Spot spot = scene.find(round.sequence.view());

    Ballot ballot{view.random()};
    const LetterSet onward = words.letters(spot.at);
    const LetterSet choices = safe.empty() ? onward : safe;
    std::array<Prospect, alphabet_size> prospects;
    int visits = 0;
    for (const char letter : choices) {
      const Spot next = scene.step(spot, letter);
      const int tries = safe.empty() ? times_answered(scene, next) : 0;
      prospects[letter - 'a'] = {lookahead.outlook(next).losers, tries};
      visits += tries;
    }
    for (const char letter : choices) {
      const auto& [losers, tries] = prospects[letter - 'a'];
      float merit = (worth * losers).sum();
      if (visits > 0) {
        const float loss = std::min(losers[our_lane], 1.0F);
        merit += loss - loss_to_the_curious(loss, tries, visits);
      }
      if (interest != 0) {
        merit += worth_of_attrition * static_cast<float>(interest) *
                 planner_->groundwork().attrition()->chance_of_progress(view, letter, interest);
      }
      ballot.offer(Move::add(letter), merit);
    }
    if (!safe.empty()) return ballot.winner();

    if (round.can_challenge() && interest == 0) {
      ballot.offer(Move::challenge(), (worth * losers_after_challenge(scene, spot)).sum());
    }
    const Move honest = ballot.winner();
    if (onward == all_letters) return honest;
    // Any bluff stands for them all until it has won.
    ballot.offer(Move::add((all_letters - onward).front()),
                 (worth * losers_after_bluff(scene)).sum());
    return ballot.winner() == honest ? honest : Move::add(bluff(view));
  }

  Lanes worth_of_losers(const MatchView& view, const Lineup& lineup) {
    const Rules& rules = view.rules();
    if (lineup.players == 2 || rules.rounds == 1) return 1 - Lanes::only(our_lane);
    Stakes stakes{rules, view.scoreboard(), view.seat()};
    if (rules.opening == 0 && lineup.players <= lane_count) {
      Lineup next_round = lineup;
      for (int loser = 0; loser < lineup.players; ++loser) {
        if (!stakes.goes_on_after(loser)) continue;
        next_round.turn = (lineup.players - loser) % lineup.players;
        if (const auto* plan = planner_->plan_for(next_round); plan != nullptr && !plan->empty()) {
          stakes.expect(loser, plan->front().losers);
        }
      }
    }
    return stakes.worth();
  }

  int interest_in_attrition(const MatchView& view) const {
    const Attrition* attrition = planner_->groundwork().attrition();
    return attrition != nullptr && view.words().players() == 2 ? attrition->interest(view) : 0;
  }

  char bluff(const MatchView& view) const {
    const LetterSet bluffs = all_letters - view.words().letters(view.words().cursor());
    Random random = view.random();
    return planner_->groundwork().spelling().draw_letter(view.round().sequence.view(), bluffs,
                                                         random);
  }

  std::shared_ptr<Planner<OpenOutlook>> planner_;
  const Memory* memory_;
};

}  // namespace

std::unique_ptr<Mind> make_open_mind(std::shared_ptr<const Groundwork> groundwork,
                                     const Memory& memory) {
  return std::make_unique<OpenMind>(std::move(groundwork), memory);
}

}  // namespace ghost::champion
