find_package(OpenSSL 3 REQUIRED)

ghost_add_library(ghost_common)
target_link_libraries(ghost_common PUBLIC ghost_engine Boost::json
  PRIVATE Boost::program_options OpenSSL::SSL OpenSSL::Crypto)
target_compile_definitions(ghost_common PRIVATE BOOST_ASIO_NO_DEPRECATED
  GHOST_VERSION="${PROJECT_VERSION}")
