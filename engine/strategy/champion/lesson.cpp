#include "engine/strategy/champion/lesson.hpp"

#include <cmath>

#include "engine/strategy/champion/tune.hpp"
#include "engine/strategy/yardsticks.hpp"

namespace ghost::champion {
namespace {

/// Calls `rule(text, whether the referee took it as a word)` for all that the verdict shows.
void for_each_ruling(const Verdict& verdict, const auto& rule) {
  const std::string_view sequence = verdict.round.sequence.view();
  const std::string_view word = verdict.word.view();
  if (verdict.challenged && verdict.reason != Reason::completed_word) rule(sequence, false);
  if (verdict.ended_by_word()) {
    rule(word, true);
  } else if (word.size() > sequence.size() && word.starts_with(sequence)) {
    rule(word, false);
  }
}

class Lesson {
 public:
  Lesson(Memory& memory, const Groundwork& groundwork, const MatchView& view, Opponents opponents,
         const Verdict& verdict)
      : memory_{&memory},
        groundwork_{&groundwork},
        words_{&view.words()},
        verdict_{&verdict},
        round_{&verdict.round},
        opponents_{opponents},
        ours_{view.seat()} {}

  void learn() {
    watch_moves();
    watch_answer();
    if (!groundwork_->is_open()) {
      count_visits();
      for_each_ruling(*verdict_, [&](std::string_view text, bool is_word) { rule(text, is_word); });
    }
    if (has_news_) leave_footprints(round_->sequence.view());
  }

 private:
  /// One sequence of the round, and what we knew of it beforehand.
  struct Step {
    Cursor at;
    NodeId planned;
    SequenceKey key;
  };

  Step advance(const Step& from, char letter) const {
    return {words_->step(from.at, letter),
            from.planned == no_node ? no_node : groundwork_->trie().child(from.planned, letter),
            extend(from.key, letter)};
  }

  void watch_moves() {
    Step step{words_->root(), Trie::root, groundwork_->root_key()};
    for (int position = 0; position < round_->sequence.size(); ++position) {
      const char letter = round_->sequence[position];
      if (position >= round_->opening_length) watch(step, Move::add(letter));
      step = advance(step, letter);
      if (groundwork_->rules().completion == Completion::automatic && !groundwork_->is_open() &&
          position + 1 < round_->sequence.size() && words_->is_word(step.at)) {
        rule(round_->sequence.view().substr(0, position + 1), false);
      }
    }
    if (verdict_->challenged) watch(step, Move::challenge());
    end_ = step;
  }

  void watch(const Step& step, Move move) {
    const Seat seat = round_->seat_at(step.at.length);
    if (seat == ours_) return;
    Profile& profile = profile_of(seat);
    Note& note = memory_->note(opponents_[index(seat)], round_->seats.size(), step.key);
    const int moves = note.times_played_on();

    if (step.at.length > round_->opening_length) {
      // Doing the same again says nothing more about which words it knows.
      if ((move.is_challenge() ? note.challenges : moves) == 0) weigh_vocabulary(profile, step, move);
      watch_alertness(profile, step, move);
    }
    if (!move.is_challenge()) {
      watch_honesty(profile, step, move.letter(), seat, note.times(move.letter()) == 0);
      if (groundwork_->is_open() && words_->letters(step.at).size() > 1) {
        profile.weigh_styles(style_likelihoods(step.at, move.letter(), note, profile));
      }
    }
    profile.conclude();
    // Under a ban, the same sequence is another position.
    if (words_->is_banned(step.at)) return;
    if (note.record(move) && !profile.temper.is_predictable) has_news_ = true;
  }

  ByStyle style_likelihoods(Cursor at, char letter, const Note& note, const Profile& /*profile*/) const {
    ByStyle likelihoods{};
    for (int style = 0; style < style_count; ++style) {
      likelihoods[style] = LetterChances{static_cast<Style>(style), *words_, at}[letter];
    }
    float& personal = likelihoods[static_cast<int>(Style::personal)];
    personal = (personal + static_cast<float>(note.times(letter))) /
               static_cast<float>(1 + note.times_played_on());
    return likelihoods;
  }

  void weigh_vocabulary(Profile& profile, const Step& step, Move move) const {
    if (!words_->starts_word(step.at) || words_->is_changed(step.at)) return;
    const float coverage = groundwork_->is_open() ? 1 : groundwork_->hunches()->analogies().coverage();
    const auto words_at = [&](Cursor at) {
      const auto listed = static_cast<float>(words_->listed_words(at));
      return listed + (1 / coverage - 1) * (listed - TUNE(kin, 0.0F));
    };
    const int earlier = step.at.length + 1 - round_->seats.size();
    const bool has_moved = earlier > round_->opening_length;
    const float here = words_at(step.at);
    const float before = words_at(words_->find(round_->sequence.view().substr(0, std::max(earlier, 0))));

    ByVocabulary likelihoods{};
    for (std::size_t level = 1; level < likelihoods.size(); ++level) {
      const float lacks = 1 - Grade::levels[level];
      const float knew_some = has_moved ? 1 - std::pow(lacks, before) : 1;
      const float knows_onward = words_->is_word(step.at) ? lacks * (1 - std::pow(lacks, here - 1))
                                                          : 1 - std::pow(lacks, here);
      const float plays_on = std::min(1.0F, knows_onward / knew_some);
      likelihoods[level] = move.is_challenge() ? 1 - plays_on : plays_on;
    }
    profile.weigh_vocabularies(likelihoods);
  }

