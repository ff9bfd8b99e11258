ghost_add_library(ghost_engine)
target_link_libraries(ghost_engine PUBLIC fmt::fmt Threads::Threads)
target_sources(ghost_engine PUBLIC FILE_SET HEADERS BASE_DIRS ${CMAKE_CURRENT_SOURCE_DIR}/include
  FILES ${CMAKE_CURRENT_SOURCE_DIR}/include/ghost/ghost.hpp)
# Unoptimised, the solvers would make the tests slower by more than the build would gain.
if(PROJECT_IS_TOP_LEVEL)
  target_compile_options(ghost_engine PRIVATE $<$<CONFIG:Debug>:-O1>)
endif()
# Other projects may link it into a shared object. Without interposition, its calls stay as quick.
set_target_properties(ghost_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(ghost_engine PRIVATE -fno-semantic-interposition)
add_library(ghost::engine ALIAS ghost_engine)
set_target_properties(ghost_engine PROPERTIES EXPORT_NAME engine)
