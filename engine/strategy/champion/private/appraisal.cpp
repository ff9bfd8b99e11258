#include "engine/strategy/champion/private/appraisal.hpp"

#include <algorithm>

#include "engine/strategy/champion/planning/curiosity.hpp"

namespace ghost::champion {
namespace {

constexpr float tiny = 1e-6F;

/// A conditional chance, which is even if nothing is known.
float ratio(float part, float whole) {
  return std::min(1.0F, (part + tiny / 2) / (whole + tiny));
}

/// Tilts what we have not tried in our favour, so that we come to try it.
constexpr float hope = 0.5F;

}  // namespace

Appraisal::Appraisal(Lookahead<PrivateOutlook>& lookahead, const Spot& spot)
    : scene_{&lookahead.scene()},
      spot_{spot},
      mover_{Scene::mover_lane(spot)},
      last_{scene_->last_mover_lane(spot)},
      next_{scene_->next_mover_lane(spot)},
      letters_{conceivable_letters(*scene_, spot)},
      word_{chance_of_word(*scene_, spot)} {
  gather_branches(lookahead);
  for (int choice = 0; choice < letters_.size(); ++choice) settle_loss(branches_[choice]);
  read_notes();
}

PrivateOutlook Appraisal::outlook() const {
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

Appraisal::Choice Appraisal::best_choice() const {
  constexpr float loss_of_bluff = 0.98F;
  Choice best;
  const auto consider = [&](std::optional<Move> move, float loss) {
    if (loss < best.loss) best = {move, loss};
  };
  if (scene_->can_challenge(spot_)) {
    // A challenge that fails is not all loss if it teaches us a word.
    const float discount = surest_onward_ < 0.99F ? 0.9F : 1;
    consider(Move::challenge(), discount * loss_of_challenge());
  }
  if (spot_.at.length == max_word_length) return best;
  for (int choice = 0; const char letter : letters_) {
    consider(Move::add(letter), branches_[choice++].loss);
  }
  if (letters_ != all_letters) {
    consider(std::nullopt, loss_of_bluff - scene_->temper(next_).misses_bluffs.chance());
  }
  return best;
}

void Appraisal::gather_branches(Lookahead<PrivateOutlook>& lookahead) {
  // A word of which we have no idea is as likely to doom its owner as to save it.
  const Lanes strange = strange_words();
  Lanes knows_none = 1 - strange;
  Lanes fears_none = 1 - 0.5F * strange;
  strange_ = strange[mover_];
  no_way_out_ = 1 - 0.5F * strange_;
  for (int choice = 0; const char letter : letters_) {
    const Spot next = scene_->step(spot_, letter);
    const PrivateOutlook after = lookahead.outlook(next);
    const float safe = std::max(0.0F, after.knows[mover_] - after.fears[mover_]);
    knows_none = knows_none * (1 - after.knows);
    fears_none = fears_none * (1 - after.fears);
    no_way_out_ *= 1 - safe;
    surest_onward_ = std::max(surest_onward_, after.surest_word);
    branches_[choice++] = {.safe = safe,
                           .unsafe = after.fears[mover_],
                           .next_knows = after.knows[next_],
                           .loss = after.loss,
                           .loss_if_lost = after.loss_if_lost,
                           .visits = next.visits()};
  }
  knows_onward_ = 1 - knows_none;
  fears_onward_ = 1 - fears_none;
  fears_onward_[mover_] = std::max(0.0F, no_way_out_ - knows_none[mover_]);
}

/// For each opponent, the chance that it knows a word that goes on by a letter not in `letters_`.
Lanes Appraisal::strange_words() const {
  // There is more room for such words where ours branch widely, and less with every letter.
  constexpr std::array room_by_length{1.0F,  1.0F,  1.0F,  1.0F,  0.7F,  0.49F, 0.34F,
                                      0.24F, 0.17F, 0.12F, 0.08F, 0.06F, 0.04F, 0.03F};
  const float breadth = static_cast<float>(std::min(letters_.size(), 7)) - 0.5F;
  const std::size_t length = std::min<std::size_t>(spot_.at.length, room_by_length.size() - 1);
  const float room =
      spot_.planned == no_node ? 1 : std::max(0.05F, breadth * room_by_length[length]);
  Lanes strange;
  for (int lane = 1; lane < scene_->lineup().lanes(); ++lane) {
    const float expected = room * (scene_->temper(lane).surprises.chance() + 0.01F);
    strange[lane] = expected / (1 + expected);
  }
  return strange;
}

/// Folds `loss_if_lost` into `loss`, by the chance that the next player can follow the letter.
void Appraisal::settle_loss(Branch& branch) const {
  // The next player's last letter showed that it knows some word here, if not which.
  const bool has_moved =
      spot_.at.length + 1 - scene_->lineup().players >= scene_->groundwork().rules().opening;
  const bool is_ours = mover_ == our_lane;
  float follows = ratio(branch.next_knows, has_moved ? knows_onward_[next_] : 1);
  if (is_ours && branch.loss > branch.loss_if_lost) follows = tilt(follows, hope);
  branch.loss = either(follows, branch.loss, branch.loss_if_lost);
  if (!is_ours || branch.loss >= 0.99F) return;
  // Where the opponent cannot follow, each try is a new guess at a word.
  const int tries = follows < 0.01F ? 0 : branch.visits;
  branch.loss = loss_to_the_curious(branch.loss, tries, spot_.visits());
}

void Appraisal::read_notes() {
  for (int lane = 1; lane < scene_->lineup().lanes(); ++lane) {
    knows_word_[lane] = word_ * scene_->temper(lane).vocabulary.chance();
    const Note* note = scene_->note(spot_, lane);
    if (note == nullptr || scene_->words().is_banned(spot_.at)) continue;
    if (lane == mover_) note_ = note;
    if (note->named_it) knows_word_[lane] = word_;
    if (note->was_stumped) knows_word_[lane] = knows_onward_[lane] = fears_onward_[lane] = 0;
  }
}

/// Weighs the three reasons for which the last player may have played as it did.
float Appraisal::loss_of_challenge() const {
  const Temper& temper = scene_->temper(last_);
  const float knows_onward = knows_onward_[last_];
  // A word that it does not know is no warning to it, and one that it knows it seldom finishes.
  const float finished_knowingly = 0.3F * (1 - knows_onward) * temper.vocabulary.chance();
  const float if_word = word_ * (knows_onward + finished_knowingly);
  const float if_bluff =
      (1 - word_) * (1 - knows_onward) * (0.001F + 0.2F * temper.bluffs.chance());
  const float if_honest = (1 - word_) * knows_onward;
  return if_honest * (1 - temper.stumped.chance()) / (if_word + if_bluff + if_honest + tiny);
}

void Appraisal::appraise_their_turn(PrivateOutlook& outlook) const {
  const bool can_challenge = scene_->can_challenge(spot_);
  const float calls_word = ratio(knows_word_[mover_], outlook.knows[mover_] + tiny);
  const float if_called = last_ == our_lane ? 1 : 0;
  // Doubted, we escape if the sequence is no word and we can name one.
  const float if_doubted = if_called * (1 - (1 - tilt(word_, hope)) * surest_onward_);
  const float playing_on = loss_after_their_letter();
  outlook.loss = either(can_challenge ? calls_word : 0, if_called, playing_on);
  outlook.loss_if_lost = (1 - scene_->temper(mover_).misses_bluffs.chance()) * if_doubted;
  if (note_ == nullptr || !can_challenge) return;

  // What it did here before, it will do again, unless this match has taken its words away.
  const auto challenges = static_cast<float>(note_->challenges);
  const auto moves = static_cast<float>(note_->times_played_on());
  if (challenges + moves == 0) return;
  if (moves > 0 && scene_->words().is_changed(spot_.at) && surest_onward_ < 0.5F) return;
  const float plays_on = moves / (challenges + moves);
  outlook.loss = outlook.loss_if_lost = either(plays_on, playing_on, if_doubted);
  const bool called_a_word = challenges > 0 && word_ > 0.5F;
  if (called_a_word) return;
  outlook.knows[mover_] = plays_on;
  outlook.fears[mover_] = plays_on * ratio(fears_onward_[mover_], knows_onward_[mover_]);
}

float Appraisal::loss_after_their_letter() const {
  constexpr float skill = 0.8F;
  const float strange_loss =
      next_ == our_lane ? 0.7F : 0.5F / static_cast<float>(scene_->lineup().players);
  float safe = 0.5F * strange_ + tiny;
  float unsafe = safe;
  float loss_if_safe = safe * strange_loss;
  float loss_if_unsafe = loss_if_safe;
  float seen = 0;
  float loss_if_seen = 0;
  for (int choice = 0; const char letter : letters_) {
    const Branch& branch = branches_[choice++];
    const float times = note_ != nullptr ? static_cast<float>(note_->times(letter)) : 0;
    safe += branch.safe;
    unsafe += branch.unsafe;
    seen += times;
    loss_if_safe += branch.safe * branch.loss;
    loss_if_unsafe += branch.unsafe * branch.loss;
    loss_if_seen += times * branch.loss;
  }
  const float skilful = either(ratio(1 - no_way_out_, knows_onward_[mover_]), loss_if_safe / safe,
                               loss_if_unsafe / unsafe);
  const float careless = (loss_if_safe + loss_if_unsafe) / (safe + unsafe);
  const float honest = 1 - scene_->temper(mover_).bluffs.chance();
  // The picture counts as one more sighting.
  return (honest * either(skill, skilful, careless) + loss_if_seen) / (1 + seen);
}

}  // namespace ghost::champion
