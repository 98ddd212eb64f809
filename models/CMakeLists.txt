benchlens_layer(base base)
target_include_directories(base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(base PUBLIC BENCHLENS_HAS_PROBE=$<BOOL:${BENCHLENS_PROBE}>)
target_link_libraries(base PUBLIC Qt6::Core Qt6::Concurrent)
target_precompile_headers(base PRIVATE ${core_headers})

benchlens_layer(results results)
target_link_libraries(results PUBLIC base)

benchlens_layer(formats formats)
target_link_libraries(formats PUBLIC results PRIVATE schema simdjson::simdjson ZLIB::ZLIB LibArchive::LibArchive libcsv
                      Boost::boost)
target_precompile_headers(formats PRIVATE ${core_headers} <test_results.pb.h>)

benchlens_layer(analysis analysis)
target_link_libraries(analysis PUBLIC results PRIVATE Boost::boost)

benchlens_layer(vcs vcs)
target_link_libraries(vcs PUBLIC analysis)

benchlens_layer(sources sources)
target_link_libraries(sources PUBLIC formats vcs PRIVATE Qt6::Sql)

benchlens_layer(query query)
target_link_libraries(query PUBLIC sources)

benchlens_layer(items items)
target_link_libraries(items PUBLIC query PRIVATE PkgConfig::pcre2)

# Unlike the rest of their layer, these sort and filter large tables, at half the speed with -O1.
set_source_files_properties(items/natural_order.cpp items/table_model.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)

benchlens_layer(workspace workspace)
target_link_libraries(workspace PUBLIC items)

set_target_properties(base sources items workspace PROPERTIES AUTOMOC ON)
# Newer compilers refuse a header that was precompiled with -O2 in a layer that is optimised less.
target_precompile_headers(results REUSE_FROM base)
target_precompile_headers(analysis REUSE_FROM base)
target_precompile_headers(vcs PRIVATE ${core_headers})
set(light_layers sources query items workspace)
if(BENCHLENS_PROBE)
  benchlens_layer(probe probe)
  target_link_libraries(probe PUBLIC query PRIVATE PkgConfig::hwloc)
  set_target_properties(probe PROPERTIES AUTOMOC ON)
  add_dependencies(probe benchlens-launch benchlens-suite)
  target_link_libraries(workspace PUBLIC probe)
  list(APPEND light_layers probe)
endif()
foreach(layer ${light_layers})
  target_precompile_headers(${layer} REUSE_FROM vcs)
endforeach()
