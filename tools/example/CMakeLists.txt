# Two game modules, built on their own against an installed Lintel:
#   cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(waves LANGUAGES CXX)

if(NOT TARGET lintel::engine)
  find_package(lintel REQUIRED)
endif()
foreach(module IN ITEMS waves shaders)
  add_library(${module} MODULE ${module}.cpp)
  set_target_properties(${module} PROPERTIES PREFIX "")
  target_link_libraries(${module} PRIVATE lintel::engine)
endforeach()
