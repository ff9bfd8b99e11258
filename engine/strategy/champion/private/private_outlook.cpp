#include "engine/strategy/champion/private/private_outlook.hpp"

#include <algorithm>

#include "engine/strategy/champion/private/appraisal.hpp"

namespace ghost::champion {

PrivateOutlook PrivateOutlook::solve(Lookahead<PrivateOutlook>& lookahead, const Spot& spot) {
  return Appraisal{lookahead, spot}.outlook();
}

PrivateOutlook PrivateOutlook::guess(const Scene& scene, const Spot& spot) {
  if (!scene.words().starts_word(spot.at)) {
    return {.knows = 0.1F, .loss = 0.9F, .loss_if_lost = 0.9F};
  }
  const bool is_doomed = scene.words().doomed(spot.at).contains(scene.lineup().turn);
  const float loss = is_doomed ? 0.7F : 0.3F;
  return {.knows = 0.8F, .fears = 0.4F, .loss = loss, .loss_if_lost = loss, .surest_word = 0.9F};
}

float chance_of_word(const Scene& scene, const Spot& spot) {
  constexpr float trust_in_our_list = 0.999F;
  constexpr float with_no_hunch = 0.01F;
  const MatchTrie& words = scene.words();
  if (spot.at.length < words.dictionary().min_length() || words.is_banned(spot.at)) return 0;
  if (words.is_added(spot.at)) return 1;
  const Footprint footprint = spot.footprint != nullptr ? *spot.footprint : Footprint{};
  if (footprint.ruling != Ruling::none) return footprint.ruling == Ruling::taken ? 1 : 0;
  if (words.is_word(spot.at)) return trust_in_our_list * (1 - scene.lineup().refusals.chance());
  const float from_list =
      spot.planned != no_node ? scene.groundwork().hunches()->chance(spot.planned) : with_no_hunch;
  return std::max(from_list, 0.01F * static_cast<float>(footprint.hunch));
}

LetterSet conceivable_letters(const Scene& scene, const Spot& spot) {
  if (spot.at.length == max_word_length) return {};
  LetterSet letters = scene.words().letters(spot.at);
  if (spot.planned != no_node) letters = letters | scene.groundwork().trie().letters(spot.planned);
  return spot.footprint != nullptr ? letters | spot.footprint->onward : letters;
}

}  // namespace ghost::champion
