# Builds a folder's text files into a target.

# Writes HEADER, in which a file such as page.css is the constant ghost::assets::page_css.
function(ghost_embed target folder header)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.css ${folder}/*.html ${folder}/*.js
    ${folder}/*.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(constants "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${file} text)
    string(APPEND constants "inline constexpr const char* ${name} = R\"asset(${text})asset\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${header} @ONLY
    CONTENT "#pragma once\nnamespace ghost::assets {\n@constants@}\n")
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
