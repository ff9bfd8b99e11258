#include "engine/strategy/champion/private_outlook.hpp"

#include <algorithm>
#include <cmath>

#include "engine/strategy/champion/tune.hpp"

namespace ghost::champion {
namespace {

constexpr float tiny = 1e-6F;

float ratio(float part, float whole) {
  return std::min(1.0F, (part + tiny / 2) / (whole + tiny));
}

/// Multiplies the odds of a chance.
float tilt(float chance, float factor) {
  return chance * factor / (chance * factor + 1 - chance);
}

/// Works out one sequence's outlook from its continuations.
class Appraisal {
 public:
  Appraisal(Lookahead<PrivateOutlook>& lookahead, const Spot& spot)
      : scene_{&lookahead.scene()},
        spot_{spot},
        mover_{Scene::mover_lane(spot)},
        last_{scene_->last_mover_lane(spot)},
        next_{scene_->next_mover_lane(spot)},
        letters_{conceivable_letters(*scene_, spot)},
        word_{chance_of_word(*scene_, spot)} {
    gather(lookahead);
  }

  PrivateOutlook outlook() const {
    const Lanes unknown_word = 1 - knows_word_;
    PrivateOutlook outlook{.knows = knows_word_ + unknown_word * knows_onward_,
                           .fears = knows_word_ * Lanes::only(last_) + unknown_word * fears_onward_,
                           .surest_word = std::max(word_, surest_onward_)};
    if (mover_ == our_lane) {
      outlook.loss = outlook.loss_if_lost = best_choice().loss;
    } else {
      appraise_their_turn(outlook);
    }
    if (scene_->words_end_rounds()) {
      const float finished = last_ == our_lane ? 1 : 0;
      outlook.loss = either(word_, finished, outlook.loss);
      outlook.loss_if_lost = either(word_, finished, outlook.loss_if_lost);
    }
    return outlook;
  }

  struct Choice {
    enum Kind { challenge, letter, bluff } kind = bluff;
    char chosen_letter = 0;
    float loss = 2;
  };

  Choice best_choice() const {
    Choice best;
    const auto consider = [&](const Choice& choice) {
      if (choice.loss < best.loss) best = choice;
    };
    // A challenge that fails still teaches us a word, and a bluff that fails teaches nothing.
    if (scene_->can_challenge(spot_)) consider({Choice::challenge, 0, (surest_onward_ < TUNE(sure, 0.99F) ? TUNE(lesson, 0.9F) : 1) * loss_of_challenge()});
    if (spot_.at.length == max_word_length) return best;
    for (int choice = 0; const char letter : letters_) {
      consider({Choice::letter, letter, branches_[choice++].loss});
    }
    if (letters_ != all_letters) {
      consider({Choice::bluff, 0, TUNE(bluff, 0.98F) - scene_->temper(next_).misses_bluffs.chance()});
    }
    return best;
  }

  LetterSet letters() const { return letters_; }

 private:
  /// One letter, as the mover and we see it.
  struct Branch {
    float safe;       // the chances that the mover knows words there and thinks it safe,
    float unsafe;     // or that it does not,
    float loss;       // our chance of losing after it
    float loss_if_lost;
    float next_knows;
    float visits;
  };

  void gather(Lookahead<PrivateOutlook>& lookahead) {
    const Lanes strange = strange_words();
    Lanes knows_none = 1 - strange;
    Lanes fears_none = 1 - 0.5F * strange;
    strange_ = strange[mover_];
    no_way_out_ = 1 - 0.5F * strange_;
    for (int choice = 0; const char letter : letters_) {
      const Spot next = scene_->step(spot_, letter);
      const PrivateOutlook after = lookahead.outlook(next);
      knows_none = knows_none * (1 - after.knows);
      fears_none = fears_none * (1 - after.fears);
      surest_onward_ = std::max(surest_onward_, after.surest_word);
      const float safe = std::max(0.0F, after.knows[mover_] - after.fears[mover_]);
      no_way_out_ *= 1 - safe;
      branches_[choice++] = {safe, after.fears[mover_], after.loss, after.loss_if_lost,
                             after.knows[next_], next.footprint != nullptr ? next.footprint->visits : 0.0F};
    }
    knows_onward_ = 1 - knows_none;
    fears_onward_ = 1 - fears_none;
    fears_onward_[mover_] = std::max(0.0F, no_way_out_ - knows_none[mover_]);

    // The next player's last letter showed that it knows some word here, if not which.
    const bool has_moved =
        spot_.at.length + 1 - scene_->lineup().players >= scene_->groundwork().rules().opening;
    for (int choice = 0; choice < letters_.size(); ++choice) {
      Branch& branch = branches_[choice];
      float follows = ratio(branch.next_knows, has_moved ? knows_onward_[next_] : 1);
      if (mover_ == our_lane && branch.loss > branch.loss_if_lost) follows = tilt(follows, TUNE(hope, 0.5F));
      branch.loss = either(follows, branch.loss, branch.loss_if_lost);
      if (mover_ == our_lane && spot_.footprint != nullptr) {
        // A try costs one round, and what it finds pays in every round that comes this way again.
        const float visits = spot_.footprint->visits;
        const float curiosity = follows < 0.01F ? TUNE(cur1, 0.1F) * std::pow(visits, TUNE(pw, 1)) : TUNE(cur2, 0.1F) * std::pow(visits, TUNE(pw, 1)) / std::pow(1 + branch.visits, TUNE(fall, 2));
        if (branch.loss < 0.99F) branch.loss = tilt(branch.loss, 1 / (1 + curiosity));
      }
    }
    read_notes();
  }

