#include "cli/program.h"
#include "support/files.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens::test;

namespace {

/// Main has 24 commits and slows down at its 19th. `topic` forks at its 16th, and its four commits are measured last.
struct ForkedProject {
    Scratch scratch;
    QStringList main;
    QStringList topic;

    explicit ForkedProject(bool recordsBranches)
    {
        scratch.write("repo/file", {});
        git(scratch, {"init", "--initial-branch=main"});
        const auto measure = [&](QStringList& line, const QString& branch, double seconds) {
            git(scratch, {"commit", "--allow-empty", "-m", branch + QString::number(line.size())});
            line.append(git(scratch, {"rev-parse", "HEAD"}));
            const qsizetype number = main.size() + topic.size();
            const QString run = "entries { entry { name: 'a' wall_time: %1 } } commit_id { hash: '%2' } start_time: %3 "
                                "run_configuration { env_vars { key: 'GIT_BRANCH' value: '%4' } }";
            scratch.write("runs/" + line.last(), run.arg(seconds + 0.002 * static_cast<double>(number % 3))
                                                     .arg(line.last())
                                                     .arg(86400 * number)
                                                     .arg(recordsBranches ? "origin/" + branch : "")
                                                     .toUtf8());
        };
        for (int commit = 0; commit < 24; ++commit)
            measure(main, "main", commit < 18 ? 1 : 2);
        git(scratch, {"tag", "v1", main[10]});
        git(scratch, {"checkout", "-b", "topic", main[15]});
        for (int commit = 0; commit < 4; ++commit)
            measure(topic, "topic", 1);
    }

    Outcome run(const QString& arguments) const { return shell(scratch, "benchlens " + arguments); }
};

} // namespace

class BranchesTest : public QObject
{
    Q_OBJECT

private slots:
    void anUnmergedBranchRevertsNothing()
    {
        for (const bool hasRepository : {true, false}) {
            const ForkedProject project(!hasRepository);
            const QString history = hasRepository ? "history runs --repo repo" : "history runs";
            const Outcome outcome = project.run(history + " --check --format json");
            BENCHLENS_STATUS(outcome, 1);
            BENCHLENS_CONTAINS(outcome.err, "is not on main and was not checked");
            QCOMPARE(outcome.json("series")[0]["points"].toArray().size(), 24);
            QCOMPARE(outcome.json("series")[0]["apart"].toArray().size(), 4);
            QCOMPARE(outcome.json("events").toArray().size(), 1);
            QCOMPARE(outcome.json("events")[0]["commit"], project.main[18]);
            const QJsonObject tip = objectWith(outcome.json("commits"), "commit", project.topic[3]);
            QCOMPARE(tip["branch"], "topic");
            QCOMPARE(tip["fork_point"], hasRepository ? QJsonValue(project.main[15]) : QJsonValue());

            const Outcome other = project.run(history + " --branch topic --check --format json");
            BENCHLENS_STATUS(other, 0);
            QCOMPARE(other.json("series")[0]["points"].toArray().size(), hasRepository ? 20 : 4);
            BENCHLENS_STATUS(project.run(history + " --branch nothing"), 2);
        }
    }

    void aBranchIsComparedWithItsMergeBase()
    {
        const ForkedProject project(false);
        const auto compare = [&](const QString& revisions) {
            return project.run("compare --from runs --repo repo " + revisions);
        };
        const QString base = project.main[15].first(7);
        BENCHLENS_CONTAINS(compare("main topic").out, "topic against main at " + base);
        BENCHLENS_CONTAINS(compare("topic").out, "topic against " + base);
        BENCHLENS_STATUS(compare("main topic --check"), 0);
        BENCHLENS_STATUS(compare("v1 main --check"), 1);
        BENCHLENS_CONTAINS(compare("v1..main~6 main~6..main").out, "worse");

        git(project.scratch, {"commit", "--allow-empty", "-m", "not measured"});
        BENCHLENS_CONTAINS(compare("main topic").err, "its ancestor " + project.topic[3].first(7) + " stands for it");
        BENCHLENS_CONTAINS(compare("main HEAD").err, "HEAD: has no runs");
        for (const char* wrong : {"main nothing", "main main", "main~1..main~1 main", "main...topic", "-- main --all"})
            BENCHLENS_STATUS(compare(wrong), 2);
    }

    void recordedNamesServeWithoutARepository()
    {
        const ForkedProject project(true);
        BENCHLENS_CONTAINS(project.run("compare --from runs topic").err, "Give the repository for the true merge base");
        BENCHLENS_STATUS(
            project.run("compare --from runs --check " + project.main[17].first(8) + u' ' + project.main[18]), 1);
        QCOMPARE(project.run("show runs/" + project.topic[0] + " --format json").json("runs")[0]["branch"], "topic");
    }

    void sinceTakesADateOrARevision()
    {
        const ForkedProject project(true);
        const auto eventsSince = [&](const QString& start) {
            return project.run("history runs --format json --since " + start).json("events").toArray().size();
        };
        QCOMPARE(eventsSince("1970-01-20"), 1); // the 19th commit was measured on that day
        QCOMPARE(eventsSince("1970-01-21"), 0);
        QCOMPARE(eventsSince(project.main[17].first(7)), 1);
        QCOMPARE(eventsSince(project.main[18]), 0);
        QCOMPARE(eventsSince("v1 --repo repo"), 1);
        QCOMPARE(eventsSince("main~2 --repo repo"), 0);
        for (const QString wrong : {"1970-13-01", "yesterday"})
            BENCHLENS_STATUS(project.run("history runs --since " + wrong), 2);
    }
};

BENCHLENS_SUITE(BranchesTest)
#include "branches_test.moc"
