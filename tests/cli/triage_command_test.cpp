#include "cli/program.h"
#include "support/files.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens::test;

namespace {

/// Thirty commits. Two long-named benchmarks of the variant gcc slow down at c24.
void writeTwoCompilers(const Scratch& scratch)
{
    for (int commit = 0; commit < 30; ++commit) {
        for (const QString compiler : {"gcc", "clang"}) {
            QString entries;
            for (const QString type : {"float", "double"}) {
                entries += QString("entry { name: 'BM_MultiplyMatrices<Eigen::Matrix<%1, "
                                   "Dynamic>>/iterations:10/manual_time' wall_time: %2 } ")
                               .arg(type)
                               .arg((compiler == "gcc" && commit >= 24 ? 2 : 1) + 0.002 * (commit % 3));
            }
            scratch.write(QString("runs/%1/%2").arg(compiler).arg(commit),
                          QString("entries { %1 } commit_id { hash: 'c%2' } start_time: %3")
                              .arg(entries)
                              .arg(commit)
                              .arg(commit + 1)
                              .toUtf8());
        }
    }
}

} // namespace

class TriageCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void aClosedEventTripsNoCheck()
    {
        const Scratch scratch;
        writeTwoCompilers(scratch);
        const auto run = [&](const QString& arguments) { return shell(scratch, "benchlens " + arguments); };
        BENCHLENS_CONTAINS(run("triage runs c24 --state accepted").err, "--workspace FILE");
        BENCHLENS_STATUS(run("triage runs c24 --state investigating --owner me --workspace w.benchlens"), 0);
        BENCHLENS_STATUS(run("history w.benchlens --check"), 1);
        BENCHLENS_STATUS(run("triage w.benchlens c24 --state accepted --note '=1+1' --link https://example.org/1"), 0);
        const Outcome outcome = run("history w.benchlens --check --format json");
        BENCHLENS_STATUS(outcome, 0);
        const QJsonValue event = outcome.json("events")[0];
        QCOMPARE((QJsonArray{event["id"], event["last_good"], event["first_bad"], event["cause"], event["state"],
                             event["note"], event["owner"]}),
                 (QJsonArray{"c24", "c23", "c24", "code", "accepted", "=1+1", "me"}));
        QCOMPARE(event["stayed"]["variants"].toArray(), QJsonArray{"clang"});
        QCOMPARE(outcome.json("series")[event["steps"][0]["series"].toInt()]["variant"], "gcc");

        BENCHLENS_STATUS(run("triage w.benchlens c24 --forget"), 0);
        BENCHLENS_STATUS(run("history w.benchlens --check"), 1);
        BENCHLENS_STATUS(run("history w.benchlens --check --variant clang"), 0);
        for (const char* wrong :
             {"c3 --state noise", "c24 --state solved", "--note x", "--benchmark BM_None --mute", "--mute"})
            BENCHLENS_STATUS(run(QString("triage w.benchlens ") + wrong), 2);
    }

    void rulesAreSavedAndForgotten()
    {
        const Scratch scratch;
        writeTwoCompilers(scratch);
        const auto run = [&](const QString& arguments) { return shell(scratch, "benchlens " + arguments); };
        BENCHLENS_CONTAINS(
            run("triage runs --workspace w.benchlens --benchmark BM_MultiplyMatrices --mute --reason flaky").out,
            "2 benchmarks");
        BENCHLENS_CONTAINS(run("triage w.benchlens").out, "muted: flaky");
        BENCHLENS_STATUS(run("history w.benchlens --check"), 0);
        BENCHLENS_STATUS(run("triage w.benchlens --benchmark BM_MultiplyMatrices --forget"), 0);
        BENCHLENS_STATUS(run("triage w.benchlens --benchmark '*float*' --threshold 150"), 0);
        QCOMPARE(run("history w.benchlens --format json").json("events")[0]["worse"], 1);
    }

    void triageOutlivesItsEvent()
    {
        const Scratch scratch;
        writeTwoCompilers(scratch);
        BENCHLENS_STATUS(
            shell(scratch, "benchlens triage runs c24 --note seen --workspace w.benchlens && rm runs/gcc/2[4-9]"), 0);
        BENCHLENS_CONTAINS(shell(scratch, "benchlens history w.benchlens").err, "no longer matches any change");
        QCOMPARE(shell(scratch, "benchlens triage w.benchlens --format json").json("triage")[0]["kind"], "unmatched");
        BENCHLENS_CONTAINS(
            shell(scratch, "benchlens triage w.benchlens c24 --forget && benchlens triage w.benchlens").out,
            "Nothing has been triaged");
    }

    void aReleasedDismissalFollowsABackfill()
    {
        const Scratch scratch;
        writeTwoCompilers(scratch);
        scratch.write(
            "w.benchlens",
            "{\"format\": \"benchlens-workspace\", \"format_version\": 1, \"sources\": [{\"paths\": [\"runs/gcc\"]}], "
            "\"history\": {\"notes\": [{\"dismissed\": true, \"note\": \"on purpose\", \"about\": [\"\", "
            "\"BM_MultiplyMatrices<Eigen::Matrix<float, Dynamic>>/iterations:10/manual_time\", \"wall_time\", "
            "\"unknown machine\", \"c25\"]}]}}");
        const Outcome outcome = shell(scratch, "benchlens history w.benchlens --check --filter float --format json");
        BENCHLENS_STATUS(outcome, 0);
        QCOMPARE(outcome.json("events")[0]["note"], "on purpose");
        QCOMPARE(outcome.json("events")[0]["state"], "accepted");
        BENCHLENS_STATUS(shell(scratch, "benchlens history runs --check --dismiss c25"), 0);
        BENCHLENS_STATUS(shell(scratch, "benchlens history runs --check --dismiss c26"), 1);
    }

    void aBugReportHasTheCommitTheTableAndTheBisection()
    {
        const Scratch scratch;
        writeTwoCompilers(scratch);
        const QString report = shell(scratch, "benchlens triage runs c24 --format markdown").out;
        BENCHLENS_CONTAINS(report, "- **Suspects:** c23..c24 (1 measured commit)");
        BENCHLENS_CONTAINS(report, "| BM_MultiplyMatrices&lt;Eigen::Matrix&lt;double");
        BENCHLENS_CONTAINS(report,
                           "\n    benchlens bisect --repo . --good c23 --bad c24 --filter '^BM_MultiplyMatrices");
    }

    void revisionsAreComparedVariantByVariant()
    {
        const Scratch scratch;
        writeTwoCompilers(scratch);
        QCOMPARE(
            shell(scratch, "benchlens compare --from runs c23 c24 --format json").json("comparisons").toArray().size(),
            2);
        BENCHLENS_STATUS(shell(scratch, "benchlens compare --from runs c23 c24 --check"), 1);
        BENCHLENS_STATUS(shell(scratch, "benchlens compare --from runs c23 c24 --check --variant clang"), 0);
        BENCHLENS_CONTAINS(shell(scratch, "benchlens compare --from runs c24 --variant msvc").err,
                           "there are: clang; gcc");
    }

    void aVariantThatARevisionLacksPassesNoCheck()
    {
        const Scratch scratch;
        writeTwoCompilers(scratch);
        const Outcome outcome = shell(scratch, "rm runs/gcc/23 && benchlens compare --from runs c23 c24 --check");
        BENCHLENS_STATUS(outcome, 1);
        BENCHLENS_CONTAINS(outcome.err, "its ancestor c22 stands for it");
        BENCHLENS_STATUS(shell(scratch, "benchlens compare --from runs c22 c23 --check"), 2);
    }

    void numberedFoldersSplitWhenAsked()
    {
        const Scratch scratch;
        writeTwoCompilers(scratch);
        BENCHLENS_STATUS(
            shell(scratch, "mv runs/gcc runs/12 && mv runs/clang runs/13 && benchlens history runs --split-by folder "
                           "--check --variant 12"),
            1);
    }

    void aFolderOfCopiesIsNoVariant()
    {
        const Scratch scratch;
        writeTwoCompilers(scratch); // these measure the same until c24, and are no copies
        for (const QString paths : {"runs", "runs backup"}) {
            const QJsonArray series = shell(scratch, "cp -rT runs backup && benchlens history --format json " + paths)
                                          .json("series")
                                          .toArray();
            QCOMPARE(series.size(), 4);
            QVERIFY(paths != "runs" || series[3]["points"].toArray().size() == 30);
        }
    }

    void tablesFitTheTerminal()
    {
        const Scratch scratch;
        writeTwoCompilers(scratch);
        for (const QString list : {"", "--steps"}) {
            for (const QString& line : shell(scratch, "COLUMNS=80 benchlens history runs " + list).out.split(u'\n'))
                QVERIFY2(line.size() <= 80, qPrintable(line));
        }
        const QString steps = shell(scratch, "COLUMNS=100 benchlens history runs --steps").out;
        QCOMPARE(steps.count("<float"), 1);
        QCOMPARE(steps.count("<double"), 1);
        QCOMPARE(steps.count("manual_time"), 1);
        QCOMPARE(shell(scratch, "benchlens history runs --steps").out.count("manual_time"), 2);
    }
};

BENCHLENS_SUITE(TriageCommandTest)
#include "triage_command_test.moc"
