#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "engine/analysis/memorize.hpp"
#include "engine/rules/shared_house_words.hpp"
#include "tests/engine/expected_losses.hpp"
#include "tests/engine/small_games.hpp"
#include "tests/support/files.hpp"

namespace ghost::test {
namespace {

std::set<char> naive_letters(const WordSet& words, const std::string& sequence) {
  std::set<char> letters;
  for (auto word = words.upper_bound(sequence); word != words.end() && word->starts_with(sequence);
       ++word) {
    letters.insert((*word)[sequence.size()]);
  }
  return letters;
}

bool naive_doomed(const WordSet& words, const std::string& sequence, int players, int turn) {
  const auto length = static_cast<int>(sequence.size());
  if (words.contains(sequence)) return (length - 1) % players == turn;
  const auto dooms = [&](char letter) {
    return naive_doomed(words, sequence + letter, players, turn);
  };
  const std::set<char> letters = naive_letters(words, sequence);
  return length % players == turn ? std::ranges::all_of(letters, dooms)
                                  : std::ranges::any_of(letters, dooms);
}

WordSet starts_of(const WordSet& words) {
  WordSet starts;
  for (const std::string& word : words) {
    for (std::size_t size = 0; size <= word.size(); ++size) starts.insert(word.substr(0, size));
  }
  return starts;
}

bool agree(const MatchTrie& one, const MatchTrie& other, const std::string& sequence) {
  const Cursor a = one.find(sequence);
  const Cursor b = other.find(sequence);
  if (one.is_word(a) != other.is_word(b) || one.letters(a) != other.letters(b)) return false;
  return !one.starts_word(a) ||
         (one.doomed(a) == other.doomed(b) && one.endings(a) == other.endings(b) &&
          one.safe_letters(a) == other.safe_letters(b) &&
          one.finishing_letters(a) == other.finishing_letters(b));
}

/// Whether a player who knows only `list` always has a reply, and never finishes a word.
bool list_suffices(const WordSet& words, const WordSet& list, const std::string& sequence,
                   int players, int turn) {
  const auto length = static_cast<int>(sequence.size());
  if (words.contains(sequence)) return list.contains(sequence) && (length - 1) % players != turn;
  const auto suffices = [&](char letter) {
    return list_suffices(words, list, sequence + letter, players, turn);
  };
  return length % players == turn ? std::ranges::any_of(naive_letters(list, sequence), suffices)
                                  : std::ranges::all_of(naive_letters(words, sequence), suffices);
}

std::size_t naive_smallest_list(const WordSet& words, int players, int turn) {
  std::size_t smallest = words.size();
  for (unsigned subset = 0; subset < 1U << words.size(); ++subset) {
    WordSet list;
    for (int bit = 0; const std::string& word : words) {
      if ((subset >> bit++ & 1U) != 0) list.insert(word);
    }
    if (list_suffices(words, list, "", players, turn)) smallest = std::min(smallest, list.size());
  }
  return smallest;
}

std::string safe_openers(const Dictionary& dictionary) {
  const MatchTrie words{dictionary};
  return spelled(words.safe_letters(words.root()));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(solver)

BOOST_AUTO_TEST_CASE(a_trie_has_just_the_words_that_are_long_enough) {
  const Dictionary dictionary{list_of("cat catch catcher dog dodge"), 4};
  std::string words;
  dictionary.for_each_word([&](std::string_view word, NodeId) { words.append(word) += ' '; });
  BOOST_TEST(words == "catch catcher dodge ");
  BOOST_TEST(dictionary.find("dog") == no_node);
  BOOST_TEST(dictionary.word_counts()[dictionary.find("cat")] == 2U);
  BOOST_TEST(dictionary.longest() == 7);
}

BOOST_AUTO_TEST_CASE(it_agrees_with_a_naive_solver_for_every_number_of_players) {
  for (int players = 2; players <= 64; ++players) {
    Random random{static_cast<std::uint64_t>(players)};
    WordSet words = random_words(random, 12, players % 3 == 0 ? 64 : 9);
    words.insert(std::string(players % 2 == 0 ? 64 : 5, 'd'));
    const Dictionary dictionary{list_from(words), 1};
    const MatchTrie trie{dictionary, players};
    for (const std::string& sequence : starts_of(words)) {
      if (sequence.size() > 9 && !random.chance(0.05)) continue;
      Turns doomed;
      for (int turn = 0; turn < players; ++turn) {
        if (naive_doomed(words, sequence, players, turn)) doomed.insert(turn);
      }
      BOOST_TEST_REQUIRE(trie.doomed(trie.find(sequence)).bits() == doomed.bits(),
                         players << " players at '" << sequence << "'");
    }
  }
}

BOOST_AUTO_TEST_CASE(a_changed_trie_equals_one_rebuilt_from_nothing) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    Random random{seed};
    WordSet words = random_words(random, random.below(25), 5);
    WordSet ever = words;
    const int min_length = 1 + random.below(3);
    const Dictionary shared{list_from(words), min_length};
    MatchTrie trie{shared};
    const std::string followed = random_word(random, 3);
    trie.follow(followed);
    for (int change = 0; change < 25; ++change) {
      const bool fresh = ever.empty() || random.chance(0.4);
      const std::string word = fresh ? random_word(random, random.chance(0.05) ? 64 : 7)
                                     : *std::next(ever.begin(), random.below(std::ssize(ever)));
      ever.insert(word);
      const bool adds = random.chance(0.4);
      const bool differs = adds ? words.insert(word).second : words.erase(word) == 1;
      BOOST_TEST_REQUIRE((adds ? trie.add(word) : trie.ban(word)) ==
                         (differs && std::ssize(word) >= min_length));
      if (random.chance(0.15)) trie.share_changes();
      if (random.chance(0.3)) trie.set_players(2 + random.below(random.chance(0.5) ? 3 : 63));

      const Dictionary rebuilt{list_from(words), min_length};
      const MatchTrie expected{rebuilt, trie.players()};
      const auto same = [&](const std::string& start) { return agree(trie, expected, start); };
      BOOST_TEST_REQUIRE(std::ranges::all_of(starts_of(ever), same), "seed " << seed);
      BOOST_TEST_REQUIRE(trie.cursor().node == trie.find(followed).node);
      BOOST_TEST_REQUIRE(trie.word_count(trie.root()) == rebuilt.word_count());
      const MatchTrie unchanged{shared};
      std::vector<std::string> changed;
      std::ranges::copy_if(ever, std::back_inserter(changed), [&](const std::string& one) {
        return trie.is_word(trie.find(one)) != unchanged.is_word(unchanged.find(one));
      });
      BOOST_TEST_REQUIRE(std::ranges::equal(trie.changes(), changed, {}, &WordChange::word));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_change_copies_one_path_and_no_other_match_sees_it) {
  const Dictionary dictionary{american_words(), 4};
  MatchTrie changed{dictionary};
  const MatchTrie other{dictionary};
  changed.ban("jazz");
  changed.ban("jazq");
  BOOST_TEST(changed.copied_nodes() == 6U);
  BOOST_TEST(changed.is_banned(changed.find("jazq")));
  BOOST_TEST(!changed.is_word(changed.find("jazz")));
  BOOST_TEST(other.is_word(other.find("jazz")));
}

BOOST_AUTO_TEST_CASE(matches_share_their_house_words_but_not_their_own_changes) {
  const SharedHouseWords house{{.allowed = {"jazq"}, .banned = {"jazz"}}};
  std::optional<Dictionary> dictionary;
  // The second dictionary has the address of the first.
  for (const std::string word : {"jazzy", "jab"}) {
    dictionary.emplace(list_from({"jazz", word}), 1);
    MatchTrie one = house.applied_to(*dictionary);
    const MatchTrie other = house.applied_to(*dictionary, 3);
    one.ban("jazq");
    BOOST_TEST((one.own_nodes() == 5U && other.own_nodes() == 0U));
    BOOST_TEST(!one.is_word(one.find("jazq")));
    BOOST_TEST((other.is_word(other.find("jazq")) && other.is_word(other.find(word))));
    BOOST_TEST((one.is_banned(one.find("jazz")) && other.is_banned(other.find("jazz"))));
  }
}

BOOST_AUTO_TEST_CASE(lines_and_lists_prove_what_they_claim) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random{seed};
    const WordSet words = random_words(random, 8, 6);
    const int players = 2 + random.below(3);
    const Dictionary dictionary{list_from(words), 1};
    const MatchTrie trie{dictionary, players};
    for (int turn = 0; turn < players; ++turn) {
      const bool doomed = naive_doomed(words, "", players, turn);
      if (doomed) continue;
      const auto list = words_to_memorize({plain_ghost, trie}, {}, turn)->words;
      BOOST_TEST(list_suffices(words, {list.begin(), list.end()}, "", players, turn));
      BOOST_TEST(list.size() == naive_smallest_list(words, players, turn));
    }
  }
}

BOOST_AUTO_TEST_CASE(wamerican_has_its_known_safe_letters_and_loss_shares) {
  const Dictionary dictionary{american_words(), 4};
  BOOST_TEST(dictionary.word_count() == 63'072U);
  BOOST_TEST(safe_openers(dictionary) == "hjmnrz");

  // For 2 to 4 players against random, contest and minimax: contest, minimax, the best response.
  const std::vector<double> percentages{10.2, 5.5,  1.9,  50.0, 0.0,  0.0,  100.0, 50.0, 50.0,
                                        14.3, 5.6,  3.5,  33.3, 0.0,  0.0,  58.2,  33.3, 31.4,
                                        15.8, 14.9, 10.1, 25.0, 34.6, 25.0, 24.8,  25.0, 14.1};
  auto expected = percentages.begin();
  for (int players = 2; players <= 4; ++players) {
    const MatchTrie words{dictionary, players};
    for (const NamedPolicy& others : baseline_policies) {
      for (const LetterPolicy player : {contest_letters, minimax_letters, best_response}) {
        const double lost = 100 * share_of_rounds_lost(words, player, others.letters);
        BOOST_TEST(std::abs(lost - *expected++) <= 0.051,
                   lost << " with " << players << " against " << others.name);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(enable1_has_its_known_answers, *needs_outside_data()) {
  const WordList list = read_word_file(TextFile::open(outside_file("words/enable1.txt"))).words;
  const Dictionary from_three{list, 3};
  BOOST_TEST(from_three.word_count() == 172'724U);
  BOOST_TEST(safe_openers(from_three) == "");
  BOOST_TEST(words_to_memorize({plain_ghost, MatchTrie{from_three}}, {}, 1)->words.size() == 55U);

  const Dictionary from_four{list, 4};
  BOOST_TEST(from_four.word_count() == 171'752U);
  BOOST_TEST(safe_openers(from_four) == "hn");
  BOOST_TEST(
      words_to_memorize({plain_ghost, MatchTrie{from_four}}, Sequence{"n"}, 0)->words.size() == 7U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
