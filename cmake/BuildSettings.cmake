set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc needs no other layer built, so the layers compile side by side
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 compiles a third slower and runs no faster.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Debian's hardening, for a program that reads files from anywhere.
add_compile_options($<$<CONFIG:Release>:-D_FORTIFY_SOURCE=2> $<$<CONFIG:Release>:-fstack-protector-strong>)
add_link_options($<$<PLATFORM_ID:Linux>:LINKER:-z,relro,-z,now>)

# Collecting its garbage less often saves g++ a twentieth of its time.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=500000>)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
  # Without this sloppiness ccache refuses every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      ${CCACHE_PROGRAM})
endif()

# What nearly every source file includes, to be precompiled.
set(core_headers <QCoreApplication> <QDateTime> <QDir> <QFutureWatcher> <QHash> <QJsonArray> <QJsonObject> <QList>
    <QRegularExpression> <QString> <QStringList> <QtConcurrentRun> <algorithm> <cmath> <functional> <map> <memory>
    <optional> <span> <string> <vector>)
set(widget_headers <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel> <QLineEdit> <QMainWindow> <QMenu> <QPainter> <QToolButton> <QTreeView> <QtEvents>)

# Warnings for the project's own code; generated code is built without them.
function(benchlens_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>
                         -Wno-missing-field-initializers
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> # it takes a unity build's sources for headers
                         $<$<BOOL:${BENCHLENS_WERROR}>:-Werror>)
endfunction()

# Optimising takes half of the build. Layers that only connect the others spend no time worth saving, and get -Og.
function(benchlens_optimise level)
  foreach(target ${ARGN})
    if(TARGET ${target})
      # Below -O2, g++ takes every std::optional for uninitialised.
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>
                             $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    endif()
  endforeach()
endfunction()

# CMake 3.25 does not run moc on a file that was added since the last build, unless this stamp is gone.
function(benchlens_rescan_for_moc target)
  file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
endfunction()

# In a unity build the sources of a folder compile as one file, so their private names must differ. Grouping by folder
# rather than by count keeps a new file from causing a clash between others.
function(benchlens_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BENCHLENS_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# One layer of the architecture: a static library of every source file below the folder of that name.
function(benchlens_layer name folder)
  cmake_parse_arguments(arg "" "PROBE_FOLDER" "" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  if(arg_PROBE_FOLDER AND NOT BENCHLENS_PROBE)
    list(FILTER sources EXCLUDE REGEX "/${arg_PROBE_FOLDER}/[^/]+$")
  endif()
  add_library(${name} STATIC ${sources})
  benchlens_compile_by_folder(${name} ${sources})
  benchlens_rescan_for_moc(${name})
  benchlens_warnings(${name})
endfunction()
