find_package(OpenSSL 3 REQUIRED)
find_package(SQLite3 REQUIRED)
# Debian 12 has no CMake files for utf8proc.
find_library(GHOST_UTF8PROC utf8proc REQUIRED)

ghost_add_library(ghost_common)
target_link_libraries(ghost_common PUBLIC ghost_engine Boost::json
  PRIVATE Boost::program_options OpenSSL::SSL OpenSSL::Crypto ${GHOST_UTF8PROC})
# Newer CMakes have renamed the target.
target_link_libraries(ghost_common PRIVATE
  $<IF:$<TARGET_EXISTS:SQLite3::SQLite3>,SQLite3::SQLite3,SQLite::SQLite3>)
target_compile_definitions(ghost_common PRIVATE BOOST_ASIO_NO_DEPRECATED
  GHOST_VERSION="${PROJECT_VERSION}")
