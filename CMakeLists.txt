cmake_minimum_required(VERSION 3.25)
# Small batches make a rebuild after one edit quick. project() would set another default.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 3 CACHE STRING "Sources that a unity build compiles together")
endif()
project(ghost VERSION 1.1.0 LANGUAGES CXX
  DESCRIPTION "A bot and a tournament server for the word game GHOST")

option(GHOST_BUILD_PROGRAMS "Build ghost-bot and ghost-sim, not only the engine" ${PROJECT_IS_TOP_LEVEL})
option(GHOST_BUILD_TESTS "Build the tests and benchmarks" ${GHOST_BUILD_PROGRAMS})
option(GHOST_INSTALL "Give rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(GHOST_POPCNT "On x86-64, count bits with the POPCNT instruction" ON)
option(GHOST_WARNINGS_AS_ERRORS "Fail the build on any warning" OFF)
option(GHOST_QUICK_TOOLS "Use ccache and the linker mold, where they are installed" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(GNUInstallDirs)
include(cmake/Targets.cmake)

find_package(fmt 9 REQUIRED)
find_package(Threads REQUIRED)
add_subdirectory(engine)

if(GHOST_BUILD_PROGRAMS)
  find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json program_options)
  add_subdirectory(common)
  add_subdirectory(proto)
  add_subdirectory(bot)
  add_subdirectory(server_sim)
endif()

if(GHOST_INSTALL)
  include(cmake/Install.cmake)
endif()

if(GHOST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
