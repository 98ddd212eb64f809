add_library(schema STATIC test_results.proto autotune.proto tensor.proto)
target_link_libraries(schema PUBLIC protobuf::libprotobuf)
target_include_directories(schema SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
protobuf_generate(TARGET schema)
