#include "engine/random.hpp"

#include <boost/test/unit_test.hpp>

namespace ghost {

BOOST_AUTO_TEST_SUITE(randomness)

BOOST_AUTO_TEST_CASE(derived_seeds_match_the_siphash_reference_vector) {
  BOOST_TEST(derive_seed(0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x0706050403020100) ==
             0x93f5f5799a932462U);
}

BOOST_AUTO_TEST_CASE(the_generator_matches_the_splitmix_reference_vector) {
  BOOST_TEST(Random{0}.next() == 0xe220a8397b1dcdafU);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost
