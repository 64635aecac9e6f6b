# A game module, built on its own against an installed Lintel:
#   cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(waves LANGUAGES CXX)

if(NOT TARGET lintel::engine)
  find_package(lintel REQUIRED)
endif()
add_library(waves MODULE waves.cpp)
set_target_properties(waves PROPERTIES PREFIX "")
target_link_libraries(waves PRIVATE lintel::engine)
