# Tests that need outside tools or a build of their own. `./run integration` runs them.
add_executable(integration_tests EXCLUDE_FROM_ALL metrics_test.cpp install_test.cpp tools_test.cpp)
ghost_configure(integration_tests)
target_link_libraries(integration_tests PRIVATE ghost_test_support ghost_sim)
target_compile_definitions(integration_tests PRIVATE GHOST_BUILD_DIR="${PROJECT_BINARY_DIR}")
set_target_properties(integration_tests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(integration_tests ghost-bot ghost-sim)

# Built here too, so that the linters know how to compile it.
add_executable(consumer EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(consumer PRIVATE ghost::engine)
