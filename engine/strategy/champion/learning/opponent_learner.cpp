// Updates the opponents' profiles and move histories from what a round has shown.

#include "engine/strategy/champion/learning/learning.hpp"

namespace ghost::champion {
namespace {

class OpponentLearner {
 public:
  OpponentLearner(Memory& memory, const GameTables& tables, const ObservedRound& observed,
                  Opponents opponents, const Verdict& verdict)
      : memory_{&memory},
        tables_{&tables},
        turns_{observed.turns()},
        opponents_{opponents},
        verdict_{&verdict} {}

  void learn(Seat ours) {
    for (int number = 0; number < std::ssize(turns_); ++number) {
      if (turns_[number].seat != ours) learn_turn(number);
    }
    const bool was_asked =
        verdict_->reason == Reason::failed_challenge || verdict_->reason == Reason::no_word;
    if (was_asked && turns_.size() >= 2 && verdict_->round.last_mover() != ours) learn_answer();
    if (changed_) mark_seen(verdict_->round.sequence);
  }

 private:
  void learn_turn(int number) {
    const ObservedTurn& turn = turns_[number];
    Profile& profile = profile_of(turn.seat);
    MoveHistory& history = history_of(turn.seat, turn.key);
    if (number > 0) {
      learn_vocabulary(profile, history, number);
      learn_missed_challenges(profile, turn);
    }
    if (turn.has_moves) learn_bluffing(profile, history, turn, number == 0);
    if (turn.by_style) profile.weigh_styles(with_habits(*turn.by_style, history, turn.move));
    if (turn.rationality) profile.weigh_rationality(*turn.rationality);
    profile.update_model();
    // A banned word is a different position, so its moves must not enter the usual history.
    if (turn.is_banned) return;
    if (history.record(turn.move) && !profile.model.is_predictable) changed_ = true;
  }

  ByStyle with_habits(ByStyle likelihoods, const MoveHistory& history, Move move) const {
    if (!tables_->moves_are_letters()) return likelihoods;
    float& blended = likelihoods[static_cast<int>(Style::blended)];
    blended = (blended + static_cast<float>(history.played[move.letter()])) /
              static_cast<float>(1 + history.played.total());
    return likelihoods;
  }

  void learn_vocabulary(Profile& profile, const MoveHistory& history, int number) const {
    const ObservedTurn& turn = turns_[number];
    const bool challenged = turn.move.is_challenge();
    // A player who has lost anyway may as well challenge.
    if (!turn.leads_to_word || turn.is_changed || turn.is_lost) return;
    if (tables_->is_open() && !turn.is_word) {
      if (history.challenges > 0) profile.unrepeated_challenges.count(!challenged);
      // A random challenge says nothing about its vocabulary, nor does a later move here.
      if (profile.challenges_at_random() && (challenged || history.turns > 0)) return;
    }
    // Repeating a move says nothing more about which words the opponent knows.
    if ((challenged ? history.challenges : history.played.total()) > 0) return;

    const auto all_of = [&](std::uint32_t ours) {
      return static_cast<float>(ours) / tables_->coverage();
    };
    std::optional<float> before;
    if (const int last_turn = number - verdict_->round.seats.size(); last_turn >= 0) {
      // With a reversal, the number of words can rise.
      before = all_of(std::max(turn.words, turns_[last_turn].words_after));
    }
    profile.weigh_vocabularies({all_of(turn.words), before, turn.is_word, challenged});
  }

  void learn_missed_challenges(Profile& profile, const ObservedTurn& turn) const {
    const bool played_on = !turn.move.is_challenge();
    // With a private dictionary, the player may lack one of our words or know one that we lack.
    if (turn.is_word && tables_->is_open()) profile.misses_words.count(played_on);
    if (turn.leads_to_word) return;
    const bool was_bluff = played_on ? was_caught(turn.seat) : verdict_->reason == Reason::no_word;
    if (tables_->is_open() || was_bluff) profile.misses_bluffs.count(played_on);
  }

  void learn_bluffing(Profile& profile, const MoveHistory& history, const ObservedTurn& turn,
                      bool is_first) const {
    const bool is_bluff = !turn.keeps_a_word && (tables_->is_open() || was_caught(turn.seat));
    // After an opening that it does not know, anyone must bluff.
    if (tables_->is_open() || !is_first) profile.bluffs.count(is_bluff);
    if (!tables_->is_open() && !is_bluff && history.played[turn.move.letter()] == 0) {
      profile.novel_words.count(turn.is_novel);
    }
  }

  void learn_answer() {
    const ObservedTurn& challenge = turns_.back();
    const Seat seat = verdict_->round.last_mover();
    const bool no_word = verdict_->reason == Reason::no_word;
    if (!no_word || challenge.leads_to_word) {
      Profile& profile = profile_of(seat);
      profile.names_no_word.count(no_word);
      profile.update_model();
    }
    if (tables_->is_open()) return;

    if (!challenge.is_changed &&
        std::exchange(history_of(seat, challenge.key).named_no_word, no_word) != no_word) {
      changed_ = true;
    }
    if (no_word) return;
    const SequenceKey word = extend(tables_->root_key(), verdict_->word.view());
    if (!std::exchange(history_of(seat, word).named_it, true)) mark_seen(verdict_->word);
  }

  /// Whether the round ended because this seat could name no word.
  bool was_caught(Seat seat) const {
    return verdict_->reason == Reason::no_word && verdict_->loser == seat;
  }
  void mark_seen(const Sequence& sequence) {
    if (tables_->moves_are_letters()) memory_->mark_seen(tables_->root_key(), sequence.view());
  }
  Profile& profile_of(Seat seat) {
    return memory_->profile(opponents_[index(seat)], tables_->rules().disclosure);
  }
  MoveHistory& history_of(Seat seat, SequenceKey sequence) {
    return memory_->history(opponents_[index(seat)], verdict_->round.seats.size(), sequence);
  }

  Memory* memory_;
  const GameTables* tables_;
  std::span<const ObservedTurn> turns_;
  Opponents opponents_;
  const Verdict* verdict_;
  bool changed_ = false;
};

}  // namespace

void learn_opponents(Memory& memory, const GameTables& tables, const ObservedRound& observed,
                     Seat ours, Opponents opponents, const Verdict& verdict) {
  OpponentLearner{memory, tables, observed, opponents, verdict}.learn(ours);
}

/// A fair share is an equal one among ourselves, the opponent and the other rational players. While
/// someone makes errors nobody can be seen to be rational, so that player is compared with all.
void learn_result(Memory& memory, const Scoreboard& result, Seat ours, Opponents opponents) {
  const SeatSet seats = SeatSet::first(static_cast<int>(opponents.size()));
  const auto profile_of = [&](Seat seat) -> Profile& {
    return memory.profile(opponents[index(seat)], Disclosure::open);
  };
  const SeatSet rational =
      seats.filter([&](Seat seat) { return seat == ours || profile_of(seat).is_rational(); });
  for (const Seat seat : seats) {
    if (seat == ours) continue;
    Profile& profile = profile_of(seat);
    const SeatSet sharers = profile.model.makes_errors() ? seats : rational | SeatSet::only(seat);
    const double fair_share = 1.0 / sharers.size();
    profile.add_surplus(static_cast<float>(share_of_win(result, seat) - fair_share));
  }
}

}  // namespace ghost::champion
