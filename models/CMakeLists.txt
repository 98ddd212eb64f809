benchlens_layer(results results)
target_include_directories(results PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(results PUBLIC Qt6::Core)
target_precompile_headers(results PRIVATE ${core_headers})

benchlens_layer(formats formats)
target_link_libraries(formats PUBLIC results PRIVATE schema simdjson::simdjson ZLIB::ZLIB Boost::boost)
target_precompile_headers(formats PRIVATE ${core_headers} <test_results.pb.h>)
