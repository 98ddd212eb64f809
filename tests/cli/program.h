#pragma once

#include "support/files.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

namespace benchlens::test {

struct Outcome {
    int status = -1;
    QString out;
    QString err;

    QJsonValue json(const char* key) const;
};

/// Runs the real program in `tests/data`, with no display and in the C locale.
Outcome program(const QStringList& arguments);

/// Likewise for a script, in `scratch` and with the program on its path.
Outcome shell(const Scratch& scratch, const QString& script);

/// Likewise, in a copy of that folder of `tests/data/cases`.
Outcome inCase(const QString& folder, const QString& script);

/// Runs git in the folder `repo` of `scratch`, with commits dated that day, and gives its output.
QString git(const Scratch& scratch, const QStringList& arguments, int day = 1);

/// The first object whose `key` is `value`, or an empty one.
QJsonObject objectWith(const QJsonValue& array, const char* key, const QString& value);

} // namespace benchlens::test

#define BENCHLENS_STATUS(call, expected)                                                                               \
    do {                                                                                                               \
        const benchlens::test::Outcome& ended = (call);                                                                \
        QVERIFY2(ended.status == (expected), qPrintable(QString::number(ended.status) + ended.out + ended.err));       \
    } while (false)
