// What the champion remembers, and the file that keeps it.

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "engine/strategy/champion/tables/game_tables.hpp"
#include "tests/engine/arena.hpp"
#include "tests/engine/champion_games.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"

namespace ghost::test {
namespace {

std::unique_ptr<Strategy> champion_recalling(const std::string& text) {
  auto champion = make_strategy("champion");
  TextFile file{"memory.txt", text};
  champion->recall(file);
  return champion;
}

std::string refusal_of_memory(const std::string& text) {
  return refusal_of([&] { champion_recalling(text); });
}

/// The lines of a memory file that have a key. Their order in the file means nothing.
std::vector<std::string> entries_of(std::string_view memory) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(memory, "\n")) {
    if (split(line, " ").size() > 4) lines.emplace_back(line);
  }
  std::ranges::sort(lines);
  return lines;
}

int sequences_from(const champion::Memory& memory, champion::SequenceKey key) {
  const champion::SeenSequence* seen = memory.find_seen_sequence(key);
  if (seen == nullptr) return 0;
  int count = 1;
  for (const char letter : seen->onward) count += sequences_from(memory, extend(key, letter));
  return count;
}

/// How many sequences a champion with this memory would know in a game on `words`.
int sequences_remembered(const champion::Memory& memory, const Rules& rules,
                         const WordList& words) {
  const champion::GameTables tables{rules, solve_game(rules, words, {}).dictionary};
  return sequences_from(memory, tables.root_key());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(the_champions_memory)

BOOST_AUTO_TEST_CASE(its_memory_carries_over_a_restart) {
  const auto arena_with = [](std::unique_ptr<Strategy> champion) {
    Arena arena{private_round, some_words()};
    arena.add(std::move(champion), 0.5);
    arena.fill("minimax", 0.5);
    return arena;
  };
  Arena first = arena_with(make_strategy("champion"));
  const int lost_at_first = first.play(200).rounds_lost;
  first.play(2000);

  const std::string saved = first.strategy(0).memory()();
  auto restarted = champion_recalling(saved);
  BOOST_TEST(entries_of(restarted->memory()()) == entries_of(saved));
  BOOST_TEST(arena_with(std::move(restarted)).play(200).rounds_lost < lost_at_first * 2 / 3);
}

BOOST_AUTO_TEST_CASE(a_released_memory_is_read_whole_and_applies_to_its_word_list) {
  const WordList words =
      read_word_file(TextFile::open(source_file("tests/compatibility/release-1.0/words.txt")))
          .words;
  for (const auto& [release, version] : {std::pair{"1.0", 1}, {"5f95a7b", 2}}) {
    const std::string released = read_file(
        source_file(fmt::format("tests/compatibility/release-{}/champion.memory", release)));
    const champion::Memory memory = memory_in(released);
    BOOST_TEST(released.starts_with(fmt::format("ghost champion memory {}\n", version)));
    BOOST_TEST(memory.text().starts_with("ghost champion memory 3\n"));

    // Each opponent gains the rationality and the surplus of a new one.
    std::vector<std::string> expected = entries_of(released);
    for (std::string& line : expected) line += line.starts_with("profile") ? " 2 0" : "";
    BOOST_TEST(entries_of(memory.text()) == expected);
    BOOST_TEST(sequences_remembered(memory, Rules{}, words) >= 62);
  }
}

BOOST_AUTO_TEST_CASE(an_earlier_memory_implies_whether_the_referee_has_our_words) {
  const auto has_our_words = [](const std::string& line) {
    return memory_in("ghost champion memory 2\n" + line + "\nend\n").has_the_referees_words();
  };
  BOOST_TEST(has_our_words("refusals 50 0"));
  BOOST_TEST(!has_our_words("refusals 50 1"));
  BOOST_TEST(!has_our_words("footprint 7 0 0 40 0"));
}

BOOST_AUTO_TEST_CASE(one_memory_keeps_the_games_of_two_alphabets_apart) {
  // The engine's form of these lists is the same, except for the last letter of each alphabet.
  const auto list_in = [](const Alphabet& alphabet) {
    const std::string last_word(5, letter_at(alphabet.size() - 1));
    return WordList{{"abcd", "abdce", "bcdea", "cdeabc", last_word}, alphabet};
  };
  const auto rules_for = [](const WordList& words) {
    Rules rules = private_round;
    rules.alphabet = words.alphabet();
    return rules;
  };
  const auto memory_after = [&](const std::string& before, const WordList& words) {
    Arena arena{rules_for(words), words};
    arena.add(champion_recalling(before));
    arena.fill("random");
    arena.rename(1, std::string{words.alphabet().name()});
    arena.play(60);
    return arena.strategy(0).memory()();
  };
  const WordList english = list_in(Alphabet{});
  const WordList polish = list_in(Alphabet{"pl"});
  const std::string blank = champion::Memory{}.text();

  for (const auto& [first, second] : {std::pair{&english, &polish}, {&polish, &english}}) {
    const std::string of_first = memory_after(blank, *first);
    BOOST_TEST(sequences_remembered(memory_in(of_first), rules_for(*first), *first) > 15);
    BOOST_TEST(sequences_remembered(memory_in(of_first), rules_for(*second), *second) == 0);

    // Playing on gives exactly what each game gives alone.
    std::vector<std::string> apart;
    std::ranges::set_union(entries_of(of_first), entries_of(memory_after(blank, *second)),
                           std::back_inserter(apart));
    BOOST_TEST(entries_of(memory_after(of_first, *second)) == apart);
  }
}

BOOST_AUTO_TEST_CASE(a_memory_file_keeps_every_letter_of_the_largest_alphabet) {
  const champion::SequenceKey key{7};
  const champion::OpponentId opponent{1};
  const std::string last{letter_at(max_alphabet_size - 1)};
  champion::Memory written;
  written.history(opponent, 2, key).record(Move::add(last.front()));
  written.mark_seen(key, last);
  const champion::Memory read = memory_in(written.text());
  BOOST_TEST(spelled(read.find_history(opponent, 2, key)->played.letters()) == last);
  BOOST_TEST(spelled(read.find_seen_sequence(key)->onward) == last);
}

BOOST_AUTO_TEST_CASE(a_memory_that_cannot_be_read_is_refused_with_the_cause) {
  const std::string heading = "ghost champion memory 1\r\n";
  BOOST_TEST(refusal_of_memory(heading + "footprint 7 1 2 3 1\r\n\r\nend") == "(accepted)");
  BOOST_TEST(contains(refusal_of_memory("ghost\n"), "not a champion's memory"));
  BOOST_TEST(contains(refusal_of_memory("ghost champion memory 4\nend\n"), "version"));
  BOOST_TEST(contains(refusal_of_memory(heading), "cut short"));
  for (const char* line :
       {"footprint 7 1 2 3 9", "footprint 7 1", "refusals nan 0", "note 1 0 0 0 0 0 0", "x"}) {
    BOOST_TEST(contains(refusal_of_memory(heading + line + "\nend\n"),
                        "memory.txt:2: this line is damaged"));
  }
}

BOOST_AUTO_TEST_CASE(a_cache_loses_nothing_below_its_limit_and_never_passes_it) {
  champion::BoundedCache<int> cache{1U << 12};
  const auto count = [&] {
    int entries = 0;
    cache.for_each([&](std::uint64_t /*key*/, int /*entry*/) { ++entries; });
    return entries;
  };
  for (int key = 1; key <= 50'000; ++key) {
    cache.make_room();
    cache.obtain(scramble(key)) = key;
    ++cache.obtain(scramble(-1));
    if (key == 500) BOOST_TEST(count() == 501);
  }
  BOOST_TEST(count() == 1 << 12);
  BOOST_TEST(cache.obtain(scramble(-1)) == 50'000);
}

BOOST_AUTO_TEST_CASE(a_cache_grows_until_a_full_bucket_has_room) {
  // These keys share a bucket until the cache has doubled three times.
  const auto key = [](std::uint64_t number) { return number << 10; };
  champion::BoundedCache<int> cache{1U << 12};
  for (int number = 0; number < 12; ++number) {
    cache.make_room();
    cache.obtain(key(number)) = number;
  }
  for (int number = 0; number < 12; ++number) BOOST_TEST(cache.find(key(number)) != nullptr);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
