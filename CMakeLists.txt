cmake_minimum_required(VERSION 3.25)
project(Benchlens VERSION 0.1.0 LANGUAGES CXX)

option(BENCHLENS_WERROR "Treat compiler warnings as errors" OFF)
include(cmake/BuildSettings.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Concurrent Svg PrintSupport Test)
find_package(QCustomPlotQt6 REQUIRED)
find_package(Protobuf REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Boost REQUIRED)

add_subdirectory(proto)
add_subdirectory(models)
add_subdirectory(views)
add_subdirectory(app)

enable_testing()
add_subdirectory(tests)
