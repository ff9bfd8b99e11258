include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
find_package(SQLite3 REQUIRED)

ghost_add_library(ghost_sim)
target_link_libraries(ghost_sim PUBLIC ghost_proto)
# Newer CMakes have renamed the target.
target_link_libraries(ghost_sim PRIVATE
  $<IF:$<TARGET_EXISTS:SQLite3::SQLite3>,SQLite3::SQLite3,SQLite::SQLite3>)
ghost_embed(ghost_sim web/assets server_sim/web/assets.hpp)
ghost_add_program(ghost-sim ghost_sim)
