include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

ghost_add_library(ghost_sim)
target_link_libraries(ghost_sim PUBLIC ghost_proto)
ghost_embed(ghost_sim web/assets server_sim/web/assets.hpp)
ghost_embed(ghost_sim web/assets/play server_sim/web/play_assets.hpp)
ghost_add_program(ghost-sim ghost_sim)
