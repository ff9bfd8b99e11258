# clang-tidy spends much of its time parsing library headers, once for each unit. So it is given all
# sources as a few large units, which are never built.
set(units "")
function(ghost_add_lint_unit name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(REMOVE_ITEM sources ${taken} "")
  set(taken ${taken} ${sources} PARENT_SCOPE)
  set(text "// NOLINTBEGIN(*-identifier-naming)\n")
  foreach(source IN LISTS sources)
    string(MD5 id ${source})
    string(APPEND text "#define main main_${id}\n#define LLVMFuzzerTestOneInput fuzz_${id}\n"
      "#include \"${source}\"\n#undef main\n#undef LLVMFuzzerTestOneInput\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}.lint.cpp CONTENT "${text}// NOLINTEND(*-identifier-naming)\n" @ONLY)
  set(units ${units} ${CMAKE_CURRENT_BINARY_DIR}/${name}.lint.cpp PARENT_SCOPE)
endfunction()

# Each unit takes the sources that no earlier one took.
ghost_add_lint_unit(network common/net/*.cpp common/http/*.cpp)
ghost_add_lint_unit(programs engine/*.cpp common/*.cpp proto/*.cpp bot/*.cpp server_sim/*.cpp)
ghost_add_lint_unit(tools tests/bench/*.cpp tests/fuzz/*.cpp tests/integration/consumer/*.cpp
  tests/support/test_main.cpp)
ghost_add_lint_unit(tests tests/*.cpp)

add_library(lint_units OBJECT EXCLUDE_FROM_ALL ${units})
ghost_configure(lint_units)
set_target_properties(lint_units PROPERTIES UNITY_BUILD OFF)
target_link_libraries(lint_units PRIVATE ghost_bot ghost_sim ghost_test_support)
target_compile_definitions(lint_units PRIVATE BOOST_ASIO_NO_DEPRECATED GHOST_VERSION="0"
  GHOST_SOURCE_DIR="." GHOST_BIN_DIR="." GHOST_BUILD_DIR=".")
