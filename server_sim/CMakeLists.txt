include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

# Debian 12's CMake files for libzip name programs that its package lacks.
find_library(GHOST_LIBZIP zip REQUIRED)

ghost_add_library(ghost_sim)
target_link_libraries(ghost_sim PUBLIC ghost_proto PRIVATE ${GHOST_LIBZIP})
ghost_embed(ghost_sim web/assets server_sim/web/assets.hpp)
ghost_embed(ghost_sim web/assets/play server_sim/web/play_assets.hpp)
ghost_embed(ghost_sim ${PROJECT_SOURCE_DIR}/bot/connector server_sim/web/connector.hpp)
ghost_add_program(ghost-sim ghost_sim)
