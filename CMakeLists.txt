cmake_minimum_required(VERSION 3.25)
project(Benchlens VERSION 0.1.0 LANGUAGES CXX)

option(BENCHLENS_WERROR "Treat compiler warnings as errors" OFF)
include(cmake/BuildSettings.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(proto)
add_subdirectory(models)
add_subdirectory(views)
add_subdirectory(programs)
add_subdirectory(app)
add_subdirectory(packaging)

enable_testing()
add_subdirectory(tests)
