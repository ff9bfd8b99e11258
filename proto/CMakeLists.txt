# Protobuf 22 and later need their own config file, which Debian 12's 3.21 lacks.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf 3.21 REQUIRED)
endif()

# Generated code is a target of its own, to keep our warnings off it. The lite runtime has all that
# we use, and starts sooner.
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated}/proto)
add_custom_command(
  OUTPUT ${generated}/proto/ghost.pb.cc ${generated}/proto/ghost.pb.h
  COMMAND protobuf::protoc --cpp_out=lite:${generated} -I${PROJECT_SOURCE_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/ghost.proto
  DEPENDS ghost.proto)
add_library(ghost_messages STATIC ${generated}/proto/ghost.pb.cc)
target_compile_features(ghost_messages PUBLIC cxx_std_20)
target_include_directories(ghost_messages SYSTEM PUBLIC ${generated})
target_link_libraries(ghost_messages PUBLIC protobuf::libprotobuf-lite)

ghost_add_library(ghost_proto)
target_link_libraries(ghost_proto PUBLIC ghost_common ghost_messages)

# Only the Python that came with this protoc is sure to have a protobuf that reads its output.
get_target_property(protoc protobuf::protoc LOCATION)
cmake_path(GET protoc PARENT_PATH protoc_folder)
find_program(GHOST_PYTHON python3 HINTS ${protoc_folder})
set(GHOST_PROTOC ${protoc} CACHE INTERNAL "")

# Copies a Python bot into FOLDER, and generates beside it the module for its SCHEMA.
function(ghost_add_python_bot target script schema folder)
  configure_file(${script} ${folder}/bot.py COPYONLY)
  if(GHOST_PYTHON)
    file(READ ${script} text)
    string(REPLACE "#!/usr/bin/python3" "#!${GHOST_PYTHON}" text "${text}")
    file(WRITE ${folder}/bot.py "${text}")
  endif()
  cmake_path(ABSOLUTE_PATH schema)
  cmake_path(GET schema PARENT_PATH schema_folder)
  add_custom_command(OUTPUT ${folder}/ghost_pb2.py
    COMMAND ${GHOST_PROTOC} --python_out=${folder} -I${schema_folder} ghost.proto
    DEPENDS ${schema})
  add_custom_target(${target} DEPENDS ${folder}/ghost_pb2.py)
endfunction()

ghost_add_python_bot(ghost_example_bot example/bot.py ghost.proto ${PROJECT_BINARY_DIR}/example)
add_dependencies(ghost_proto ghost_example_bot)