  /// Whether the sequence at `at` is known to start no word.
  bool is_dead(Cursor at) const {
    return !words_->starts_word(at) && (groundwork_->is_open() || verdict_->reason == Reason::no_word);
  }

  void watch_alertness(Profile& profile, const Step& step, Move move) const {
    const bool played_on = !move.is_challenge();
    if (is_dead(step.at)) {
      // With a private dictionary, it may know better. It does not if it then fails to name a word.
      if (groundwork_->is_open() || !played_on || verdict_->loser == round_->seat_at(step.at.length)) {
        profile.misses_bluffs.count(played_on);
      }
    } else if (groundwork_->is_open() && words_->is_word(step.at)) {
      profile.misses_words.count(played_on);
    }
  }

  void watch_honesty(Profile& profile, const Step& step, char letter, Seat seat, bool is_new) const {
    const Step next = advance(step, letter);
    if (groundwork_->is_open()) {
      if (!words_->letters(step.at).empty()) profile.bluffs.count(is_dead(next.at));
      return;
    }
    if (step.planned == no_node) return;
    const bool is_bluff = is_dead(next.at) && verdict_->loser == seat;
    // After an opening that it does not know, anyone must bluff.
    if (step.at.length > round_->opening_length) profile.bluffs.count(is_bluff);
    if (is_new && !is_bluff) profile.surprises.count(next.planned == no_node);
  }

  void watch_answer() {
    const bool was_asked = verdict_->reason == Reason::failed_challenge || verdict_->reason == Reason::no_word;
    if (!was_asked || !round_->can_challenge() || round_->last_mover() == ours_) return;
    const Seat seat = round_->last_mover();
    const bool is_stumped = verdict_->reason == Reason::no_word;
    if (!is_stumped || words_->starts_word(end_.at)) {
      Profile& profile = profile_of(seat);
      profile.stumped.count(is_stumped);
      profile.conclude();
    }
    if (groundwork_->is_open()) return;

    const OpponentId opponent = opponents_[index(seat)];
    const int players = round_->seats.size();
    if (!words_->is_changed(end_.at)) {
      Note& note = memory_->note(opponent, players, end_.key);
      if (std::exchange(note.was_stumped, is_stumped) != is_stumped) has_news_ = true;
    }
    if (is_stumped) return;
    Note& note = memory_->note(opponent, players, key_of(verdict_->word.view()));
    if (!std::exchange(note.named_it, true)) leave_footprints(verdict_->word.view());
  }

  void rule(std::string_view text, bool is_word) {
    const Cursor at = words_->find(text);
    // A house word or a repeat says nothing about other matches.
    if (words_->is_banned(at) || words_->is_added(at)) return;
    const Ruling ruling = is_word ? Ruling::taken : Ruling::refused;
    if (std::exchange(memory_->footprint(key_of(text)).ruling, ruling) == ruling) return;
    if (words_->is_word(at) && round_->can_challenge() && verdict_->reason != Reason::completed_word &&
        round_->last_mover() == ours_) {
      memory_->refusals().count(!is_word);
    }
    leave_footprints(text);
    if (is_word && !words_->is_word(at)) follow_analogies(text);
  }

  void follow_analogies(std::string_view word) {
    groundwork_->hunches()->analogies().for_each_guess(word, [&](std::string_view guess, float chance) {
      if (chance < TUNE(least3, 0.05F) || words_->is_word(words_->find(guess))) return;
      std::uint8_t& hunch = memory_->footprint(key_of(guess)).hunch;
      hunch = std::max(hunch, static_cast<std::uint8_t>(100 * chance));
      leave_footprints(guess);
    });
  }

  void count_visits() {
    const auto visit = [&](SequenceKey key) {
      std::uint16_t& visits = memory_->footprint(key).visits;
      if (visits < UINT16_MAX && std::has_single_bit(++visits)) has_news_ = true;
    };
    SequenceKey key = groundwork_->root_key();
    visit(key);
    const Sequence& path = verdict_->ended_by_word() ? verdict_->word : round_->sequence;
    for (const char letter : path.view()) visit(key = extend(key, letter));
  }

  void leave_footprints(std::string_view text) {
    SequenceKey key = groundwork_->root_key();
    for (const char letter : text) {
      Footprint& footprint = memory_->footprint(key);
      footprint.onward.insert(letter);
      ++footprint.revision;
      key = extend(key, letter);
    }
    ++memory_->footprint(key).revision;
  }

  SequenceKey key_of(std::string_view text) const {
    SequenceKey key = groundwork_->root_key();
    for (const char letter : text) key = extend(key, letter);
    return key;
  }

  Profile& profile_of(Seat seat) {
    return memory_->profile(opponents_[index(seat)], groundwork_->rules().disclosure);
  }

  Memory* memory_;
  const Groundwork* groundwork_;
  const MatchTrie* words_;
  const Verdict* verdict_;
  const Round* round_;
  Opponents opponents_;
  Seat ours_;
  Step end_{};
  bool has_news_ = false;
};

}  // namespace

void learn(Memory& memory, const Groundwork& groundwork, const MatchView& view, Opponents opponents,
           const Verdict& verdict) {
  Lesson{memory, groundwork, view, opponents, verdict}.learn();
}

void correct_words(MatchTrie& words, const Verdict& verdict) {
  for_each_ruling(verdict, [&](std::string_view text, bool is_word) {
    if (is_word) {
      words.add(text);
    } else if (words.is_word(words.find(text))) {
      words.ban(text);
    }
  });
}

}  // namespace ghost::champion
