benchlens_layer(window ${CMAKE_CURRENT_SOURCE_DIR}/window)
set_target_properties(window PROPERTIES AUTOMOC ON)
target_include_directories(window PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(window PUBLIC views)
target_precompile_headers(window REUSE_FROM views)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(window resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/* ${PROJECT_SOURCE_DIR}/packaging/ci/*)
list(APPEND manual ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE)
qt_add_resources(window manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual})

benchlens_layer(cli ${CMAKE_CURRENT_SOURCE_DIR}/cli PROBE_FOLDER probe)
target_include_directories(cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cli PUBLIC views)
target_precompile_headers(cli REUSE_FROM views)

# The linker keeps the first copy of each template, so the fully optimised layers come first.
add_executable(benchlens $<TARGET_OBJECTS:formats> $<TARGET_OBJECTS:analysis> $<TARGET_OBJECTS:results> main.cpp)
target_compile_definitions(benchlens PRIVATE BENCHLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(benchlens PRIVATE cli window)
benchlens_warnings(benchlens)
