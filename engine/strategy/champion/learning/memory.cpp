#include "engine/strategy/champion/learning/memory.hpp"

#include <numeric>

namespace ghost::champion {

LetterSet Note::letters_played() const {
  LetterSet played;
  for (const char letter : all_letters) {
    if (times(letter) > 0) played.insert(letter);
  }
  return played;
}

int Note::times_played_on() const {
  return std::accumulate(letters.begin(), letters.end(), 0);
}

bool Note::record(Move move) {
  constexpr int remembered_moves = 48;
  if (turns < UINT16_MAX) ++turns;
  const int moves = times_played_on() + challenges;
  // Whether to challenge hardly varies, so a first change of mind outweighs the whole past.
  const bool changed_its_mind = challenges == (move.is_challenge() ? 0 : moves);
  if (changed_its_mind || moves >= remembered_moves) {
    const int divisor = changed_its_mind ? 1 + moves / 2 : 2;
    for (std::uint8_t& count : letters) count = static_cast<std::uint8_t>(count / divisor);
    challenges = static_cast<std::uint8_t>(challenges / divisor);
  }
  std::uint8_t& count = move.is_challenge() ? challenges : letters[move.letter() - 'a'];
  return ++count <= 4 || moves % 8 == 0;
}

Profile& Memory::profile(OpponentId opponent, Disclosure disclosure) {
  profiles_.make_room();
  const bool is_new = find_profile(opponent, disclosure) == nullptr;
  Profile& profile = profiles_.obtain(profile_key(opponent, disclosure));
  if (is_new) profile = Profile::stranger(disclosure == Disclosure::open);
  return profile;
}

Note& Memory::note(OpponentId opponent, int players, SequenceKey sequence) {
  notes_.make_room();
  return notes_.obtain(note_key(opponent, players, sequence));
}

Footprint& Memory::footprint(SequenceKey sequence) {
  footprints_.make_room();
  return footprints_.obtain(static_cast<std::uint64_t>(sequence));
}

void Memory::leave_footprints(SequenceKey root, std::string_view letters) {
  SequenceKey key = root;
  for (const char letter : letters) {
    Footprint& passed = footprint(key);
    passed.onward.insert(letter);
    ++passed.revision;
    key = extend(key, letter);
  }
  ++footprint(key).revision;
}

}  // namespace ghost::champion
