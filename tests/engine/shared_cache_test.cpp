#include "engine/solver/shared_cache.hpp"

#include <map>
#include <memory>

#include <boost/test/unit_test.hpp>

#include "tests/engine/small_games.hpp"

namespace ghost::test {

BOOST_AUTO_TEST_SUITE(shared_cache)

BOOST_AUTO_TEST_CASE(its_table_agrees_with_a_standard_map) {
  Random random{1};
  StringMap<int> table;
  for (int round = 0; round < 2; ++round, table.clear()) {
    std::map<std::string, int> expected;
    for (int value = 0; value < 2000; ++value) {
      const std::string key = random_word(random, 8).substr(1);
      const int* const found = table.find(key);
      BOOST_REQUIRE((found != nullptr ? *found : -1) ==
                    (expected.contains(key) ? expected[key] : -1));
      BOOST_REQUIRE(table.insert(key, value) == expected.emplace(key, value).second);
    }
  }
}

BOOST_AUTO_TEST_CASE(it_stays_within_its_bound_and_keeps_what_is_in_use) {
  constexpr long bound = 100'000;
  constexpr long bytes_each = 1000;
  SharedCache<std::shared_ptr<int>> cache{bound};
  const auto value = std::make_shared<int>();
  cache.insert("in use", value, bytes_each);
  for (int key = 0; key < 1000; ++key) {
    cache.insert(std::to_string(key), value, bytes_each);
    BOOST_REQUIRE(cache.find("in use").has_value());
    BOOST_REQUIRE((value.use_count() - 1) * bytes_each <= bound);
  }
  BOOST_TEST(cache.find("999").has_value());
  BOOST_TEST(!cache.find("0").has_value());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
