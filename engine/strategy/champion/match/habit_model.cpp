#include "engine/strategy/champion/match/habit_model.hpp"

#include "engine/strategy/champion/memory/move_chances.hpp"

namespace ghost::champion {
namespace {

std::uint64_t habit_key(SequenceKey sequence, int players) {
  return mix(static_cast<std::uint64_t>(sequence), players);
}

}  // namespace

HabitModel::HabitModel(const Memory& memory, const GameTables& tables, OpponentId opponent,
                       int players)
    : root_{tables.root_key()} {
  if (const Profile* profile = memory.find_profile(opponent, Disclosure::open)) {
    style_ = profile->model.style;
  }
  for (std::vector unvisited{root_}; !unvisited.empty();) {
    const SequenceKey sequence = unvisited.back();
    unvisited.pop_back();
    const SeenSequence* seen = memory.find_seen_sequence(sequence);
    if (seen == nullptr) continue;
    for (int seats = min_players; seats <= players; ++seats) {
      const MoveHistory* history = memory.find_history(opponent, seats, sequence);
      if (history != nullptr) played_.emplace(habit_key(sequence, seats), history->played);
    }
    for (const char letter : seen->onward) unvisited.push_back(extend(sequence, letter));
  }
}

void HabitModel::weigh_letters(const MatchTrie& words, Cursor at, std::string_view sequence,
                               std::span<float> weights) const {
  const LetterChances chances = LetterChances::expected(style_, words, at);
  const auto found = played_.find(habit_key(extend(root_, sequence), words.players()));
  const LetterCounts played = found != played_.end() ? found->second : LetterCounts{};
  std::ranges::transform(words.letters(at), weights.begin(), [&](char letter) {
    return chances[letter] + static_cast<float>(played[letter]);
  });
}

void HabitModel::weigh_moves(std::span<const MoveTraits> moves, std::span<float> weights) const {
  MoveChances chances;
  for (const MoveTraits& move : moves) chances.add(move);
  std::ranges::transform(moves, weights.begin(),
                         [&](const MoveTraits& move) { return chances.expected(style_, move); });
}

}  // namespace ghost::champion
