// Other programs rely on these bytes, so they are spelled out here and never change.
#include <boost/test/unit_test.hpp>

#include "common/net/address.hpp"
#include "common/net/crypto.hpp"
#include "engine/random.hpp"
#include "engine/rules/rule_table.hpp"
#include "proto/convert.hpp"
#include "proto/from_server.hpp"
#include "proto/rule_fields.hpp"
#include "proto/standings.hpp"
#include "tests/support/by_hand.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

using namespace net;
using namespace proto;
using namespace std::string_literals;

std::string hex_of(const Message& message) {
  return to_hex(encode_frame(message));
}

Round round_at(std::string_view sequence) {
  Round round{.seats = SeatSet::first(2)};
  round.append(sequence);
  return round;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(wire)

BOOST_AUTO_TEST_CASE(a_bots_messages_have_fixed_bytes) {
  v1::BotMessage message;
  message.mutable_hello()->set_version(1);
  message.mutable_hello()->add_features(v1::FEATURE_CIPHER_PAIRS);
  message.mutable_hello()->set_name("me");
  message.mutable_hello()->set_token("t");
  BOOST_TEST(hex_of(message) == "0e120c08011201021a026d65220174");
  message.mutable_ready();
  BOOST_TEST(hex_of(message) == "021a00");
  message.mutable_reply()->set_id(7);
  write(Move::add('o'), {}, {}, *message.mutable_reply());
  BOOST_TEST(hex_of(message) == "090a07080710011a016f");
  write(Move::challenge(), {}, {}, *message.mutable_reply());
  BOOST_TEST(hex_of(message) == "060a0408071002");
  write(Sequence{"ghost"}, {}, {}, *message.mutable_reply());
  BOOST_TEST(hex_of(message) == "0d0a0b080710031a0567686f7374");
}

BOOST_AUTO_TEST_CASE(a_servers_messages_have_fixed_bytes) {
  v1::ServerMessage message;
  v1::Request& request = *message.mutable_request();
  request.set_id(7);
  request.set_match_id(3);
  request.set_time_left_us(1'000'000);
  write(round_at("gh"), {}, request);
  BOOST_TEST(hex_of(message) == "120a10080710032a0267683202000138c0843d");

  Round challenged = round_at("gnat");
  challenged.play(Move::challenge());
  write(Verdict{challenged, Seat{1}, Reason::completed_word, Sequence{"gnat"}}, {},
        *message.mutable_round_end());
  BOOST_TEST(hex_of(message) == "1a12181a04676e61742204000100012801300138004204676e6174");

  write(Rules{}, *message.mutable_tournament_start()->mutable_rules());
  BOOST_TEST(hex_of(message) == "0a4a080a06080210052004");
}

BOOST_AUTO_TEST_CASE(variants_and_alphabets_have_fixed_bytes) {
  const Rules rules{.variant = variants[2], .alphabet = Alphabet{"añ"}};
  v1::ServerMessage message;
  write(rules, *message.mutable_tournament_start()->mutable_rules());
  BOOST_TEST(hex_of(message) == "114a0f0a0d08021005200440024a0361c3b1");

  Round round = round_at("ab");
  write(round, rules, *message.mutable_request());
  BOOST_TEST(hex_of(message) == "100a0e2a0361c3b1320200015200520161");

  v1::BotMessage reply;
  write(Move::add('b').after_reversing(), round.sequence, rules, *reply.mutable_reply());
  BOOST_TEST(hex_of(reply) == "0b0a0910041a05c3b161c3b1");
}

BOOST_AUTO_TEST_CASE(every_legal_move_and_position_arrives_as_it_was_sent) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random{seed};
    const Rules rules{
        .opening = 1, .variant = variants[seed % variants.size()], .alphabet = Alphabet{"pl"}};
    const Scoreboard scoreboard{rules};
    v1::Request request;
    v1::Reply reply;
    for (Round round = Round::start(scoreboard, "b"); round.sequence.size() < 9;) {
      write(round, rules, request);
      BOOST_TEST((read_round(request, rules, scoreboard, round.to_move()) == round));
      std::vector<Move> moves;
      rules.variant.for_each_move(round.sequence, LetterSet{1 | 2 | 1ULL << 34},
                                  [&](Move move) { moves.push_back(move); });
      const Move move = moves[random.below(moves.size())];
      write(move, round.sequence, rules, reply);
      BOOST_TEST((read_reply(reply, round, rules) == Reply{move}));
      round.play(move);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_history_that_is_not_of_legal_moves_is_read_as_appended_letters) {
  const Rules rules{.variant = variants[1]};
  v1::Request request;
  const auto read = [&] { return read_round(request, rules, Scoreboard{rules}, Seat{1}); };
  write(round_at("gho"), rules, request);
  request.set_sequence("goh");
  BOOST_TEST((read() == round_at("goh")));
  request.set_sequence("ogh");
  Round played = round_at("gh");
  played.play(Move::insert('o', 2));
  BOOST_TEST((read() == played));
  request.clear_earlier_sequences();
  BOOST_TEST((read() == round_at("ogh")));
}

BOOST_AUTO_TEST_CASE(an_alphabet_must_be_its_own_letters_in_normal_form) {
  v1::TournamentStart start;
  write(Rules{}, *start.mutable_rules());
  for (const char* letters : {"pl", "aa", "aB", "a b", "a\u2028", "a\u0301", "a\xff"}) {
    start.mutable_rules()->set_alphabet(letters);
    BOOST_CHECK_THROW(read_rules(start), ProtocolError);
  }
}

BOOST_AUTO_TEST_CASE(frames_are_the_same_however_the_stream_is_cut) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random{seed};
    std::vector<std::string> sent;
    std::string stream;
    for (int count = 0; count < 20; ++count) {
      v1::BotMessage message;
      message.mutable_reply()->set_text(std::string(random.below(1U << random.below(16)), 'x'));
      sent.push_back(message.SerializeAsString());
      stream += encode_frame(message);
      BOOST_REQUIRE(
          stream.ends_with(varint(static_cast<std::uint32_t>(sent.back().size())) + sent.back()));
    }
    FrameDecoder decoder;
    std::vector<std::string> received;
    for (std::string_view rest = stream; !rest.empty();) {
      const std::string piece{rest.substr(0, 1 + random.below(1U << random.below(14)))};
      rest.remove_prefix(piece.size());
      decoder.feed(piece);
      while (const auto frame = decoder.next()) received.emplace_back(*frame);
    }
    BOOST_REQUIRE_MESSAGE(received == sent, "seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(a_length_over_the_limit_is_refused_before_its_body_comes) {
  const auto refuses = [](const std::string& header) {
    FrameDecoder decoder;
    decoder.feed(header);
    try {
      decoder.next();
      return false;
    } catch (const ProtocolError& error) {
      return static_cast<bool>(contains(error.what(), "1048576"));
    }
  };
  BOOST_TEST(!refuses("\x80\x80\x40"));
  BOOST_TEST(refuses("\x81\x80\x40"));
  BOOST_TEST(refuses("\xff\xff\xff\xff\x0f"));
  BOOST_TEST(refuses("\x80\x80\x80\x80\x80"));
}

BOOST_AUTO_TEST_CASE(the_parsers_keep_nothing_from_the_last_frame_and_skip_the_unknown) {
  BotMessageParser parser;
  BOOST_TEST(parser.parse("\x0a\x07\x08\x07\x10\x01\x1a\x01o").reply().text() == "o");
  BOOST_TEST(parser.parse("\x0a\x04\x08\x08\x10\x02").reply().text().empty());
  BOOST_TEST(parser.parse("\x0a\x02\x08\x09\xc2\x3e\x00"s).reply().id() == 9U);
  BOOST_TEST(parser.parse("\xc2\x3e\x01x").body_case() == v1::BotMessage::BODY_NOT_SET);
  BOOST_CHECK_THROW(parser.parse("\x0a\x05\x08"), ProtocolError);
}

BOOST_AUTO_TEST_CASE(each_rule_travels_in_its_field_and_within_its_limits) {
  const Rules rules{3, 4, 5, 6, 7, Completion::automatic, Disclosure::withheld, true};
  v1::TournamentStart start;
  write(rules, *start.mutable_rules());
  const v1::Rules& sent = start.rules();
  BOOST_TEST((sent.players() == 3 && sent.lives() == 4 && sent.rounds() == 5));
  BOOST_TEST((sent.min_length() == 6 && sent.opening() == 7 && sent.no_repeats()));
  BOOST_TEST(sent.completion() == v1::Rules::COMPLETION_AUTOMATIC);
  BOOST_TEST((read_rules(start) == rules));

  for (const auto& [name, number] : proto::rule_fields) {
    const RuleSpec& rule = find_rule(name);
    if (rule.is_switch() || rule.high == INT32_MAX) continue;
    Rules extreme = rules;
    rule.store(extreme, rule.high);
    write(extreme, *start.mutable_rules());
    BOOST_TEST((read_rules(start) == extreme), rule.name);
    BOOST_TEST(start.mutable_rules()->MergeFromString(varint(number << 3) + varint(rule.high + 1)));
    if (rule.name == "variant") {
      BOOST_CHECK_THROW(read_rules(start), ProtocolError);
    } else {
      BOOST_TEST(rule.get(read_rules(start)) == (rule.choices.empty() ? rule.high : 0), rule.name);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_request_is_read_as_a_turn_of_the_seat_that_got_it) {
  v1::Request request;
  const auto read = [&](Seat seat) { return read_round(request, {}, Scoreboard{Rules{}}, seat); };
  write(round_at("gh"), {}, request);
  BOOST_TEST((read(Seat{0}) == round_at("gh")));
  BOOST_TEST((read(Seat{1}).value_or(Round{}).opener == Seat{1}));
  request.set_sequence("gH");
  BOOST_TEST((read(Seat{0}) == round_at("gh")));
  for (const std::string& sequence : {"g7"s, std::string(65, 'g')}) {
    request.set_sequence(sequence);
    BOOST_TEST(!read(Seat{0}));
  }
}

BOOST_AUTO_TEST_CASE(a_version_and_standings_have_fixed_bytes) {
  v1::BotMessage hello;
  hello.mutable_hello()->add_features(v1::FEATURE_STANDINGS);
  hello.mutable_hello()->set_bot_version("2");
  BOOST_TEST(hex_of(hello) == "08120612010a420132");

  v1::ServerMessage message;
  write(Standings{{"a", "2", 3, 1, -2, 4, true, 5, 6, 7, 8, 9}, 10, {{.name = "b"}}},
        *message.mutable_standings());
  BOOST_TEST(hex_of(message) ==
             "3a6a380a2f0a0161120132180321000000000000f03f2900000000000000c031000000000000104038"
             "0140054806500758086009100a1a030a0162");
}

BOOST_AUTO_TEST_CASE(the_messages_for_people_have_fixed_bytes) {
  v1::BotMessage sent;
  sent.mutable_hello()->add_features(v1::FEATURE_PERSON);
  sent.mutable_hello()->add_features(v1::FEATURE_TURNS);
  BOOST_TEST(hex_of(sent) == "06120412020b0c");
  sent.mutable_match_request()->set_opponent("a");
  BOOST_TEST(hex_of(sent) == "054a030a0161");
  sent.mutable_reply()->set_by_substitute(true);
  BOOST_TEST(hex_of(sent) == "040a022001");

  v1::ServerMessage message;
  message.mutable_turn()->set_seat(1);
  message.mutable_turn()->mutable_request()->set_match_id(3);
  BOOST_TEST(hex_of(message) == "087206080112021003");
}

BOOST_AUTO_TEST_CASE(the_same_house_words_have_fixed_bytes) {
  v1::BotMessage hello;
  hello.mutable_hello()->add_features(v1::FEATURE_SAME_HOUSE_WORDS);
  BOOST_TEST(hex_of(hello) == "05120312010d");
  v1::ServerMessage message;
  message.mutable_match_start()->set_same_house_words(true);
  BOOST_TEST(hex_of(message) == "041a024001");
}

BOOST_AUTO_TEST_CASE(names_may_be_any_text_that_cannot_steer_a_terminal) {
  for (const char* name : {"a", "Zoë 2", "<b>&", "=1+1"}) BOOST_TEST(is_valid_name(name), name);
  for (const std::string& name : {""s, " a"s, "a\n"s, "a\x1b[2J"s, "\xff"s, std::string(65, 'a')}) {
    BOOST_TEST(!is_valid_name(name), name);
  }
}

BOOST_AUTO_TEST_CASE(addresses_are_read_as_people_write_them) {
  BOOST_TEST(Address::parse("club.example:80").to_string() == "club.example:80");
  BOOST_TEST(Address::parse("[::1]:80").host == "::1");
  BOOST_TEST(Address::parse(":80").to_string() == "127.0.0.1:80");
  for (const char* text : {"host", "host:65536", "::1:80", "tcp://host:80", ""}) {
    BOOST_TEST(contains(refusal_of([&] { Address::parse(text); }), "is not HOST:PORT"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
