set(BENCHLENS_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH
    "Real result files; the tests that read them are skipped where the folder is absent")

add_library(test_support STATIC support/suites.cpp support/files.cpp support/made_runs.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE BENCHLENS_CORPUS="${BENCHLENS_CORPUS}"
                           BENCHLENS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(test_support PUBLIC Qt6::Test results)
benchlens_warnings(test_support)

# One executable for several folders, since linking is slow; each *_test.cpp in them is a ctest test.
function(benchlens_tests name)
  cmake_parse_arguments(arg "" "MAIN" "FOLDERS;LINK;PRECOMPILE" ${ARGN})
  add_executable(${name} ${arg_MAIN})
  foreach(folder ${arg_FOLDERS})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${name} PRIVATE ${sources})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source ${sources})
      cmake_path(GET source STEM suite)
      add_test(NAME ${folder}/${suite} COMMAND ${name} ${suite})
      set_tests_properties(${folder}/${suite} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
    endforeach()
  endforeach()
  set_target_properties(${name} PROPERTIES AUTOMOC ON)
  benchlens_rescan_for_moc(${name})
  target_link_libraries(${name} PRIVATE test_support ${arg_LINK})
  target_precompile_headers(${name} PRIVATE <QTest> <QTemporaryDir> ${arg_PRECOMPILE} ${core_headers})
  # Test code gains nothing from the optimiser, and compiles in half the time without it. Fortifying needs it.
  target_compile_options(${name} PRIVATE -O0 -U_FORTIFY_SOURCE)
  benchlens_warnings(${name})
endfunction()

benchlens_tests(format_tests MAIN support/core_main.cpp FOLDERS results formats LINK formats ZLIB::ZLIB)
benchlens_tests(model_tests MAIN support/core_main.cpp FOLDERS analysis probe workspace items cli fuzz LINK items
                PRECOMPILE <QJsonArray> <QJsonDocument> <QJsonObject> <QProcess>)
target_compile_definitions(model_tests PRIVATE BENCHLENS_PROGRAM="$<TARGET_FILE:benchlens>")
add_dependencies(model_tests benchlens)
benchlens_tests(window_tests MAIN support/window_main.cpp FOLDERS window LINK allocator window
                PRECOMPILE ${widget_headers})
target_compile_definitions(window_tests PRIVATE BENCHLENS_PROGRAM="$<TARGET_FILE:benchlens>")
add_dependencies(window_tests benchlens)

add_executable(window_bench bench/window_bench.cpp)
target_link_libraries(window_bench PRIVATE allocator window Qt6::Test)
add_executable(empty_window bench/empty_window.cpp)
target_link_libraries(empty_window PRIVATE Qt6::Widgets)
add_executable(fuzzer EXCLUDE_FROM_ALL support/fuzzer_main.cpp fuzz/targets.cpp)
target_include_directories(fuzzer PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzzer PRIVATE items -fsanitize=fuzzer)
foreach(program window_bench empty_window fuzzer)
  benchlens_warnings(${program})
endforeach()
