ghost_add_library(ghost_engine)
target_link_libraries(ghost_engine PUBLIC fmt::fmt Threads::Threads)
