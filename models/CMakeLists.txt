benchlens_layer(results results)
target_include_directories(results PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(results PUBLIC Qt6::Core)
target_precompile_headers(results PRIVATE ${core_headers})

benchlens_layer(formats formats)
target_link_libraries(formats PUBLIC results PRIVATE schema simdjson::simdjson ZLIB::ZLIB LibArchive::LibArchive
                      Boost::boost Qt6::Concurrent)
target_precompile_headers(formats PRIVATE ${core_headers} <test_results.pb.h>)

benchlens_layer(analysis analysis)
target_link_libraries(analysis PUBLIC results PRIVATE Boost::boost Qt6::Concurrent)
target_precompile_headers(analysis REUSE_FROM results)

benchlens_layer(probe probe)
target_link_libraries(probe PUBLIC analysis formats PRIVATE PkgConfig::hwloc)
target_precompile_headers(probe REUSE_FROM results)
add_dependencies(probe benchlens-launch benchlens-suite)

benchlens_layer(workspace workspace)
target_link_libraries(workspace PUBLIC probe Qt6::Concurrent)
target_precompile_headers(workspace PRIVATE ${core_headers} <QObject> <QFutureWatcher> <QtConcurrentRun> <QJsonObject>
                          <QJsonArray> <QDir>)

benchlens_layer(items items)
target_link_libraries(items PUBLIC workspace PRIVATE PkgConfig::pcre2)
target_precompile_headers(items REUSE_FROM workspace)

set_target_properties(workspace items PROPERTIES AUTOMOC ON)
