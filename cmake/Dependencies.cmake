find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Concurrent Svg PrintSupport Test)

set(BENCHLENS_QCUSTOMPLOT_SOURCE "" CACHE PATH "A folder with qcustomplot.cpp, where no package has the library")
if(BENCHLENS_QCUSTOMPLOT_SOURCE)
  add_library(qcustomplot STATIC ${BENCHLENS_QCUSTOMPLOT_SOURCE}/qcustomplot.cpp
              ${BENCHLENS_QCUSTOMPLOT_SOURCE}/qcustomplot.h)
  set_target_properties(qcustomplot PROPERTIES AUTOMOC ON)
  target_include_directories(qcustomplot SYSTEM PUBLIC ${BENCHLENS_QCUSTOMPLOT_SOURCE})
  target_compile_options(qcustomplot PRIVATE -w)
  target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
  add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS qcustomplot)
else()
  find_package(QCustomPlotQt6 REQUIRED)
endif()

# Only protobuf's own package file knows that newer versions need Abseil. Debian 12 has none.
find_package(protobuf CONFIG QUIET)
if(NOT protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()

find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_package(LibArchive REQUIRED)
find_package(Boost CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-16)

if(BENCHLENS_PROBE)
  find_package(benchmark REQUIRED)
  find_package(Eigen3 REQUIRED)
  find_package(OpenMP REQUIRED)
  pkg_check_modules(hwloc REQUIRED IMPORTED_TARGET hwloc)
endif()
