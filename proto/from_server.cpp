#include "proto/from_server.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text/spelling.hpp"
#include "common/text/unicode.hpp"
#include "engine/rules/rule_table.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"
#include "proto/codec.hpp"
#include "proto/convert.hpp"
#include "proto/limits.hpp"
#include "proto/rule_fields.hpp"

namespace ghost::proto {
namespace {

Alphabet read_alphabet(const std::string& letters) {
  if (letters.empty()) return {};
  Alphabet alphabet = parse_alphabet(letters);
  if (alphabet.decode(alphabet.letters()) == letters) return alphabet;
  throw InputError{quote(letters) + " is not an alphabet's letters in NFC and lower case"};
}

/// In any case, and with any spaces around them.
std::optional<Sequence> read_letters(std::string_view text, const Alphabet& alphabet) {
  std::optional<Sequence> letters = alphabet.encode(text);
  constexpr std::size_t longest_text = 16 * std::size_t{max_word_length};
  if (!letters && text.size() <= longest_text) letters = spell(alphabet, trim(text));
  return letters;
}

std::vector<std::string> read_words(const google::protobuf::RepeatedPtrField<std::string>& field,
                                    const Alphabet& alphabet) {
  std::vector<std::string> words;
  for (const std::string& text : field) {
    if (words.size() == max_house_words) break;
    const std::optional<Sequence> word = read_letters(text, alphabet);
    if (word && !word->empty()) words.emplace_back(word->view());
  }
  return words;
}

/// A variant's round, if the message has the legal moves that led to it.
std::optional<Round> read_history(const auto& message, const Rules& rules,
                                  const Scoreboard& scoreboard, const Sequence& last) {
  const int moves = message.earlier_sequences_size();
  std::optional<Round> round;
  for (int turns = 0; turns <= moves; ++turns) {
    const std::optional<Sequence> next =
        turns < moves ? read_letters(message.earlier_sequences(turns), rules.alphabet) : last;
    if (!next) return std::nullopt;
    if (!round) {
      round = Round::start(scoreboard, rules.variant.written(*next).view());
    } else if (const auto move = rules.variant.move_between(round->sequence, *next)) {
      round->play(*move);
    } else {
      return std::nullopt;
    }
  }
  return round;
}

/// The round before any challenge. Moves that the message does not give are taken to be appended
/// letters. Without `played_by`, the letters after the opening are moves.
std::optional<Round> read_position(const auto& message, const Rules& rules,
                                   const Scoreboard& scoreboard, int least_moves) {
  std::optional<Sequence> letters = read_letters(message.sequence(), rules.alphabet);
  if (!letters || letters->size() < least_moves) return std::nullopt;
  if (!rules.variant.only_appends()) {
    if (!message.earlier_sequences().empty()) {
      if (auto round = read_history(message, rules, scoreboard, *letters)) return round;
    }
    letters = rules.variant.written(*letters);
  }
  const int length = letters->size();
  const int moves = message.played_by().empty() ? length - rules.opening : message.played_by_size();
  const int opening_length = length - std::clamp(moves, least_moves, length);
  Round round = Round::start(scoreboard, letters->view().substr(0, opening_length));
  round.append(letters->view().substr(opening_length));
  return round;
}

bool is_in(std::uint32_t seat, SeatSet seats) {
  return seat < max_players && seats.contains(static_cast<Seat>(seat));
}

/// Sets the round's opener. Returns whether the seats then played in their order.
bool read_turns(const v1::RoundEnd& message, Round& round) {
  if (message.played_by().empty()) return true;
  if (message.played_by_size() != round.letters_played()) return false;
  if (!is_in(message.played_by(0), round.seats)) return false;
  round.opener = static_cast<Seat>(message.played_by(0));
  return std::ranges::all_of(message.played_by(), [&, seat = round.opener](auto player) mutable {
    return std::cmp_equal(player, index(std::exchange(seat, round.seats.after(seat))));
  });
}

/// A server whose `challenger` is not optional leaves out seat 0, so the reason is asked first.
bool was_challenged(const v1::RoundEnd& message, Reason reason, const Rules& rules) {
  if (reason == Reason::failed_challenge || reason == Reason::no_word) return true;
  if (reason == Reason::completed_word && rules.completion == Completion::called) return true;
  return message.has_challenger();
}

}  // namespace

Rules read_rules(const v1::TournamentStart& message) try {
  Rules rules{.disclosure = message.has_dictionary() ? Disclosure::open : Disclosure::withheld,
              .alphabet = read_alphabet(message.rules().alphabet())};
  if (!v1::Rules::Variant_IsValid(message.rules().variant())) {
    throw InputError{"the variant is unknown"};
  }
  const std::string bytes = message.rules().SerializeAsString();
  for (const auto& [name, number] : rule_fields) {
    const RuleSpec& rule = find_rule(name);
    const std::int64_t value = varint_field(bytes, number);
    const bool is_unknown_choice = !rule.choices.empty() && value > rule.high;
    if (!is_unknown_choice) rule.set(rules, std::clamp<std::int64_t>(value, rule.low, rule.high));
  }
  // With too few lives, the bot would stop following a match that goes on.
  if (message.rules().lives() == 0) rules.lives = max_lives;
  return rules;
} catch (const InputError& error) {
  throw ProtocolError{fmt::format("the rules are not valid: {}", error.what())};
}

std::string_view read_name(const v1::MatchStart& message, Seat seat) {
  if (index(seat) >= message.names_size()) return unnamed;
  const std::string_view given = message.names(index(seat));
  const std::string_view name = trim(whole_characters(trim(given), max_name_bytes));
  return is_safe_name(name) ? name : unnamed;
}

HouseWords read_house_words(const v1::MatchStart& message, const Alphabet& alphabet) {
  return {read_words(message.allowed_words(), alphabet),
          read_words(message.banned_words(), alphabet)};
}

Seat read_seat_asked(const v1::Request& message, const Rules& rules) {
  if (message.played_by().empty()) return {};
  const std::uint32_t ahead = message.kind() == v1::Request::KIND_WORD ? 0 : 1;
  return static_cast<Seat>((*message.played_by().rbegin() + ahead) % rules.players);
}

std::optional<Round> read_round(const v1::Request& message, const Rules& rules,
                                const Scoreboard& scoreboard, Seat asked) {
  const bool wants_word = message.kind() == v1::Request::KIND_WORD;
  std::optional<Round> round = read_position(message, rules, scoreboard, wants_word ? 1 : 0);
  if (!round) return round;
  if (!round->can_challenge() && !round->can_add_letter()) return std::nullopt;
  const int seats = round->seats.size();
  const int turn = round->letters_played() - (wants_word ? 1 : 0);
  round->opener = round->seats.nth((round->seats.rank(asked) + seats - turn % seats) % seats);
  if (wants_word) round->play(Move::challenge());
  return round;
}

std::optional<Seat> read_loser(const v1::RoundEnd& message, const Scoreboard& scoreboard) {
  if (scoreboard.finished() || !is_in(message.loser(), scoreboard.seats_in())) return std::nullopt;
  return static_cast<Seat>(message.loser());
}

std::optional<Verdict> read_verdict(const v1::RoundEnd& message, const Rules& rules,
                                    const Scoreboard& scoreboard) {
  const std::optional<Seat> loser = read_loser(message, scoreboard);
  const std::optional<Reason> reason = read_reason(message);
  if (!loser || !reason) return std::nullopt;
  std::optional<Round> round =
      read_position(message, rules, scoreboard, is_forfeit(*reason) ? 0 : 1);
  if (!round || !read_turns(message, *round)) return std::nullopt;
  if (round->can_challenge() && was_challenged(message, *reason, rules)) {
    round->play(Move::challenge());
  }

  // A refused offer is the loser's own text, so it may be anything.
  Verdict verdict{*round, *loser, *reason,
                  read_letters(message.word(), rules.alphabet).value_or(Sequence{})};
  if (!verdict.ended_by_word()) return verdict;
  if (rules.variant.leads_to(round->sequence.view(), verdict.word.view())) return verdict;
  if (*reason != Reason::completed_word || rules.variant.ignores_order()) return std::nullopt;
  verdict.word = round->sequence;
  return verdict;
}

}  // namespace ghost::proto
