find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS unit_test_framework)

add_subdirectory(support)
add_subdirectory(integration)

# One test program for each folder, linked with the libraries named after it.
function(ghost_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  ghost_configure(${folder}_tests)
  # Optimising a test takes longer than running it.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE ghost_test_support ${ARGN})
  set_target_properties(${folder}_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${folder} COMMAND ${folder}_tests --report_level=short --color_output=no)
  set_tests_properties(${folder} PROPERTIES TIMEOUT 900
    ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
endfunction()

ghost_add_tests(engine ghost_engine)
ghost_add_tests(common ghost_common)
ghost_add_tests(proto ghost_proto)
ghost_add_tests(bot ghost_bot ghost_sim)
ghost_add_tests(server_sim ghost_sim)
ghost_add_tests(simulation ghost_bot ghost_sim)
ghost_add_tests(system ghost_common)
ghost_add_tests(compatibility ghost_common)
add_dependencies(compatibility_tests ghost-bot ghost-sim)
add_dependencies(server_sim_tests ghost-sim)
add_dependencies(system_tests ghost-bot ghost-sim)

# It takes longest, so it starts first.
set_tests_properties(system PROPERTIES COST 100)

add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(lint)
