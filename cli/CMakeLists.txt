ghost_add_library(ghost_cli)
target_link_libraries(ghost_cli PUBLIC ghost_engine Boost::json PRIVATE Boost::program_options)
set_source_files_properties(program.cpp PROPERTIES
  COMPILE_DEFINITIONS GHOST_VERSION="${PROJECT_VERSION}")
target_compile_definitions(ghost_cli PRIVATE BOOST_ASIO_NO_DEPRECATED)
