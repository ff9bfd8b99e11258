#include "common/store/match_codec.hpp"

#include <span>

#include "common/store/bytes.hpp"
#include "engine/rules/scoreboard.hpp"

namespace ghost {
namespace {

void put_letters(std::string& bytes, const Sequence& letters) {
  put_number(bytes, letters.size());
  bytes += letters.view();
}

/// In a variant, each move's place follows the letters, which are in the order of play.
void put_round(std::string& bytes, const Round& round, const Rules& rules,
               const Scoreboard& scoreboard) {
  const std::span moves{round.moves.begin(), static_cast<std::size_t>(round.letters_played())};
  Sequence letters = round.opening();
  for (const Move move : moves) letters.push_back(move.letter());
  put_letters(bytes, letters);
  put_number(bytes, round.opening_length());
  if (!rules.variant.only_appends()) {
    for (const Move move : moves)
      put_number(bytes, 2 * move.letters_after() + (move.reverses() ? 1 : 0));
  }
  // Other servers may let another seat open than the rules say.
  const int opener = round.opener == scoreboard.next_opener() ? 0 : 1 + index(round.opener);
  put_number(bytes, 2 * opener + static_cast<int>(round.is_challenged()));
}

Sequence read_letters(ByteReader& reader, const Alphabet& alphabet) {
  const std::string_view letters = reader.bytes(reader.number_below(max_word_length + 1));
  return reader.expect(alphabet.spells(letters)) ? Sequence{letters} : Sequence{};
}

Round read_round(ByteReader& reader, const Rules& rules, const Scoreboard& scoreboard) {
  const Sequence letters = read_letters(reader, rules.alphabet);
  const std::size_t opening_length = reader.number_below(letters.size() + 1);
  Round round = Round::start(scoreboard, letters.view().substr(0, opening_length));
  for (const char letter : letters.view().substr(opening_length)) {
    const std::uint64_t place =
        rules.variant.only_appends() ? 0 : reader.number_below(2 * std::uint64_t{max_word_length});
    const Move straight = Move::insert(letter, static_cast<int>(place / 2));
    const Move move = place % 2 == 0 ? straight : straight.after_reversing();
    if (reader.expect(round.allows(move, rules))) round.play(move);
  }
  const std::uint64_t ending = reader.number_below(2 * (std::uint64_t{max_players} + 1));
  if (ending >= 2) round.opener = static_cast<Seat>(ending / 2 - 1);
  reader.expect(round.seats.contains(round.opener));
  if (ending % 2 == 1 && reader.expect(round.can_challenge())) round.play(Move::challenge());
  return round;
}

Verdict read_verdict(ByteReader& reader, const Rules& rules, const Scoreboard& scoreboard) {
  Verdict verdict{read_round(reader, rules, scoreboard)};
  verdict.loser = static_cast<Seat>(reader.number_below(max_players));
  verdict.reason = static_cast<Reason>(reader.number_below(reason_count));
  verdict.word = read_letters(reader, rules.alphabet);
  reader.expect(verdict.round.seats.contains(verdict.loser));
  reader.expect(verdict.round.is_challenged() ||
                (verdict.reason != Reason::failed_challenge && verdict.reason != Reason::no_word));
  return verdict;
}

bool read_fixture(ByteReader& reader, std::uint64_t number, const TournamentPlan& plan,
                  const std::optional<Schedule>& schedule, Fixture& fixture) {
  if (schedule) {
    if (number >= schedule->size() || !schedule->plays(number)) return false;
    schedule->look_up(number, fixture);
  } else {
    if (number >= max_matches) return false;
    fixture = {.number = number, .deal = number / plan.deal_size()};
  }
  std::vector<BotId>& seating = fixture.seating;
  for (int seat = 0; seat < plan.rules.players; ++seat) {
    const auto bot = static_cast<BotId>(reader.number_below(plan.entrants.size()));
    if (!schedule) seating.push_back(bot);
    reader.expect(std::ranges::find(seating, bot) == seating.begin() + seat);
  }
  return reader.ok();
}

}  // namespace

void encode_match(const MatchRecord& match, const Rules& rules, std::string& bytes) {
  for (const BotId bot : match.fixture.seating) put_number(bytes, index(bot));
  for (Scoreboard scoreboard{rules}; const Verdict& verdict : match.verdicts) {
    put_round(bytes, verdict.round, rules, scoreboard);
    scoreboard.lose_round(verdict.loser);
    put_number(bytes, index(verdict.loser));
    put_number(bytes, static_cast<int>(verdict.reason));
    put_letters(bytes, verdict.word);
  }
  for (const auto [seat, microseconds] : match.reply_times) {
    put_number(bytes, index(seat));
    put_number(bytes, microseconds);
  }
  // A number past the last seat tells these from the times.
  for (const auto [seat, round, turn] : match.substitutions) {
    for (const int number : {rules.players + index(seat), round, turn}) put_number(bytes, number);
  }
}

bool decode_match(std::uint64_t number, std::string_view bytes, const TournamentPlan& plan,
                  const std::optional<Schedule>& schedule, MatchRecord& match) {
  constexpr std::uint64_t limit_32_bits = 1ULL << 32;
  const Rules& rules = plan.rules;
  ByteReader reader{bytes};
  if (!read_fixture(reader, number, plan, schedule, match.fixture)) return false;
  match.verdicts.clear();
  for (Scoreboard scoreboard{rules}; !scoreboard.finished();) {
    match.verdicts.push_back(read_verdict(reader, rules, scoreboard));
    if (!reader.ok()) return false;
    scoreboard.lose_round(match.verdicts.back().loser);
  }
  match.reply_times.clear();
  match.substitutions.clear();
  while (reader.left() > 0) {
    const auto tag = static_cast<int>(reader.number_below(2 * std::uint64_t{max_players}));
    const auto seat = static_cast<Seat>(tag % rules.players);
    if (tag < rules.players) {
      match.reply_times.push_back(
          {seat, static_cast<std::uint32_t>(reader.number_below(limit_32_bits))});
    } else if (reader.expect(tag < 2 * rules.players)) {
      const auto round = static_cast<int>(reader.number_below(match.verdicts.size()));
      const auto turn = reader.number_below(match.verdicts[round].round.moves.size() + 1);
      match.substitutions.push_back({seat, round, static_cast<int>(turn)});
    }
  }
  return reader.ok();
}

}  // namespace ghost
