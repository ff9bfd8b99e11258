#include "bot/person/page_json.hpp"

#include <algorithm>

#include <boost/json/value.hpp>

#include "bot/person/seat_text.hpp"
#include "common/text/notation.hpp"
#include "engine/rules/rule_table.hpp"

namespace ghost::bot {
namespace {

namespace json = boost::json;

/// The sequence's letters in order, each with the turn and the seat that played it.
json::array tiles_json(const ShownMatch& match, const Round& round, const Rules& rules) {
  std::vector<int> turns(round.opening_length(), -1);
  for (int turn = 0; turn < round.letters_played(); ++turn) {
    if (round.moves[turn].reverses()) std::ranges::reverse(turns);
    turns.insert(turns.end() - round.moves[turn].letters_after(), turn);
  }
  json::array tiles;
  for (const int turn : turns) {
    json::object tile{{"letter", rules.alphabet.decode(round.sequence.view()[tiles.size()])}};
    if (turn >= 0) {
      tile["turn"] = turn;
      tile["seat"] = index(round.mover(turn));
      tile["by_substitute"] = match.substitutions.contains({round.number, turn});
    }
    tiles.push_back(std::move(tile));
  }
  return tiles;
}

json::object turn_json(const ShownMatch& match, const Rules& rules, net::Time now) {
  const auto& [round, asked, ends, question, remark] = *match.turn;
  const auto time_left = std::max(ends - now, net::Duration{});
  json::object turn{{"round", round.number},
                    {"asked", index(asked)},
                    {"tiles", tiles_json(match, round, rules)},
                    {"can_challenge", round.allows(Move::challenge(), rules)},
                    {"time_ms", time_left / std::chrono::milliseconds{1}},
                    {"remark", remark}};
  if (round.is_challenged()) turn["challenger"] = index(round.to_move());
  // As text, because a script's numbers have only 53 bits.
  if (question) turn["question"] = std::to_string(*question);
  return turn;
}

/// By seat.
json::array substitute_moves_json(const ShownMatch& match, std::optional<int> round) {
  json::array counts;
  for (const Seat seat : SeatSet::first(match.rules.players))
    counts.emplace_back(match.substitute_moves(seat, round));
  return counts;
}

json::object past_round_json(const ShownMatch& match, const ShownMatch::PastRound& past,
                             const Rules& rules) {
  const Verdict& verdict = past.verdict;
  const int number = verdict.round.number;
  std::string loss = loss_text(verdict, rules);
  if (verdict.reason == Reason::no_word && !verdict.word.empty())
    loss += " (the referee refused " + in_capitals(verdict.word, rules.alphabet) + ')';
  return {{"round", number},
          {"loser", index(verdict.loser)},
          {"loss", loss},
          {"tiles", tiles_json(match, verdict.round, rules)},
          {"review", past.review},
          {"hinted", match.hinted_rounds.contains(number)},
          {"substitute_moves", substitute_moves_json(match, number)}};
}

json::array words_json(const std::vector<std::string>& words, const Alphabet& alphabet) {
  const std::vector<std::string> texts = alphabet.decode(words);
  json::array list(texts.begin(), texts.end());
  return list;
}

}  // namespace

json::object rules_json(const Rules& rules) {
  json::object object{{"letters", rules.alphabet.decode(rules.alphabet.letters())}};
  for (const RuleSpec& rule : rule_table()) object[rule.name] = rule.text(rules);
  object["language"] = rules.alphabet.has_dotless_i() ? "tr" : "en";
  return object;
}

json::object variant_json(const Rules& rules) {
  const Variant& variant = rules.variant;
  const std::vector<std::string> lines = rules_in_words(rules);
  return {{"in_words", json::array(lines.begin(), lines.end())},
          {"verb", variant.verb},
          {"allows_prefix", variant.allows_prefix()},
          {"allows_gaps", variant.allows_gaps()},
          {"ignores_order", variant.ignores_order()},
          {"may_reverse", variant.may_reverse}};
}

json::object match_json(const ShownMatch& match, net::Time now) {
  const Rules& rules = match.rules;
  json::array seats;
  for (const Seat seat : SeatSet::first(rules.players)) {
    seats.push_back(json::object{{"name", match.names[index(seat)]},
                                 {"lives", match.scoreboard.lives(seat)},
                                 {"place", match.scoreboard.place(seat)},
                                 {"away", match.away.contains(seat)}});
  }
  json::array rounds;
  for (const auto& past : match.rounds) rounds.push_back(past_round_json(match, past, rules));
  json::object object{{"seat", index(match.seat)},
                      {"seats", std::move(seats)},
                      {"allowed", words_json(match.house_words.allowed, rules.alphabet)},
                      {"banned", words_json(match.house_words.banned, rules.alphabet)},
                      {"rounds", std::move(rounds)},
                      {"substitute_moves", substitute_moves_json(match, std::nullopt)},
                      {"is_live", match.is_live()},
                      {"is_finished", match.scoreboard.finished()}};
  if (match.turn && match.is_live()) object["turn"] = turn_json(match, rules, now);
  return object;
}

}  // namespace ghost::bot
