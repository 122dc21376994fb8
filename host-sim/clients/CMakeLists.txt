# The C client as the target reckoner::client. In a project of your own:
#
#   add_subdirectory(path/to/clients reckoner)
#   target_link_libraries(my_host PRIVATE reckoner::client)
#
# Built by itself, this folder makes the example and the cockpit.
cmake_minimum_required(VERSION 3.13)
project(reckoner_client LANGUAGES C)

add_library(reckoner_client INTERFACE)
add_library(reckoner::client ALIAS reckoner_client)
target_include_directories(reckoner_client INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features(reckoner_client INTERFACE c_std_99)
if(WIN32)
  target_link_libraries(reckoner_client INTERFACE ws2_32)
else()
  target_compile_definitions(reckoner_client INTERFACE _DEFAULT_SOURCE)
  target_link_libraries(reckoner_client INTERFACE m)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  foreach(program IN ITEMS example cockpit)
    add_executable(${program} ${program}.c)
    target_link_libraries(${program} PRIVATE reckoner::client)
  endforeach()
endif()
