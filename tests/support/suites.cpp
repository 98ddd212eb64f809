#include "support/suites.h"

#include <QFileInfo>
#include <QTest>

#include <map>

namespace benchlens::test {
namespace {

auto& suites()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make)
{
    return suites().emplace(QFileInfo(file).baseName(), std::move(make)).second;
}

int runSuite(QStringList arguments)
{
    const auto found = suites().find(arguments.value(1));
    if (found == suites().end()) {
        qWarning("Name a suite:");
        for (const auto& [name, make] : suites())
            qWarning("  %s", qPrintable(name));
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(found->second().get(), arguments);
}

} // namespace benchlens::test
