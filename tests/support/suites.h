#pragma once

#include <QObject>

#include <functional>
#include <memory>

namespace benchlens::test {

bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make);

/// Runs the suite that the first argument names (its file, without `.cpp`); the other arguments go to Qt Test.
int runSuite(QStringList arguments);

} // namespace benchlens::test

#define BENCHLENS_SUITE(Class)                                                                                         \
    [[maybe_unused]] static const bool isRegistered##Class =                                                           \
        benchlens::test::registerSuite(__FILE__, [] { return std::make_unique<Class>(); });

#define BENCHLENS_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
