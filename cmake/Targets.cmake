# How every target of this project is compiled.

if(GHOST_QUICK_TOOLS)
  find_program(GHOST_CCACHE ccache)
  if(GHOST_CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${GHOST_CCACHE})
  endif()
  find_program(GHOST_MOLD mold)
  if(GHOST_MOLD)
    add_link_options(-fuse-ld=mold)
  endif()
endif()

function(ghost_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
    -Wno-missing-field-initializers
    $<$<BOOL:${GHOST_WARNINGS_AS_ERRORS}>:-Werror>)
  # g++ 12 reports overlapping copies inside std::string that cannot happen (GCC bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  # clang blames us for a deprecated call inside g++ 12's own std::stable_sort.
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  # In a unity build, g++ takes each source for a header.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD)
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  # Every step down the trie counts bits.
  if(GHOST_POPCNT AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_options(${target} PRIVATE -mpopcnt)
  endif()
endfunction()

# A folder is a target: all of its sources but main.cpp.
function(ghost_add_library target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${target} STATIC ${sources})
  ghost_configure(${target})
endfunction()

function(ghost_add_program target library)
  add_executable(${target} main.cpp)
  ghost_configure(${target})
  target_link_libraries(${target} PRIVATE ${library})
endfunction()
