#include "engine/strategy/champion/learning/learning.hpp"

namespace ghost::champion {
namespace {

class RoundObserver {
 public:
  RoundObserver(Memory& memory, const GameTables& tables, const MatchView& view,
                Opponents opponents, const Verdict& verdict)
      : memory_{&memory},
        tables_{&tables},
        words_{&view.words()},
        verdict_{&verdict},
        round_{&verdict.round},
        opponents_{opponents},
        ours_{view.seat()} {}

  void observe_round() {
    RoundPosition step{words_->root(), Trie::root, tables_->root_key()};
    const Sequence opening = round_->opening();
    for (const char letter : opening.view()) step = advance(step, letter);
    for (const Move move : round_->moves) {
      observe_move(step, move);
      if (!move.is_challenge()) step = advance(step, move.letter());
    }
    if (verdict_->reason == Reason::failed_challenge || verdict_->reason == Reason::no_word) {
      observe_answer(step);
    }
    if (changed_) memory_->mark_seen(tables_->root_key(), round_->sequence.view());
  }

 private:
  /// A sequence of the round: its node in the match's trie and the plans' trie, and its memory key.
  struct RoundPosition {
    Cursor at;
    NodeId planned;
    SequenceKey key;
  };

  RoundPosition advance(const RoundPosition& from, char letter) const {
    return {words_->step(from.at, letter),
            from.planned == no_node ? no_node : tables_->trie().child(from.planned, letter),
            extend(from.key, letter)};
  }

  void observe_move(const RoundPosition& step, Move move) {
    const Seat seat = round_->mover(step.at.length - round_->opening_length());
    if (seat == ours_) return;
    Profile& profile = profile_of(seat);
    MoveHistory& history = history_on(seat, step.key);

    if (step.at.length > round_->opening_length()) {
      observe_knowledge(profile, step.at, move, history);
      observe_missed_challenges(profile, step.at, move, seat);
    }
    if (!move.is_challenge()) {
      observe_bluffing(profile, step, move.letter(), seat, history.played[move.letter()] == 0);
      if (tables_->is_open() && words_->letters(step.at).size() > 1) {
        profile.weigh_styles(style_likelihoods(step.at, move.letter(), history));
      }
    }
    profile.update_model();
    // A banned word is a different position, so its moves must not enter the usual history.
    if (words_->is_banned(step.at)) return;
    if (history.record(move) && !profile.model.is_predictable) changed_ = true;
  }

  ByStyle style_likelihoods(Cursor at, char letter, const MoveHistory& history) const {
    ByStyle likelihoods = chances_by_style(*words_, at, letter);
    float& blended = likelihoods[static_cast<int>(Style::blended)];
    blended = (blended + static_cast<float>(history.played[letter])) /
              static_cast<float>(1 + history.played.total());
    return likelihoods;
  }

  void observe_knowledge(Profile& profile, Cursor at, Move move, const MoveHistory& history) const {
    if (!words_->starts_word(at) || words_->is_changed(at)) return;
    if (tables_->is_open() && !words_->is_word(at)) {
      if (history.challenges > 0) profile.unrepeated_challenges.count(!move.is_challenge());
      // A random challenge says nothing about its vocabulary, nor does a later move here.
      if (profile.challenges_at_random() && (move.is_challenge() || history.turns > 0)) return;
    }
    // Repeating a move says nothing more about which words the opponent knows.
    const int times_before = move.is_challenge() ? history.challenges : history.played.total();
    if (times_before == 0) weigh_vocabulary(profile, at, move);
  }

  void weigh_vocabulary(Profile& profile, Cursor at, Move move) const {
    const auto words_from = [&](Cursor start) {
      return static_cast<float>(words_->listed_words(start)) / tables_->coverage();
    };
    const int earlier = at.length + 1 - round_->seats.size();
    std::optional<float> before;
    if (earlier > round_->opening_length()) {
      before = words_from(words_->find(round_->sequence.view().substr(0, earlier)));
    }
    profile.weigh_vocabularies({words_from(at), before, words_->is_word(at), move.is_challenge()});
  }

  /// Whether the sequence at `at` is known to start no word.
  bool starts_no_word(Cursor at) const {
    return !words_->starts_word(at) && (tables_->is_open() || verdict_->reason == Reason::no_word);
  }

  void observe_missed_challenges(Profile& profile, Cursor at, Move move, Seat seat) const {
    const bool played_on = !move.is_challenge();
    if (starts_no_word(at)) {
      // With a private dictionary the player may know a word that we lack, unless it names none.
      if (tables_->is_open() || !played_on || verdict_->loser == seat) {
        profile.misses_bluffs.count(played_on);
      }
    } else if (tables_->is_open() && words_->is_word(at)) {
      profile.misses_words.count(played_on);
    }
  }

  void observe_bluffing(Profile& profile, const RoundPosition& step, char letter, Seat seat,
                        bool is_new) const {
    const RoundPosition next = advance(step, letter);
    if (tables_->is_open()) {
      if (!words_->letters(step.at).empty()) profile.bluffs.count(starts_no_word(next.at));
      return;
    }
    if (step.planned == no_node || step.at.length >= tables_->planned_length()) return;
    const bool is_bluff = starts_no_word(next.at) && verdict_->loser == seat;
    // After an opening that it does not know, anyone must bluff.
    if (step.at.length > round_->opening_length()) profile.bluffs.count(is_bluff);
    if (is_new && !is_bluff) profile.novel_words.count(next.planned == no_node);
  }

  void observe_answer(const RoundPosition& end) {
    if (!round_->can_challenge() || round_->last_mover() == ours_) return;
    const Seat seat = round_->last_mover();
    const bool no_word = verdict_->reason == Reason::no_word;
    if (!no_word || words_->starts_word(end.at)) {
      Profile& profile = profile_of(seat);
      profile.names_no_word.count(no_word);
      profile.update_model();
    }
    if (tables_->is_open()) return;

    if (!words_->is_changed(end.at) &&
        std::exchange(history_on(seat, end.key).named_no_word, no_word) != no_word) {
      changed_ = true;
    }
    if (no_word) return;
    const SequenceKey root = tables_->root_key();
    const std::string_view word = verdict_->word.view();
    if (!std::exchange(history_on(seat, extend(root, word)).named_it, true)) {
      memory_->mark_seen(root, word);
    }
  }

  Profile& profile_of(Seat seat) {
    return memory_->profile(opponents_[index(seat)], tables_->rules().disclosure);
  }
  MoveHistory& history_on(Seat seat, SequenceKey sequence) {
    return memory_->history(opponents_[index(seat)], round_->seats.size(), sequence);
  }

  Memory* memory_;
  const GameTables* tables_;
  const MatchTrie* words_;
  const Verdict* verdict_;
  const Round* round_;
  Opponents opponents_;
  Seat ours_;
  bool changed_ = false;
};

}  // namespace

void observe_opponents(Memory& memory, const GameTables& tables, const MatchView& view,
                       Opponents opponents, const Verdict& verdict) {
  RoundObserver{memory, tables, view, opponents, verdict}.observe_round();
}

}  // namespace ghost::champion
