ghost_add_library(ghost_test_support)
target_link_libraries(ghost_test_support PUBLIC ghost_engine Boost::unit_test_framework)
target_compile_definitions(ghost_test_support PRIVATE
  GHOST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GHOST_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
# Alone in its object file, so that a benchmark with a main of its own can link the rest.
set_source_files_properties(test_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A newer g++ finds an ambiguous conversion inside BOOST_TEST.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  target_compile_options(ghost_test_support INTERFACE -Wno-conversion)
endif()
