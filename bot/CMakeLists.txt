ghost_add_library(ghost_bot)
target_link_libraries(ghost_bot PUBLIC ghost_proto)
ghost_add_program(ghost-bot ghost_bot)
