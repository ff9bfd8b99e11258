# What `cmake --install` installs, and the Debian package that `cpack` makes of it.

include(CMakePackageConfigHelpers)

set(package_files ${CMAKE_INSTALL_LIBDIR}/cmake/ghost)
write_basic_package_version_file(ghost-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS ghost_engine EXPORT ghost-targets FILE_SET HEADERS)
install(EXPORT ghost-targets NAMESPACE ghost:: DESTINATION ${package_files})
math(EXPR next_fmt_major "${fmt_VERSION_MAJOR} + 1")
configure_file(cmake/ghost-config.cmake.in ghost-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ghost-config.cmake
  ${PROJECT_BINARY_DIR}/ghost-config-version.cmake DESTINATION ${package_files})

if(NOT GHOST_BUILD_PROGRAMS)
  return()
endif()

# Installs as NAME what a program prints for FLAG, passed through the command in FILTER.
function(ghost_install_output program flag filter name destination)
  set(file ${PROJECT_BINARY_DIR}/generated/${name})
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:${program}>\" ${flag} COMMAND ${filter}
    OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${destination})
endfunction()

foreach(program ghost-bot ghost-sim)
  install(TARGETS ${program})
  ghost_install_output(${program} --manual "gzip -9n" ${program}.1.gz ${CMAKE_INSTALL_MANDIR}/man1)
  ghost_install_output(${program} --bash-completion cat ${program}
    ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()

set(shared_files ${CMAKE_INSTALL_DATADIR}/ghost)
install(FILES proto/ghost.proto ${PROJECT_BINARY_DIR}/example/ghost_pb2.py
  DESTINATION ${shared_files})
install(PROGRAMS ${PROJECT_BINARY_DIR}/example/bot.py proto/example/line_bot.py
  proto/example/line_bot.js proto/example/line_bot.sh proto/example/variant_bot.py
  DESTINATION ${shared_files})
install(PROGRAMS bot/connector/ghost_connect.py server_sim/slurm/ghost-slurm.sh
  DESTINATION ${shared_files})
install(DIRECTORY configs DESTINATION ${shared_files})
# systemd runs a program by its full path, which is known only while installing.
function(ghost_install_unit name kind)
  install(CODE "set(ghost_bin \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\")
    set(ghost_data \"\${CMAKE_INSTALL_PREFIX}/${shared_files}\")
    configure_file(\"${PROJECT_SOURCE_DIR}/cmake/${name}.in\"
      \"${PROJECT_BINARY_DIR}/generated/${name}\" @ONLY)")
  install(FILES ${PROJECT_BINARY_DIR}/generated/${name} DESTINATION lib/systemd/${kind})
endfunction()
ghost_install_unit(ghost-ladder.service system)
ghost_install_unit(ghost-bot.service user)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_NAME ghost-game)
# The project has no address of its own, and no mail can reach the domain .invalid.
set(CPACK_PACKAGE_CONTACT "The ghost project <ghost-game@maintainer.invalid>" CACHE STRING
  "The package's maintainer, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "bot and tournament server for the word game GHOST")
set(CPACK_PACKAGE_DESCRIPTION "ghost-bot plays GHOST over TCP and solves substitution ciphers.
ghost-sim hosts tournaments, rates bots and measures their latency.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "wamerican, scowl")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "bash-completion, libfmt-dev, nodejs, protobuf-compiler, python3, \
python3-protobuf, slurm-client")

# Debian wants these two in a folder with the package's name.
set(debian_files ${PROJECT_BINARY_DIR}/generated/debian)
string(TIMESTAMP package_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(cmake/debian/copyright ${debian_files}/copyright COPYONLY NO_SOURCE_PERMISSIONS)
configure_file(cmake/debian/changelog.in ${debian_files}/changelog @ONLY NO_SOURCE_PERMISSIONS)
execute_process(COMMAND gzip -9nf ${debian_files}/changelog COMMAND_ERROR_IS_FATAL ANY)
set(CPACK_INSTALLED_DIRECTORIES ${debian_files} usr/share/doc/${CPACK_PACKAGE_NAME})
include(CPack)
