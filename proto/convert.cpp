#include "proto/convert.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/text/spelling.hpp"
#include "engine/rules/rule_table.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"
#include "proto/codec.hpp"
#include "proto/limits.hpp"

namespace ghost::proto {
namespace {

using std::chrono::microseconds;

// These tables are indexed by the engine's enum values.
constexpr std::array reasons{
    v1::RoundEnd::REASON_COMPLETED_WORD, v1::RoundEnd::REASON_FAILED_CHALLENGE,
    v1::RoundEnd::REASON_NO_WORD,        v1::RoundEnd::REASON_LATE,
    v1::RoundEnd::REASON_ILLEGAL,        v1::RoundEnd::REASON_DISCONNECTED,
    v1::RoundEnd::REASON_BROKEN_FRAME};
static_assert(reasons.size() == reason_count);
constexpr std::array cipher_verdicts{
    v1::CipherAnswer::VERDICT_UNIQUE, v1::CipherAnswer::VERDICT_AMBIGUOUS,
    v1::CipherAnswer::VERDICT_NONE, v1::CipherAnswer::VERDICT_UNKNOWN};

/// The engine's value for a wire value, or `otherwise` if a later protocol version added it.
template <class Value>
Value look_up(const auto& table, auto wire_value, Value otherwise) {
  const auto* const found = std::ranges::find(table, wire_value);
  return found == table.end() ? otherwise : static_cast<Value>(found - table.begin());
}

/// Separate from `require`, so that each check on a move inlines to a comparison.
[[noreturn]] void throw_protocol_error(const char* reason_text) {
  throw ProtocolError{reason_text};
}

void require(bool holds, const char* reason_text) {
  if (!holds) throw_protocol_error(reason_text);
}

/// Keeps the field's memory, which protobuf's setters do not always do.
void assign(std::string* field, std::string_view letters, const Alphabet& alphabet) {
  field->clear();
  alphabet.decode_to(*field, letters);
}

Sequence read_letters(std::string_view text, const Alphabet& alphabet) {
  const std::optional<Sequence> letters = alphabet.encode(text);
  if (!letters) throw_protocol_error("a sequence or word is not up to 64 letters of the alphabet");
  return *letters;
}

void write_position(const Round& round, const Rules& rules, auto& message) {
  message.set_round(round.number);
  assign(message.mutable_sequence(), round.sequence.view(), rules.alphabet);
  message.clear_played_by();
  Seat seat = round.opener;
  for (int turn = 0; turn < round.letters_played(); ++turn) {
    message.add_played_by(index(seat));
    seat = round.seats.after(seat);
  }
  if (rules.variant.only_appends()) return;
  message.clear_earlier_sequences();
  round.replay([&](const Round& before, Move move) {
    if (move.is_challenge()) return;
    assign(message.add_earlier_sequences(), before.sequence.view(), rules.alphabet);
  });
}

Round round_of_appends(std::string_view sequence, int moves, const Scoreboard& scoreboard) {
  const auto opening_length = std::ssize(sequence) - moves;
  require(opening_length >= 0, "more seats have played than there are letters");
  Round round = Round::start(scoreboard, sequence.substr(0, opening_length));
  round.append(sequence.substr(opening_length));
  return round;
}

Round round_of_sequences(const auto& message, const Rules& rules, const Scoreboard& scoreboard) {
  const int moves = message.played_by_size();
  require(message.earlier_sequences_size() == moves, "a move lacks the sequence before it");
  const auto after = [&](int turns) {
    return read_letters(turns < moves ? message.earlier_sequences(turns) : message.sequence(),
                        rules.alphabet);
  };
  Round round = Round::start(scoreboard, rules.variant.written(after(0)).view());
  for (int turns = 1; turns <= moves; ++turns) {
    const std::optional<Move> move = rules.variant.move_between(round.sequence, after(turns));
    if (!move) throw_protocol_error("a sequence does not follow from the one before it");
    round.play(*move);
  }
  return round;
}

Round read_position(const auto& message, const Rules& rules, const Scoreboard& scoreboard) {
  require(!scoreboard.finished() && std::cmp_equal(message.round(), scoreboard.rounds_played()),
          "a message is not of the round being played");
  Seat seat = scoreboard.next_opener();
  for (const std::uint32_t player : message.played_by()) {
    require(std::cmp_equal(player, index(seat)), "a letter was played out of turn");
    seat = scoreboard.seats_in().after(seat);
  }
  if (!rules.variant.only_appends()) return round_of_sequences(message, rules, scoreboard);
  return round_of_appends(read_letters(message.sequence(), rules.alphabet).view(),
                          message.played_by_size(), scoreboard);
}

std::vector<std::string> read_words(const google::protobuf::RepeatedPtrField<std::string>& field,
                                    const Alphabet& alphabet) try {
  return encode_house_words({field.begin(), field.end()}, alphabet);
} catch (const InputError& error) {
  throw ProtocolError{error.what()};
}

Alphabet read_alphabet(const std::string& letters) {
  if (letters.empty()) return {};
  Alphabet alphabet = parse_alphabet(letters);
  if (alphabet.decode(alphabet.letters()) == letters) return alphabet;
  throw InputError{quote(letters) + " is not an alphabet's letters in NFC and lower case"};
}

}  // namespace

std::uint64_t to_microseconds(net::Duration duration) {
  return std::chrono::floor<microseconds>(std::max(duration, net::Duration{})).count();
}

net::Duration from_microseconds(std::uint64_t count) {
  return microseconds{std::min<std::uint64_t>(count, microseconds{longest_time}.count())};
}

// Protobuf's lite runtime has no reflection, so the rules' fields are reached by their numbers.
void write(const Rules& rules, v1::Rules& message) {
  std::string bytes;
  for (const RuleSpec& rule : rule_table()) {
    if (rule.wire_field != 0) bytes += varint(rule.wire_field << 3) + varint(rule.get(rules));
  }
  require(message.ParseFromString(bytes), "the rules cannot be written");
  if (!rules.alphabet.is_a_to_z())
    message.set_alphabet(rules.alphabet.decode(rules.alphabet.letters()));
}

void write(const Round& round, const Rules& rules, v1::Request& message) {
  write_position(round, rules, message);
  message.set_kind(round.is_challenged() ? v1::Request::KIND_WORD : v1::Request::KIND_MOVE);
}

void write(const Verdict& verdict, const Rules& rules, v1::RoundEnd& message) {
  write_position(verdict.round, rules, message);
  message.set_loser(index(verdict.loser));
  message.set_reason(reasons[static_cast<int>(verdict.reason)]);
  message.clear_challenger();
  if (verdict.round.is_challenged()) message.set_challenger(index(verdict.round.to_move()));
  assign(message.mutable_word(), verdict.word.view(), rules.alphabet);
}

void write(const Reply& reply, const Sequence& sequence, const Rules& rules, v1::Reply& message) {
  const auto set = [&](v1::Reply::Action action, std::string_view letters) {
    message.set_action(action);
    assign(message.mutable_text(), letters, rules.alphabet);
  };
  if (const auto* word = std::get_if<Sequence>(&reply))
    return set(v1::Reply::ACTION_WORD, word->view());
  const auto* move = std::get_if<Move>(&reply);
  if (move == nullptr) return set(v1::Reply::ACTION_UNSPECIFIED, {});
  if (move->is_challenge()) return set(v1::Reply::ACTION_CHALLENGE, {});
  const char letter = move->letter();
  if (move->appends()) return set(v1::Reply::ACTION_LETTER, {&letter, 1});
  set(v1::Reply::ACTION_SEQUENCE, move->applied_to(sequence).view());
}

void write(const cipher::Answer& answer, v1::CipherAnswer& message) {
  message.set_verdict(cipher_verdicts[static_cast<int>(answer.verdict)]);
  message.mutable_readings()->Assign(answer.readings.begin(), answer.readings.end());
}

Rules read_rules(const v1::TournamentStart& message) try {
  Rules rules{.disclosure = message.has_dictionary() ? Disclosure::open : Disclosure::withheld,
              .alphabet = read_alphabet(message.rules().alphabet())};
  const std::string bytes = message.rules().SerializeAsString();
  for (const RuleSpec& rule : rule_table()) {
    if (rule.wire_field == 0) continue;
    const std::uint32_t value = varint_field(bytes, rule.wire_field);
    rule.set(rules, std::min<std::uint32_t>(value, INT32_MAX));
  }
  return rules;
} catch (const InputError& error) {
  throw ProtocolError{fmt::format("the rules are not valid: {}", error.what())};
}

HouseWords read_house_words(const v1::MatchStart& message, const Alphabet& alphabet) {
  return {read_words(message.allowed_words(), alphabet),
          read_words(message.banned_words(), alphabet)};
}

Round read_round(const v1::Request& message, const Rules& rules, const Scoreboard& scoreboard,
                 Seat asked) {
  Round round = read_position(message, rules, scoreboard);
  require(round.can_challenge() || round.can_add_letter(), "a request has no legal reply");
  if (message.kind() == v1::Request::KIND_WORD) {
    require(round.can_challenge() && round.last_mover() == asked, "a word is asked out of turn");
    round.play(Move::challenge());
  } else {
    require(round.to_move() == asked, "a move is asked out of turn");
  }
  return round;
}

Verdict read_verdict(const v1::RoundEnd& message, const Rules& rules,
                     const Scoreboard& scoreboard) {
  Round round = read_position(message, rules, scoreboard);
  const auto loser = static_cast<Seat>(message.loser());
  require(message.loser() < max_players && round.seats.contains(loser), "the loser is not in play");
  const Reason reason = look_up(reasons, message.reason(), Reason::illegal);
  require(round.can_challenge() || (is_forfeit(reason) && !message.has_challenger()),
          "a round was decided before any letter was played");
  if (message.has_challenger()) round.play(Move::challenge());
  const Verdict verdict{round, loser, reason, read_letters(message.word(), rules.alphabet)};
  require(!verdict.ended_by_word() ||
              rules.variant.leads_to(round.sequence.view(), verdict.word.view()),
          "the sequence of a round does not lead to the word that ended it");
  return verdict;
}

Reply read_reply(const v1::Reply& message, const Round& round, const Rules& rules) {
  const std::optional<Sequence> letters = rules.alphabet.encode(message.text());
  const auto move_of_length = [&](int length) {
    return letters && letters->size() == length ? move_reply(letters, round, rules)
                                                : Reason::illegal;
  };
  switch (message.action()) {
    case v1::Reply::ACTION_LETTER: return move_of_length(1);
    case v1::Reply::ACTION_SEQUENCE: return move_of_length(round.sequence.size() + 1);
    case v1::Reply::ACTION_CHALLENGE:
      return round.allows(Move::challenge(), rules) ? Reply{Move::challenge()} : Reason::illegal;
    case v1::Reply::ACTION_WORD:
      return round.is_challenged() ? word_reply(letters) : Reason::illegal;
    default: return Reason::illegal;
  }
}

std::optional<v1::Feature> feature_for(const Variant& variant) {
  v1::Feature feature{};
  if (!v1::Feature_Parse("FEATURE_" + to_upper(variant.name), &feature)) return std::nullopt;
  return feature;
}

cipher::Answer read_answer(const v1::CipherAnswer& message) {
  // Two readings are enough to prove any verdict, so the rest are dropped.
  const auto& readings = message.readings();
  return {look_up(cipher_verdicts, message.verdict(), cipher::Verdict::unknown),
          {readings.begin(), readings.begin() + std::min(readings.size(), 2)}};
}

}  // namespace ghost::proto