  /// For each opponent, the chance that it knows a word that goes on by a letter not in `letters_`.
  Lanes strange_words() const {
    const float breadth = spot_.planned == no_node
                              ? TUNE(off, 1)
                              : (TUNE(s0, 0.5F) + TUNE(s1, 1) * static_cast<float>(std::min(letters_.size() - 1, 6))) *
                                    std::pow(TUNE(decay, 0.7F), static_cast<float>(std::max(0, spot_.at.length - 3)));
    Lanes strange;
    for (int lane = 1; lane < scene_->lineup().lanes(); ++lane) {
      const float expected = std::max(breadth, TUNE(sfloor, 0.05F)) * (scene_->temper(lane).surprises.chance() + 0.01F);
      strange[lane] = expected / (1 + expected);
    }
    return strange;
  }

  void read_notes() {
    for (int lane = 1; lane < scene_->lineup().lanes(); ++lane) {
      knows_word_[lane] = word_ * scene_->temper(lane).vocabulary.chance();
      const Note* note = scene_->note(spot_, lane);
      if (note == nullptr || scene_->words().is_banned(spot_.at)) continue;
      if (lane == mover_) note_ = note;
      if (note->named_it) knows_word_[lane] = word_;
      if (note->was_stumped) knows_word_[lane] = knows_onward_[lane] = fears_onward_[lane] = 0;
    }
  }

  float loss_of_challenge() const {
    const float knows_onward = knows_onward_[last_];
    // A word that it does not know is no warning to it, and one that it knows it seldom finishes.
    const float if_word = word_ * (knows_onward + TUNE(finish, 0.3F) * (1 - knows_onward) * scene_->temper(last_).vocabulary.chance());
    const float if_bluff = (1 - word_) * (1 - knows_onward) * (TUNE(b0, 0.001F) + 0.2F * scene_->temper(last_).bluffs.chance());
    const float if_honest = (1 - word_) * knows_onward;
    return if_honest * (1 - scene_->temper(last_).stumped.chance()) / (if_word + if_bluff + if_honest + tiny);
  }

  void appraise_their_turn(PrivateOutlook& outlook) const {
    const Temper& temper = scene_->temper(mover_);
    const float calls_word = ratio(knows_word_[mover_], outlook.knows[mover_] + tiny);
    const float if_called = last_ == our_lane ? 1 : 0;
    const float hoped = tilt(surest_onward_, TUNE(name, 1));
    const float unseen_word = tilt(word_, TUNE(unseen, 0.5F));
    const float if_doubted = if_called * (1 - (1 - unseen_word) * hoped);
    const float playing_on = loss_after_their_letter();
    outlook.loss = either(scene_->can_challenge(spot_) ? calls_word : 0, if_called, playing_on);
    outlook.loss_if_lost = (1 - temper.misses_bluffs.chance()) * if_doubted;
    if (note_ == nullptr || !scene_->can_challenge(spot_)) return;

    // What it did here before, it will do again.
    const auto challenges = static_cast<float>(note_->challenges);
    const auto moves = static_cast<float>(note_->times_played_on());
    if (challenges + moves == 0) return;
    if (moves > 0 && scene_->words().is_changed(spot_.at) && surest_onward_ < 0.5F) return;
    const float plays_on = moves / (challenges + moves);
    outlook.loss = outlook.loss_if_lost = either(plays_on, playing_on, if_doubted);
    if (challenges > 0 && word_ > 0.5F) return;
    const float fears = ratio(fears_onward_[mover_], knows_onward_[mover_]);
    outlook.knows[mover_] = plays_on;
    outlook.fears[mover_] = plays_on * fears;
  }

