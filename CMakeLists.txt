cmake_minimum_required(VERSION 3.25)
project(Benchlens VERSION 0.1.0 LANGUAGES CXX)

option(BENCHLENS_WERROR "Treat compiler warnings as errors" OFF)
option(BENCHLENS_UNITY "Compile each folder as one file, which halves the time of a full build" ON)
string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" Linux is_linux)
option(BENCHLENS_PROBE "Build the probe, which runs benchmarks and describes this machine; it needs Linux" ${is_linux})
include(cmake/BuildSettings.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(proto)
add_subdirectory(models)
add_subdirectory(views)
if(BENCHLENS_PROBE)
  add_subdirectory(programs)
endif()
add_subdirectory(app)
add_subdirectory(packaging)

# The tests cover the whole program, so they need the probe too.
if(BENCHLENS_PROBE)
  enable_testing()
  add_subdirectory(tests)
endif()
