#include "engine/cipher/key.hpp"

#include <numeric>

#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

Key identity_key() {
  Key key;
  std::iota(key.values.begin(), key.values.end(), 'a');
  return key;
}

}  // namespace

Key random_key(KeyKind kind, Random& random) {
  Key shuffled = identity_key();
  random.shuffle(shuffled.values);
  if (kind == KeyKind::any) return shuffled;

  // Nineteen in twenty of all pair keys have 9 to 13 pairs.
  Key key = identity_key();
  const std::size_t pairs = 9 + random.below(5);
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    std::swap(key[shuffled.values[2 * pair]], key[shuffled.values[2 * pair + 1]]);
  }
  return key;
}

std::string substitute(const Key& key, std::string_view text) {
  std::string result{text};
  for (char& c : result) {
    if (is_letter(to_lower(c))) c = is_capital(c) ? to_upper(key[to_lower(c)]) : key[c];
  }
  return result;
}

PartialKey::PartialKey(KeyKind kind) : owner_{identity_key()}, kind_{kind} {
  options_.values.fill(all_letters);
}

Key PartialKey::known() const {
  Key key;
  key.values.fill(blank);
  for (const char cipher : fixed_) key[cipher] = options_[cipher].front();
  return key;
}

LetterSet PartialKey::take_changes() {
  return std::exchange(changed_, {});
}

bool PartialKey::remove(char cipher, LetterSet removed) {
  const LetterSet left = options_[cipher] - removed;
  if (left.empty()) return false;
  options_[cipher] = left;
  changed_.insert(cipher);

  const auto forbid = [this](LetterSet ciphers, LetterSet plain) {
    return std::ranges::all_of(ciphers,
                               [&](char other) { return restrict(other, all_letters - plain); });
  };
  if (left.size() == 1) {
    fixed_.insert(cipher);
    if (!forbid(all_letters - LetterSet::only(cipher), left)) return false;
  }
  // In a pair key, if x cannot stand for y then y cannot stand for x.
  return kind_ == KeyKind::any || forbid(removed, LetterSet::only(cipher));
}

bool PartialKey::find_partner(char cipher, LetterSet& untried) {
  if (const LetterSet free = options_[cipher] & unowned_; !free.empty()) {
    unowned_.erase(free.front());
    owner_[free.front()] = cipher;
    return true;
  }
  const LetterSet taken = options_[cipher] & untried;
  untried = untried - taken;
  for (const char plain : taken) {
    if (!find_partner(owner_[plain], untried)) continue;
    owner_[plain] = cipher;
    return true;
  }
  return false;
}

bool PartialKey::repair_matching() {
  LetterSet unmatched;
  for (const char plain : all_letters) {
    if (options_[owner_[plain]].contains(plain)) continue;
    unmatched.insert(owner_[plain]);
    unowned_.insert(plain);
  }
  return std::ranges::all_of(unmatched, [this](char cipher) {
    LetterSet untried = all_letters;
    return find_partner(cipher, untried);
  });
}

bool PartialKey::keep_matchable() {
  if (!repair_matching()) return false;

  // Draw an edge from each plain letter to its owner's options. Owners can change only along a
  // cycle, so the letters reachable from one letter cannot go to the owners of the other letters.
  const LetterSet unsettled =
      all_letters.filter([&](char plain) { return !fixed_.contains(owner_[plain]); });
  for (const char start : unsettled) {
    LetterSet reached = options_[owner_[start]];
    for (LetterSet visited = LetterSet::only(start);
         reached != visited && !(unsettled - reached).empty();) {
      const char next = (reached - visited).front();
      visited.insert(next);
      reached = reached | options_[owner_[next]];
    }
    for (const char plain : unsettled - reached) {
      if (!restrict(owner_[plain], all_letters - reached)) return false;
    }
    // The symmetry of a pair key may have broken the matching.
    if (has_changes()) return true;
  }
  return true;
}

}  // namespace ghost::cipher
