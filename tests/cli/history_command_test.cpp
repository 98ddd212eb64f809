#include "cli/program.h"
#include "support/files.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens::test;

namespace {

QStringList valuesAt(const QJsonValue& array, const char* key)
{
    QStringList values;
    for (const QJsonValue each : array.toArray())
        values.append(each[key].toVariant().toString());
    return values;
}

} // namespace

class HistoryCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void fourCommitsWithRepetitionsShowTheirOneStep()
    {
        for (const QString folder : {"tensorflow/history", "tensorflow/entries"}) {
            QStringList found;
            for (const QJsonValue series :
                 program({"history", folder, "--metric", "wall_time", "--format", "json"}).json("series").toArray()) {
                QCOMPARE(series["points"].toArray().size(), 4);
                for (const QString& index : valuesAt(series["steps"], "index"))
                    found.append(series["benchmark"].toString() + u' ' + index);
            }
            QCOMPARE(found, QStringList{"OpBenchmark.matmul/large/float32 2"});
        }
    }

    void theCheckNamesTheCommitAndCanBeTold()
    {
        const QStringList check = {"history", "tensorflow/entries", "--check", "--filter"};
        const Outcome outcome = program(check + QStringList{"matmul/large"});
        QCOMPARE(outcome.status, 1);
        BENCHLENS_CONTAINS(outcome.out, "commit2..commit3");
        BENCHLENS_CONTAINS(outcome.err, "at commit3: worse");
        QCOMPARE(program(check + QStringList{"matmul/large", "--last", "1"}).status, 0);
        QCOMPARE(program(check + QStringList{"matmul/large", "--dismiss", "commit3"}).status, 0);
        QCOMPARE(program(check + QStringList{"nothing"}).status, 2);
        QCOMPARE(program({"history", "tensorflow/formats/cpu.json", "--check", "--filter", "matmul"}).status, 2);
        QCOMPARE(program({"history", "tensorflow/entries", "--split-by", "cpu.nothing"}).status, 2);
    }

    void csvHasARowForEachPoint()
    {
        const QStringList lines =
            program({"history", "tensorflow/entries", "--filter", "matmul/large", "--format", "csv"})
                .out.split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 5);
        BENCHLENS_CONTAINS(lines[3], ",commit3,0.00399");
        BENCHLENS_CONTAINS(lines[3], ",3,step,");
    }

    void aRepositoryOrdersByAncestryWhateverTheDates()
    {
        const Scratch scratch;
        scratch.write("repo/file", {});
        QStringList hashes;
        const auto commit = [&](const QStringList& command, int day) {
            git(scratch, command, day);
            hashes.append(git(scratch, {"rev-parse", "HEAD"}));
        };
        git(scratch, {"init", "--initial-branch=main"});
        commit({"commit", "--allow-empty", "-m", "root"}, 20);
        git(scratch, {"checkout", "-b", "side"});
        commit({"commit", "--allow-empty", "-m", "on the side"}, 15);
        git(scratch, {"checkout", "main"});
        commit({"commit", "--allow-empty", "-m", "on main"}, 17);
        commit({"merge", "--no-ff", "side", "-m", "merge"}, 10);
        commit({"commit", "--allow-empty", "-m", "tip"}, 5);
        git(scratch, {"tag", "v1"});

        hashes << "feedfacefeed" << "--all";
        for (int i = 0; i < hashes.size(); ++i) {
            const QString run = "entries { entry { name: 'a' wall_time: %1 } } commit_id { hash: '%2' } start_time: %3";
            scratch.write(QString("runs/%1").arg(i),
                          run.arg(i + 1).arg(hashes[i].left(i % 2 ? 8 : 40)).arg(100 - i).toUtf8());
        }
        const Outcome outcome =
            program({"history", scratch.path("runs"), "--repo", scratch.path("repo"), "--format", "json"});
        QCOMPARE(outcome.json("order"), "ancestry");
        QCOMPARE(valuesAt(outcome.json("series")[0]["points"], "commit"),
                 (QStringList{hashes[0], hashes[2], hashes[3], hashes[4]}));
        QCOMPARE(objectWith(outcome.json("commits"), "subject", "on the side")["fork_point"], hashes[0]);
        const QJsonValue tip = objectWith(outcome.json("commits"), "subject", "tip");
        QCOMPARE(tip["tags"].toArray(), QJsonArray{"v1"});
        QCOMPARE(tip["author"], "Tester");
        BENCHLENS_CONTAINS(outcome.err, "Unknown to the repository");
        BENCHLENS_CONTAINS(outcome.err, "feedface");
        QCOMPARE(program({"history", scratch.path("runs"), "--repo", scratch.path("missing")}).status, 2);
        QCOMPARE(program({"history", "tensorflow/entries", "--repo", scratch.path("repo"), "--check", "--filter",
                          "matmul/large"})
                     .status,
                 2);
    }

    void aRealHistoryHasASeriesForEachMachineClass()
    {
        BENCHLENS_NEEDS_CORPUS();
        const Outcome outcome = program({"history", corpusPath("public/google-benchmark/bpfilter-history"), "--filter",
                                         "^firstRule", "--format", "json"});
        QCOMPARE(outcome.json("order"), "commit_date");
        QCOMPARE(outcome.json("series").toArray().size(), 2);
        QCOMPARE(outcome.json("series")[0]["points"].toArray().size(), 105);
        QCOMPARE(outcome.json("series")[1]["points"].toArray().size(), 3);
    }

    void aBrokenBoundTripsTheCheckWhicheverMetricIsShown()
    {
        const Scratch scratch;
        for (int commit = 1; commit <= 6; ++commit)
            scratch.write(QString("c%1").arg(commit), QString("entry { name: 'a' wall_time: 1.00%1 metrics { name: "
                                                              "'accuracy' value: %2 min_value { value: 0.76 } } }\n")
                                                          .arg(commit)
                                                          .arg(commit < 5 ? 0.761 : 0.755)
                                                          .toUtf8());
        for (const char* metric : {"wall_time", "accuracy"}) {
            const Outcome outcome = program({"history", scratch.path(), "--check", "--metric", metric});
            QCOMPARE(outcome.status, 1);
            BENCHLENS_CONTAINS(outcome.err, "at c5: failing accuracy is 0.755, but must be at least 0.760");
        }
    }
};

BENCHLENS_SUITE(HistoryCommandTest)
#include "history_command_test.moc"
