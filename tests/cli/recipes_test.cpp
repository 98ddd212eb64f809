#include "cli/measured_project.h"
#include "support/suites.h"

#include <QRegularExpression>
#include <QTest>

using namespace benchlens::test;

namespace {

/// With a remote of its own, and stand-ins for the programs that reach a service: they note their arguments in `sent`.
struct HostedProject : MeasuredProject {
    HostedProject()
    {
        for (const QString name : {"gh", "curl", "apt-get"}) {
            const QString script = "#!/bin/sh\necho %1 \"$@\" >> '%2'\ncase \"$*\" in *--edit-last*) exit 1;; esac\n";
            QFile::setPermissions(scratch.write("bin/" + name, script.arg(name, scratch.path("sent")).toUtf8()),
                                  QFile::ReadOwner | QFile::ExeOwner);
        }
        run("git init -q --bare ../remote && git remote add origin ../remote && git push -q origin main");
    }

    Outcome step(const QString& arguments, const QString& variables = {}) const
    {
        return run(QString("PATH=$OLDPWD/bin:$PATH BENCH_COMMAND=./bench %1 '%2' %3")
                       .arg(variables, projectPath("packaging/ci/benchlens-ci"), arguments));
    }

    QString comment() const { return contentOf(scratch.path("repo/benchmarks.md")); }
};

} // namespace

class RecipesTest : public QObject
{
    Q_OBJECT

private slots:
    void mainIsRecordedAndAChangeIsGated()
    {
        const HostedProject project;
        BENCHLENS_STATUS(project.step("gate"), 2);
        QVERIFY(project.comment().startsWith("**Not judged:**"));
        BENCHLENS_STATUS(project.step("record main~1"), 0);
        BENCHLENS_STATUS(project.step("record"), 0);
        QCOMPARE(project.run("git -C ../remote ls-tree --name-only benchmark-results").out.count(u'\n'), 8);
        QCOMPARE(git(project.scratch, {"status", "--porcelain", "--untracked-files=no"}), "");

        git(project.scratch, {"checkout", "-b", "topic"});
        project.commitSpeed("2");
        BENCHLENS_STATUS(project.step("gate"), 1);
        BENCHLENS_CONTAINS(project.comment(), "**Failed:** 1 worse, against " + project.main.last().left(7));
        BENCHLENS_CONTAINS(project.comment(), "in turns with the base");
        project.commitSpeed("1");
        BENCHLENS_STATUS(project.step("gate", "LUCK=2"), 0);
        QVERIFY(project.comment().startsWith("**Passed:**"));
    }

    void twoJobsThatRecordAtOnceLoseNothing()
    {
        const HostedProject project;
        // The first job's build runs a whole second job, which pushes first.
        project.scratch.write("rival.sh",
                              QString("cd '%1' && BENCH_BUILD= '%2' record main~1^!")
                                  .arg(project.scratch.path("repo"), projectPath("packaging/ci/benchlens-ci"))
                                  .toUtf8());
        BENCHLENS_STATUS(project.step("record", "BENCH_BUILD=\"sh $OLDPWD/rival.sh\""), 0);
        QCOMPARE(project.run("git -C ../remote ls-tree --name-only benchmark-results").out.count(u'\n'), 2);
    }

    void aBuildThatFailsIsRecorded()
    {
        const HostedProject project;
        BENCHLENS_STATUS(project.step("record", "BENCH_BUILD=false"), 2);
        BENCHLENS_CONTAINS(project.run("git -C ../remote ls-tree -r benchmark-results").out,
                           ".failed/" + project.main.last());
    }

    void theLibraryRecipeRecordsAndGates()
    {
        const MeasuredProject project;
        QStringList steps =
            QString(contentOf(projectPath("packaging/ci/github-library.yml"))).split(u'\n').filter(" run: ");
        steps.replaceInStrings(QRegularExpression("^ *run: "), "");
        QCOMPARE(steps.size(), 3);
        const auto job = [&](const QString& step) {
            return project.run("export LIBRARY=../team.benchlib GITHUB_STEP_SUMMARY=../summary GITHUB_ACTIONS=true "
                               "GITHUB_SHA=$(git rev-parse HEAD); BENCHMARK_OUT=new.json ./bench && " +
                               step);
        };
        for (const QString& commit : project.main) {
            git(project.scratch, {"checkout", "-q", commit});
            BENCHLENS_STATUS(job(steps[2]), 0);
        }
        git(project.scratch, {"checkout", "-b", "topic"});
        project.commitSpeed("2");
        BENCHLENS_STATUS(job(steps[1]), 1);
        BENCHLENS_CONTAINS(contentOf(project.scratch.path("summary")),
                           "**Failed:** 1 worse, against " + project.main.last().left(7));
    }

    void turnsNeedNoHistory()
    {
        const HostedProject project;
        git(project.scratch, {"checkout", "-b", "topic"});
        project.commitSpeed("2");
        BENCHLENS_STATUS(project.step("turns --repetitions 5"), 1);
        QVERIFY(project.comment().startsWith("**Failed:** 1 row trips"));
    }

    void anArchiveIsUnpackedOutsideTheWorkingTree()
    {
        const HostedProject project;
        project.scratch.write("made/benchlens-9/bin/benchlens", "#!/bin/sh\n");
        shell(project.scratch, "chmod +x made/*/bin/*; tar -C made -czf archive.tar.gz benchlens-9");
        BENCHLENS_STATUS(project.step("install", "BENCHLENS_ARCHIVE=../archive.tar.gz"), 0);
        QCOMPARE(contentOf(project.scratch.path("repo/.git/benchlens/bin/benchlens")), "#!/bin/sh\n");
    }

    void theProgramIsFetchedAndTheCommentPosted()
    {
        const HostedProject project;
        project.scratch.write("repo/benchmarks.md", "verdict");
        BENCHLENS_STATUS(project.step("install", "BENCHLENS_DEB=speed"), 0);
        BENCHLENS_STATUS(project.step("comment", "CI_MERGE_REQUEST_IID= PULL_REQUEST=7 GITHUB_STEP_SUMMARY=../summary"),
                         0);
        BENCHLENS_STATUS(
            project.step("comment",
                         "CI_MERGE_REQUEST_IID=7 CI_MERGE_REQUEST_PROJECT_ID=3 CI_API_V4_URL=api BENCH_TOKEN=hidden"),
            0);
        const QString sent = contentOf(project.scratch.path("sent"));
        for (const char* expected : {"apt-get install", "gh pr comment 7 --body-file benchmarks.md",
                                     "body@benchmarks.md api/projects/3/merge_requests/7/notes"})
            BENCHLENS_CONTAINS(sent, expected);
        QVERIFY(!sent.contains("hidden"));
        QCOMPARE(contentOf(project.scratch.path("summary")), "verdict");
    }
};

BENCHLENS_SUITE(RecipesTest)
#include "recipes_test.moc"
