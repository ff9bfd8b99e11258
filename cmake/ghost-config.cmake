# Read by find_package(ghost). Gives the target ghost::engine.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/ghost-targets.cmake)
