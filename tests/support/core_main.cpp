#include "support/suites.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return benchlens::test::runSuite(QCoreApplication::arguments());
}