  float loss_after_their_letter() const {
    const float strange_loss = next_ == our_lane ? TUNE(strange, 0.7F) : 0.5F / static_cast<float>(scene_->lineup().players);
    float safe = 0.5F * strange_ + tiny;
    float unsafe = safe;
    float loss_if_safe = safe * strange_loss;
    float loss_if_unsafe = loss_if_safe;
    float seen = 0;
    float loss_if_seen = 0;
    for (int choice = 0; const char letter : letters_) {
      const Branch& branch = branches_[choice++];
      safe += branch.safe;
      unsafe += branch.unsafe;
      loss_if_safe += branch.safe * branch.loss;
      loss_if_unsafe += branch.unsafe * branch.loss;
      const float times = note_ != nullptr ? static_cast<float>(note_->times(letter)) : 0;
      seen += times;
      loss_if_seen += times * branch.loss;
    }
    const float skilful = either(ratio(1 - no_way_out_, knows_onward_[mover_]), loss_if_safe / safe,
                                 loss_if_unsafe / unsafe);
    const float careless = (loss_if_safe + loss_if_unsafe) / (safe + unsafe);
    const float expected = (1 - scene_->temper(mover_).bluffs.chance()) * either(TUNE(skill, 0.8F), skilful, careless);
    const float prior = TUNE(alpha, 1);
    return (prior * TUNE(optimism, 1) * expected + loss_if_seen) / (prior + seen);
  }

  const Scene* scene_;
  Spot spot_;
  int mover_;
  int last_;
  int next_;
  LetterSet letters_;
  float word_;
  float surest_onward_ = 0;
  float strange_ = 0;
  float no_way_out_ = 1;
  Lanes knows_word_;
  Lanes knows_onward_;
  Lanes fears_onward_;
  const Note* note_ = nullptr;  // the mover's
  std::array<Branch, alphabet_size> branches_;
};

}  // namespace

float chance_of_word(const Scene& scene, const Spot& spot) {
  const MatchTrie& words = scene.words();
  if (spot.at.length < words.dictionary().min_length() || words.is_banned(spot.at)) return 0;
  if (words.is_added(spot.at)) return 1;
  if (spot.footprint != nullptr && spot.footprint->ruling != Ruling::none) {
    return spot.footprint->ruling == Ruling::taken ? 1 : 0;
  }
  if (words.is_word(spot.at)) return 0.999F * (1 - scene.lineup().refusals.chance());
  const float from_list = spot.planned != no_node ? scene.groundwork().hunches()->chance(spot.planned) : TUNE(stray, 0.01F);
  const float from_verdicts = spot.footprint != nullptr ? 0.01F * spot.footprint->hunch : 0;
  return std::max(from_list, from_verdicts);
}

LetterSet conceivable_letters(const Scene& scene, const Spot& spot) {
  if (spot.at.length == max_word_length) return {};
  LetterSet letters = scene.words().letters(spot.at);
  if (spot.planned != no_node) letters = letters | scene.groundwork().trie().letters(spot.planned);
  return spot.footprint != nullptr ? letters | spot.footprint->onward : letters;
}

PrivateOutlook PrivateOutlook::solve(Lookahead<PrivateOutlook>& lookahead, const Spot& spot) {
  return Appraisal{lookahead, spot}.outlook();
}

PrivateOutlook PrivateOutlook::guess(const Scene& scene, const Spot& spot) {
  if (!scene.words().starts_word(spot.at)) return {.knows = 0.1F, .loss = 0.9F, .loss_if_lost = 0.9F};
  const bool is_doomed = scene.words().doomed(spot.at).contains(scene.lineup().turn);
  const float loss = is_doomed ? 0.7F : 0.3F;
  return {.knows = 0.8F, .fears = 0.4F, .loss = loss, .loss_if_lost = loss, .surest_word = 0.9F};
}

Move choose_move(Lookahead<PrivateOutlook>& lookahead, const Spot& spot, const Round& round, Random random) {
  const Appraisal appraisal{lookahead, spot};
  const auto [kind, letter, loss] = appraisal.best_choice();
  const Scene& scene = lookahead.scene();
  const Spelling& spelling = scene.groundwork().spelling();
  if (loss < TUNE(lost, 0.95F)) {
    if (kind == Appraisal::Choice::challenge) return Move::challenge();
    if (kind == Appraisal::Choice::letter) return Move::add(letter);
    return Move::add(spelling.draw_letter(round.sequence.view(), all_letters - appraisal.letters(), random));
  }
  if (round.can_challenge() && random.chance(TUNE(harvest, 0.05F))) return Move::challenge();
  LetterSet followed, open;
  for (const char l : all_letters) {
    const Spot next = scene.step(spot, l);
    if (chance_of_word(scene, next) > 0.9F) continue;
    const Note* note = scene.note(next, scene.next_mover_lane(spot));
    (note != nullptr && note->times_played_on() > 0 ? followed : open).insert(l);
  }
  if (!followed.empty() && (open.empty() || random.chance(TUNE(deeper, 0.4F)))) return Move::add(random.pick(followed));
  if (open.empty()) return Move::add('a');
  if (random.chance(TUNE(wild, 0.1F))) return Move::add(random.pick(open));
  return Move::add(spelling.draw_letter(round.sequence.view(), open, random));
}

}  // namespace ghost::champion
