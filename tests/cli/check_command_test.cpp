#include "cli/measured_project.h"
#include "support/suites.h"

#include <QTest>
#include <QXmlStreamReader>

using namespace benchlens::test;

namespace {

const QString recordMain = "benchlens run -o ../results --commits main --repetitions 1 -- ./bench";
const QString measureChange = "benchlens run -o ../new --repetitions 1 -- ./bench >/dev/null && ";
const QString checkChange = "benchlens check ../new --history ../results --repo . ";

/// Main is recorded, and a branch is checked out and measured once.
struct SlowedProject : MeasuredProject {
    SlowedProject()
    {
        run(recordMain);
        git(scratch, {"checkout", "-b", "topic"});
        commitSpeed("2");
        run(measureChange + "rm ../calls");
    }
};

/// The names of its elements, and of its test cases.
QStringList junitOutline(const QString& text)
{
    QStringList outline;
    QXmlStreamReader xml(text);
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement)
            outline.append((xml.name() == u"testcase" ? xml.attributes().value("name") : xml.name()).toString());
    }
    return xml.hasError() ? QStringList{xml.errorString()} : outline;
}

} // namespace

class CheckCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void aSuspectAsksForARerunWithItsFilter()
    {
        const SlowedProject project;
        const Outcome first = project.run(checkChange + "--format json");
        BENCHLENS_STATUS(first, 3);
        QCOMPARE(first.json("outcome"), "rerun");
        QCOMPARE(first.json("baseline")["commit"], project.main.last());
        project.scratch.write("filter", first.json("rerun_filter").toString().toUtf8());
        const Outcome last =
            project.run("BENCHMARK_FILTER=$(<../filter) benchlens run -o ../new --repetitions 2 -- ./bench >&2; " +
                        checkChange + "--format json");
        BENCHLENS_STATUS(last, 1);
        QCOMPARE(last.json("rows")[0]["values"].toArray().size(), 3);
        QCOMPARE(last.json("rows")[1]["values"].toArray().size(), 1);
        QCOMPARE(qRound(last.json("rows")[0]["ratio"].toDouble() * 100), 200);
    }

    void theBaselineIsTheMergeBaseOrItsNearestMeasuredAncestor()
    {
        const SlowedProject project;
        git(project.scratch, {"checkout", "main"});
        const QString later = project.commitSpeed("3");
        project.run(recordMain + " && rm -r ../results/" + project.main[7] + " ../results/" + project.main[6]);
        const QJsonValue baseline = project.run(checkChange + "--format json").json("baseline");
        QCOMPARE(baseline,
                 QJsonObject({{"commit", project.main[5]}, {"distance", 2}, {"merge_base", project.main[7]}}));
        QCOMPARE(project.run("benchlens check ../new --history ../results --format json").json("baseline")["commit"],
                 later);
    }

    void rerunsGetOnlyTheSuspectsAndAsData()
    {
        const SlowedProject project;
        BENCHLENS_STATUS(project.run(checkChange + "--shell --rerun './bench \"$BENCHMARK_FILTER\"'"), 1);
        QCOMPARE(contentOf(project.scratch.path("calls")),
                 QByteArray("^(BM_Sort<int>/\\$\\(touch pwned\\))$\n").repeated(2));
        BENCHLENS_STATUS(project.run(checkChange + "--rerun './bench --filter={filter}'"), 1);
        for (const char* unsafe : {"--shell --rerun './bench {filter}'", "--rerun 'sh -c \"./bench {filter}\"'"})
            BENCHLENS_CONTAINS(project.run(checkChange + unsafe).err, "must be a whole argument");
        QVERIFY(!QFile::exists(project.scratch.path("repo/pwned")));
        BENCHLENS_STATUS(project.run("echo 1 > speed; " + checkChange + "--rerun ./bench"), 0);
    }

    void theBaseInTurnsCancelsTheRunnersLuck()
    {
        const SlowedProject project;
        project.run("git worktree add -q ../base main");
        const QString unlucky = checkChange + "--env LUCK=2 --rerun ./bench ";
        BENCHLENS_STATUS(project.run(unlucky + "--baseline 'env -C ../base ./bench'"), 1);
        BENCHLENS_STATUS(project.run("echo 1 > speed; " + unlucky), 1);
        BENCHLENS_STATUS(project.run(unlucky + "--baseline 'env -C ../base ./bench'"), 0);
    }

    void whatCannotBeJudgedSaysSoFirst()
    {
        const SlowedProject project;
        for (const QString& script : {checkChange + "--rerun false", checkChange + "--rerun true",
                                      "head -c 150 ../new/run-* > ../new/cut.json; " + checkChange}) {
            const Outcome outcome = project.run(script + " --format markdown");
            BENCHLENS_STATUS(outcome, 2);
            QVERIFY2(outcome.out.startsWith("**Not judged:**"), qPrintable(outcome.out));
        }
    }

    void theCommentBeginsWithTheOutcomeAndTheBaseline()
    {
        const SlowedProject project;
        const QString failing = project.run(checkChange + "--runs 1 --format markdown").out;
        QCOMPARE(failing.section(u'\n', 0, 0),
                 "**Failed:** 1 worse, against " + project.main.last().left(7) + " (the merge base)");
        BENCHLENS_CONTAINS(failing, "| BM_Sort&lt;int&gt;");
        QVERIFY(!failing.contains("BM_Hash"));
        const QString passing = project.run(checkChange + "--threshold 150 --format markdown").out;
        QVERIFY2(passing.startsWith("**Passed:**") && passing.count(u'\n') <= 5, qPrintable(passing));
    }

    void aComparisonsCommentCountsWhatTrips()
    {
        const Scratch scratch;
        for (const auto& [side, seconds] : {std::pair("base", 1), {"new", 2}}) {
            QString entries;
            for (int size = 0; size < 300; ++size)
                entries += QString("entry { name: 'BM_%1/%2' wall_time: %3 }")
                               .arg(size % 3)
                               .arg(size)
                               .arg(size < 56 ? seconds : 1);
            scratch.write(side, entries.toUtf8());
        }
        const QString comment = shell(scratch, "benchlens compare base new --check --format markdown").out;
        QCOMPARE(comment.section(u'\n', 0, 0), "**Failed:** 56 rows trip the check (56 unsure); new against base");
        BENCHLENS_CONTAINS(comment, "By family: BM_0 (19), BM_1 (19), BM_2 (18).");
        QCOMPARE(comment.section("<details>", 0, 0).count("| BM_"), 12);
        QVERIFY(shell(scratch, "benchlens compare new base --check --format markdown").out.count(u'\n') <= 5);
        QCOMPARE(junitOutline(shell(scratch, "benchlens compare base new --check --format junit").out).count("failure"),
                 56);
        BENCHLENS_CONTAINS(shell(scratch, "benchlens compare base new --format junit").err, "needs --check");
    }

    void junitHasACaseForEachRow()
    {
        const SlowedProject project;
        const QString sort = MeasuredProject::riskyName + QString(" (wall_time)");
        QCOMPARE(junitOutline(project.run(checkChange + "--runs 1 --format junit").out),
                 (QStringList{"testsuites", "testsuite", sort, "failure", "BM_Hash (wall_time)"}));
        QCOMPARE(junitOutline(project.run(checkChange + "--format junit").out).mid(2, 4),
                 (QStringList{"check", "error", sort, "skipped"}));
    }

    void compareJudgesByTheRunnersOwnHistory()
    {
        const Scratch scratch;
        const auto write = [&](const QString& name, int commit, const char* cpu, double seconds) {
            scratch.write(name, QString("entries { entry { name: 'a' wall_time: %1 } } commit_id { changelist: %2 } "
                                        "machine_configuration { cpu_info { cpu_info: '%3' } }")
                                    .arg(seconds)
                                    .arg(commit)
                                    .arg(cpu)
                                    .toUtf8());
        };
        for (int commit = 1; commit <= 40; ++commit)
            write("hist/" + QString::number(commit), commit, commit % 2 == 0 ? "fast" : "slow",
                  (1 + commit % 2) * std::array{1.0, 1.1, 0.9, 1.05, 0.95}.at(commit % 5));
        write("base", 41, "fast", 1);
        for (const auto& [cpu, seconds, status] :
             {std::tuple("fast", 1.07, 0), {"fast", 2, 1}, {"slow", 2, 0}, {"slow", 4, 1}, {"new", 2, 2}}) {
            write("pr", 42, cpu, seconds);
            BENCHLENS_STATUS(shell(scratch, "benchlens compare base pr --history hist --check"), status);
        }
    }

    void aRangeIsMeasuredCoarseToFineAndOnlyOnce()
    {
        const MeasuredProject project;
        const QString broken = project.commitSpeed("broken");
        const QString newest = project.commitSpeed("1");
        const QString measure = "benchlens run -o ../results --format json --commits " + project.main[4] + "..main ";
        const Outcome first = project.run(measure + "--build 'grep -qv broken speed' -- ./bench");
        BENCHLENS_STATUS(first, 0);
        QCOMPARE(first.json("measured"), (QJsonArray{newest, project.main[5], project.main[7], project.main[6]}));
        QCOMPARE(first.json("failed"), QJsonArray{broken});
        BENCHLENS_CONTAINS(contentOf(project.scratch.path("results/.failed/" + broken + ".log")), "grep");

        const Outcome again = project.run("rm -r ../calls ../results/" + project.main[6] + "; " + measure +
                                          "--build 'grep -qv broken speed' -- ./bench");
        QCOMPARE(again.json("measured"), QJsonArray{project.main[6]});
        QCOMPARE(again.json("skipped").toArray().size(), 3);
        QVERIFY(!again.err.contains(broken.left(7)));
        BENCHLENS_CONTAINS(project.run(measure + "-- ./bench").err, broken.left(7)); // other commands try again

        // All have one date, and were measured out of order.
        const QJsonValue commits = project.run("benchlens history ../results --format json").json("commits");
        QCOMPARE((QJsonArray{commits[0]["commit"], commits[1]["commit"], commits[3]["commit"], commits[3]["subject"]}),
                 (QJsonArray{project.main[5], project.main[6], newest, "Take 1"}));
        QCOMPARE(git(project.scratch, {"status", "--porcelain"}), "");

        git(project.scratch, {"commit", "--allow-empty", "-m", "A day later"}, 2);
        const QJsonValue mixed = project
                                     .run("benchlens run -o ../results/last --repetitions 1 -- ./bench >&2; benchlens "
                                          "history ../results --format json")
                                     .json("commits");
        QCOMPARE((QJsonArray{mixed[0]["commit"], mixed[3]["commit"]}), (QJsonArray{project.main[5], newest}));
    }

    void storedCommitsKeepTheirOrderAndSubjects()
    {
        const QJsonValue commits = program({"history", "stored/commits", "--format", "json"}).json("commits");
        QCOMPARE((QJsonArray{commits[0]["subject"], commits[1]["subject"], commits[1]["date"]}),
                 (QJsonArray{"Add the benchmark", "Unroll the loop", 1'798'000'000}));
    }

    void anInterruptedCommitIsMeasuredAfresh()
    {
        const MeasuredProject project;
        project.scratch.write("stop.sh",
                              "./bench; [ $(wc -l < $1/calls) != 5 ] || { kill -INT $(cat $1/pid); sleep 30; }");
        const QString measure = "echo $$ > ../pid; exec benchlens run -o ../results --commits main~2..main --format "
                                "json -- sh $OLDPWD/stop.sh $OLDPWD";
        BENCHLENS_STATUS(project.run(measure), 2);
        QCOMPARE(project.run(measure).json("measured"), QJsonArray{project.main[6]});
        QCOMPARE(project.run("benchlens show ../results --format json").json("runs").toArray().size(), 6);
    }
};

BENCHLENS_SUITE(CheckCommandTest)
#include "check_command_test.moc"
