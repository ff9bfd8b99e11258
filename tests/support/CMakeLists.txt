ghost_add_library(ghost_test_support)
target_link_libraries(ghost_test_support PUBLIC ghost_engine Boost::unit_test_framework)
target_compile_definitions(ghost_test_support PRIVATE
  GHOST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GHOST_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
