// A round as every seat sees it: its moves so far, the replies that are legal, and its verdict.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "engine/rules/scoreboard.hpp"
#include "engine/variants/move.hpp"

namespace ghost {

/// What a seat can be asked for: a move, or after a challenge a word.
enum class Question : std::uint8_t { move, word };

struct Round {
  /// The next round of a match, before any move.
  static Round start(const Scoreboard& scoreboard, std::string_view opening) {
    return {scoreboard.seats_in(), scoreboard.rounds_played(), scoreboard.next_opener(),
            Sequence{opening}};
  }

  SeatSet seats;   // those still in the match
  int number = 0;  // from 0
  Seat opener{};
  Sequence sequence;  // the opening with the letters played so far
  MoveList moves;     // letters, and last of all perhaps a challenge

  void play(Move move) {
    moves.push_back(move);
    if (!move.is_challenge()) move.apply(sequence);
  }
  void append(std::string_view letters) {
    for (const char letter : letters) play(Move::add(letter));
  }
  /// Calls `visit(the round before the move, the move)` for each move.
  void replay(const auto& visit) const {
    for (Round past{seats, number, opener, opening()}; const Move move : moves) {
      visit(std::as_const(past), move);
      past.play(move);
    }
  }

  bool is_challenged() const { return moves.size() > 0 && moves[moves.size() - 1].is_challenge(); }
  int letters_played() const { return moves.size() - (is_challenged() ? 1 : 0); }
  int opening_length() const { return sequence.size() - letters_played(); }
  Sequence opening() const;

  /// Who makes the move with this index in `moves`.
  Seat mover(int turn) const { return seats.nth((seats.rank(opener) + turn) % seats.size()); }
  /// After a challenge, this is the challenger.
  Seat to_move() const { return mover(letters_played()); }
  /// Who played the last letter. Needs `can_challenge()`.
  Seat last_mover() const { return mover(letters_played() - 1); }
  Question question() const { return is_challenged() ? Question::word : Question::move; }

  /// An opening is nobody's move, so there is nobody to challenge for it.
  bool can_challenge() const { return moves.size() > 0; }
  bool can_add_letter() const { return sequence.size() < max_word_length; }
  /// Of several moves with one result, it allows only the one that the variant gives.
  bool allows(Move move, const Rules& rules) const {
    if (is_challenged()) return false;
    if (move.is_challenge()) return can_challenge();
    if (!can_add_letter() || !rules.alphabet.contains(move.letter())) return false;
    if (rules.variant.only_appends()) return move.appends();
    return move.letters_after() <= sequence.size() &&
           rules.variant.move_between(sequence, move.applied_to(sequence)) == move;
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

/// A seat's answer: a move, a word (empty to give up), or the reason why it forfeits the round.
using Reply = std::variant<Move, Sequence, Reason>;

/// A seat's word, or nothing if its text was not letters of the alphabet.
inline Reply word_reply(const std::optional<Sequence>& word) {
  return word ? Reply{*word} : Reason::illegal;
}

/// The same for a move, given as the letter to add or as the whole new sequence. It is illegal
/// unless the round allows it.
Reply move_reply(const std::optional<Sequence>& letters, const Round& round, const Rules& rules);

struct Verdict {
  Round round;
  Seat loser{};
  Reason reason{};
  /// The word that was completed or named. With `no_word`, the refused word, if any.
  Sequence word;

  /// Whether the referee took `word` as a word.
  bool ended_by_word() const {
    return reason == Reason::completed_word || reason == Reason::failed_challenge;
  }

  bool operator==(const Verdict&) const = default;
};

}  // namespace ghost
