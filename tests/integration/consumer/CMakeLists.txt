# Someone else's project, which takes the engine from an installation or from GHOST_URL.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(GHOST_URL)
  include(FetchContent)
  FetchContent_Declare(ghost GIT_REPOSITORY ${GHOST_URL} GIT_TAG main)
  FetchContent_MakeAvailable(ghost)
else()
  find_package(ghost 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE ghost::engine)

# As for a Python module. All of the engine goes in, so that any object that cannot is found.
add_library(plugin MODULE main.cpp)
target_link_libraries(plugin PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,ghost::engine>)
