#include "engine/strategy/champion/memory/profile.hpp"

#include <numeric>

namespace ghost::champion {
namespace {

constexpr std::uint16_t first_streak_needed = 8;
constexpr std::uint16_t settled_streak = 512;
constexpr float least_belief_to_keep = 1e-3F;
/// Move histories take far more observations to learn than a style does.
constexpr std::uint16_t choices_to_settle = 20'000;

/// Bayes' rule for a trait that may change at any moment, so no probability falls to zero.
template <class Beliefs>
void update(Beliefs& beliefs, const Beliefs& likelihoods) {
  constexpr float chance_of_change = 1e-4F;
  constexpr float chance_of_noise = 1e-4F;
  for (std::size_t index = 0; index < beliefs.size(); ++index) {
    beliefs[index] = (beliefs[index] + chance_of_change) * (likelihoods[index] + chance_of_noise);
  }
  const float total = std::accumulate(beliefs.begin(), beliefs.end(), 0.0F);
  for (float& belief : beliefs) belief /= total;
}

QuantizedChance median(const ByVocabulary& beliefs) {
  std::size_t level = 1;
  for (float below = beliefs[0] + beliefs[1]; below < 0.5F && level + 1 < beliefs.size();) {
    below += beliefs[++level];
  }
  return QuantizedChance{QuantizedChance::levels[level]};
}

}  // namespace

void Rate::count(bool hit) {
  constexpr float remembered_trials = 200;
  const float kept = trials < remembered_trials ? 1 : 1 - 1 / remembered_trials;
  hits = kept * hits + (hit ? 1.0F : 0.0F);
  trials = kept * trials + 1;
}

OpponentModel OpponentModel::typical() const {
  OpponentModel typical{.style = style, .vocabulary = vocabulary, .novel_words = novel_words};
  if (misses_words != QuantizedChance{}) typical.misses_words = QuantizedChance{0.25F};
  if (misses_bluffs != QuantizedChance{}) typical.misses_bluffs = QuantizedChance{0.12F};
  return typical;
}

Profile Profile::unknown_opponent(bool is_open) {
  Profile profile{.streak_needed = first_streak_needed};
  profile.styles.fill(1.0F / style_count);
  if (is_open) {
    profile.vocabularies = {0, 0.05F, 0.05F, 0.05F, 0.05F, 0.05F, 0.05F, 0.7F};
  } else {
    profile.vocabularies = {0, 0.05F, 0.1F, 0.15F, 0.3F, 0.15F, 0.1F, 0.15F};
    profile.novel_words = {.hits = 1, .trials = 10};
  }
  profile.update_model();
  return profile;
}

void Profile::weigh_styles(const ByStyle& likelihoods) {
  update(styles, likelihoods);
  if (choices < choices_to_settle) ++choices;
  const auto likeliest = std::ranges::max_element(styles) - styles.begin();
  // Any style looks unlikely now and then by chance, so replacing an old one needs more evidence.
  const bool keeps_style =
      streak >= settled_streak && styles[likeliest_style] > least_belief_to_keep;
  if (likeliest == likeliest_style || keeps_style) {
    if (streak < settled_streak) ++streak;
    return;
  }
  // After each change of style, a longer streak is needed before the new style is believed.
  if (streak >= streak_needed)
    streak_needed = std::min<std::uint16_t>(2 * streak_needed, settled_streak / 2);
  likeliest_style = static_cast<std::uint8_t>(likeliest);
  streak = 0;
}

/// A player adds a letter if it knows a longer word and does not know the sequence as a word.
void Profile::weigh_vocabularies(const VocabularyEvidence& evidence) {
  const auto& [here, before, is_word, challenged] = evidence;
  ByVocabulary likelihoods{};
  for (std::size_t level = 1; level < likelihoods.size(); ++level) {
    const float lacks = 1 - QuantizedChance::levels[level];
    const auto knows_one_of = [&](float words) { return 1 - std::pow(lacks, words); };
    const float goes_on = is_word ? lacks * knows_one_of(here - 1) : knows_one_of(here);
    const float plays_on = std::min(1.0F, goes_on / (before ? knows_one_of(*before) : 1));
    likelihoods[level] = challenged ? 1 - plays_on : plays_on;
  }
  update(vocabularies, likelihoods);
}

void Profile::weigh_rationality(const RationalityEvidence& evidence) {
  // A rational player whose models differ from ours has other best moves now and then.
  constexpr float share_like_ours = 0.75F;
  constexpr float least_chance = 0.1F;
  const float if_like_ours =
      evidence.is_good ? 1 / std::max(evidence.minimax_is_good, least_chance) : 0;
  rationality += std::log(share_like_ours * if_like_ours + 1 - share_like_ours);
  rationality = std::clamp(rationality, -most_rationality, most_rationality);
}

bool Profile::is_rational() const {
  if (wins_too_much()) return true;
  return rationality > 0 && !is_proven_baseline() && !model.makes_errors();
}

bool Profile::is_proven_baseline() const {
  return model.is_predictable && streak >= settled_streak;
}

void Profile::update_model() {
  model = {.style = streak >= streak_needed ? static_cast<Style>(likeliest_style) : Style::blended,
           .vocabulary = median(vocabularies),
           .misses_words = misses_words.quantized(),
           .misses_bluffs = misses_bluffs.quantized(),
           .bluffs = bluffs.quantized(),
           .names_no_word = names_no_word.quantized(),
           .novel_words = novel_words.quantized()};
  if (model.style == Style::contest) model.bluffs = {};  // its letters include its bluffs
  model.is_predictable =
      model.style < Style::popular && model.bits() == OpponentModel{.style = model.style}.bits();
}

bool Profile::is_settled() const {
  if (model.is_predictable) return is_proven_baseline() && styles[likeliest_style] > 0.5F;
  return choices >= choices_to_settle && streak >= streak_needed;
}

}  // namespace ghost::champion
