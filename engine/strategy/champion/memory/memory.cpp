#include "engine/strategy/champion/memory/memory.hpp"

namespace ghost::champion {

bool MoveHistory::record(Move move) {
  constexpr int remembered_moves = 48;
  if (turns < UINT16_MAX) ++turns;
  const int moves = played.total() + challenges;
  // Players are consistent about where they challenge, so a first change outweighs all the past.
  const bool changed_its_policy = challenges == (move.is_challenge() ? 0 : moves);
  if (changed_its_policy || moves >= remembered_moves) {
    const int divisor = changed_its_policy ? 1 + moves / 2 : 2;
    played = played.divided_by(divisor);
    challenges = static_cast<std::uint8_t>(challenges / divisor);
  }
  if (move.is_challenge()) {
    ++challenges;
  } else {
    played.add(move.letter());
  }
  return (move.is_challenge() ? challenges : played[move.letter()]) <= 4 || moves % 8 == 0;
}

Profile& Memory::profile(OpponentId opponent, Disclosure disclosure) {
  profiles_.make_room();
  const bool is_new = find_profile(opponent, disclosure) == nullptr;
  Profile& profile = profiles_.obtain(profile_key(opponent, disclosure));
  if (is_new) profile = Profile::unknown_opponent(disclosure == Disclosure::open);
  return profile;
}

MoveHistory& Memory::history(OpponentId opponent, int players, SequenceKey sequence) {
  histories_.make_room();
  return histories_.obtain(history_key(opponent, players, sequence));
}

SeenSequence& Memory::seen_sequence(SequenceKey sequence) {
  seen_sequences_.make_room();
  return seen_sequences_.obtain(static_cast<std::uint64_t>(sequence));
}

void Memory::mark_seen(SequenceKey root, std::string_view letters) {
  SequenceKey key = root;
  for (const char letter : letters) {
    SeenSequence& passed = seen_sequence(key);
    passed.onward.insert(letter);
    ++passed.revision;
    key = extend(key, letter);
  }
  ++seen_sequence(key).revision;
}

}  // namespace ghost::champion
