#include "fuzz/targets.h"
#include "sources/files/result_files.h"
#include "support/files.h"
#include "support/suites.h"

#include <QDir>
#include <QTest>

#include <random>

using namespace benchlens;
using namespace benchlens::test;

class MutationTest : public QObject
{
    Q_OBJECT

private slots:
    void whatOnceFailedIsAnswered()
    {
        const QFileInfoList files = QDir(dataPath("fuzz")).entryInfoList(QDir::Files);
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files) {
            for (const QString& target : fuzzTargets())
                QVERIFY2(fuzz(target, contentOf(file.filePath()).toStdString()) > 0,
                         qPrintable(target + file.fileName()));
        }
    }

    void aChangedByteGivesRunsOrACause()
    {
        std::mt19937 dice(1);
        for (const char* name : {"tensorflow/formats/all_fields.json", "tensorflow/formats/all_fields.pb",
                                 "tensorflow/formats/all_fields.pbtxt", "google-benchmark/edge.json",
                                 "xla/log.textproto", "xla/new.textproto", "tensors/half.pb", "tensors/strings.json"}) {
            const std::string whole = contentOf(dataPath(name)).toStdString();
            for (int round = 0; round < 150; ++round) {
                std::string bytes = whole;
                bytes[dice() % bytes.size()] =
                    round % 2 == 0 ? static_cast<char>(dice()) : whole[dice() % whole.size()];
                const Reading reading = readBytes(bytes, name);
                QVERIFY2(!reading.runs.empty() || !reading.problems.at(0).cause.isEmpty(), name);
                QVERIFY(fuzz("detect", bytes) > 0);
            }
        }
    }
};

BENCHLENS_SUITE(MutationTest)
#include "mutation_test.moc"
