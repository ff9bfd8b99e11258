// A round as every seat sees it: the letters so far, the moves that are legal, and its verdict.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/rules/rules.hpp"
#include "engine/words/letters.hpp"

namespace ghost {

class Move {
 public:
  static constexpr Move add(char letter) { return Move{letter, false}; }
  static constexpr Move challenge() { return Move{0, true}; }

  constexpr bool is_challenge() const { return is_challenge_; }
  constexpr char letter() const { return letter_; }
  constexpr bool operator==(const Move&) const = default;

 private:
  constexpr Move(char letter, bool is_challenge) : letter_{letter}, is_challenge_{is_challenge} {}

  char letter_;
  bool is_challenge_;
};

/// What a seat can be asked for: a move, or after a challenge a word.
enum class Question : std::uint8_t { move, word };

struct Round {
  SeatSet seats;   // those still in the match
  int number = 0;  // from 0
  Seat opener{};
  std::uint8_t opening_length = 0;
  Sequence sequence;  // the opening, then the seats' letters

  /// Who plays the letter at `position`, which is past the opening.
  Seat seat_at(int position) const {
    return seats.nth((seats.rank(opener) + position - opening_length) % seats.size());
  }
  Seat to_move() const { return seat_at(sequence.size()); }
  /// Needs `can_challenge()`.
  Seat last_mover() const { return seat_at(sequence.size() - 1); }

  /// An opening is nobody's move, so there is nobody to challenge for it.
  bool can_challenge() const { return sequence.size() > opening_length; }
  bool can_add_letter() const { return sequence.size() < max_word_length; }
  bool allows(Move move) const {
    return move.is_challenge() ? can_challenge() : can_add_letter() && is_letter(move.letter());
  }

  bool operator==(const Round&) const = default;
};

/// Why a round was lost. The values are stored, so they never change.
enum class Reason : std::uint8_t {
  completed_word = 0,    // the loser finished a word
  failed_challenge = 1,  // the challenged seat named a word
  no_word = 2,           // the challenged seat did not
  late = 3,
  illegal = 4,
  disconnected = 5,
  broken_frame = 6,
};
inline constexpr int reason_count = 7;

constexpr bool is_forfeit(Reason reason) {
  return reason >= Reason::late;
}

/// The enumerator's name.
std::string_view to_string(Reason reason);

struct Verdict {
  Round round;
  Seat loser{};
  Reason reason{};
  bool challenged = false;  // by `round.to_move()`
  /// The word that was completed or named. With `no_word`, what was offered in vain, if anything.
  Sequence word;

  /// Whether the referee took `word` as a word.
  bool ended_by_word() const {
    return reason == Reason::completed_word || reason == Reason::failed_challenge;
  }

  bool operator==(const Verdict&) const = default;
};

}  // namespace ghost
