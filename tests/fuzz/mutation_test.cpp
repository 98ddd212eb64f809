#include "fuzz/targets.h"
#include "sources/files/result_files.h"
#include "support/files.h"
#include "support/suites.h"

#include <QDir>
#include <QTest>

#include <random>

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// What is wrong with a reading of any bytes at all; empty if nothing.
QString faultIn(const Reading& reading)
{
    if (reading.runs.empty() && reading.problems.empty())
        return "neither a run nor a cause";
    for (const Problem& problem : reading.problems) {
        if (problem.cause.isEmpty() || problem.path.isEmpty() || problem.cause.contains("a fault in Benchlens"))
            return "a poor problem: " + problem.describe();
    }
    for (const Run& run : reading.runs) {
        QSet<Name> names;
        for (const Benchmark& benchmark : run.measurements.benchmarks())
            names.insert(benchmark.name);
        if (names.contains(Name()) || names.size() != std::ssize(run.measurements.benchmarks()))
            return "benchmarks without names of their own";
    }
    return {};
}

} // namespace

class MutationTest : public QObject
{
    Q_OBJECT

private slots:
    void whatOnceFailedIsAnswered()
    {
        const QFileInfoList files = QDir(dataPath("fuzz")).entryInfoList(QDir::Files);
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files) {
            const std::string bytes = contentOf(file.filePath()).toStdString();
            for (const QString& kind : fileKinds() + QStringList{""})
                QVERIFY2(faultIn(readBytes(bytes, "input", {kind})).isEmpty(), qPrintable(kind + file.fileName()));
            for (const QString& target : fuzzTargets())
                QVERIFY_THROWS_NO_EXCEPTION(fuzz(target, bytes));
        }
    }

    void aChangedByteGivesRunsOrACause()
    {
        std::mt19937 dice(1);
        QStringList names =
            QDir(dataPath("harnesses")).entryList(QDir::Files).replaceInStrings(QRegularExpression("^"), "harnesses/");
        names += {"harnesses/nvbench/run.json",
                  "tensorflow/formats/all_fields.json",
                  "tensorflow/formats/all_fields.pb",
                  "tensorflow/formats/all_fields.pbtxt",
                  "google-benchmark/edge.json",
                  "xla/log.textproto",
                  "xla/new.textproto",
                  "tuners/kernel-tuner.json",
                  "tuners/t4.json",
                  "tuners/tunableop.csv",
                  "tensors/fortran_big_endian.npy",
                  "tensors/named.safetensors",
                  "tensors/half.pb",
                  "tensors/strings.json"};
        for (const QString& name : std::as_const(names)) {
            const std::string whole = contentOf(dataPath(name)).toStdString();
            for (int round = 0; round < 150; ++round) {
                std::string bytes = whole;
                bytes[dice() % bytes.size()] =
                    round % 2 == 0 ? static_cast<char>(dice()) : whole[dice() % whole.size()];
                QCOMPARE(faultIn(readBytes(bytes, name)), "");
                QVERIFY_THROWS_NO_EXCEPTION(fuzz("detect", bytes));
            }
        }
    }
};

BENCHLENS_SUITE(MutationTest)
#include "mutation_test.moc"
