#include "cli/measured_project.h"
#include "support/suites.h"

#include <QDir>
#include <QStandardPaths>
#include <QTest>

using namespace benchlens::test;

namespace {

/// `bench` notes its side in `order`, and reports its argument, or else $SPEED, as its time.
void writeSpeedScript(const Scratch& scratch, const QString& path = "bench")
{
    scratch.write(path, "printf \"$SIDE\" >> order\n"
                        "echo \"entry { name: 'work' wall_time: ${1:-$SPEED} }\" > $BENCHMARK_OUT\n");
}

double ratioIn(const Outcome& outcome, int comparison, const char* benchmark = "work")
{
    return objectWith(outcome.json("comparisons")[comparison]["rows"], "benchmark", benchmark)
        .value("ratio")
        .toDouble();
}

} // namespace

class ProbeExperimentsTest : public QObject
{
    Q_OBJECT

private slots:
    void eachSideHasItsOwnVariablesFolderAndCommand()
    {
        const Scratch scratch;
        writeSpeedScript(scratch);
        scratch.write("elsewhere/bench", "SPEED=3; cd ..; . ./bench");
        const Outcome outcome = shell(
            scratch,
            "benchlens run -o out --name mlp --repetitions 4 --format json --env SPEED=1 "
            "--side plain --side flags --side a/folder --side own --side-env plain:SIDE=A --side-env flags:SIDE=B "
            "--side-env flags:SPEED=2 --side-env flags:XLA_FLAGS=--fuse --side-cwd a/folder:elsewhere "
            "--side-env a/folder:SIDE=C --side-command 'own:sh bench 4' --side-env own:SIDE=D -- sh bench");
        QCOMPARE(contentOf(scratch.path("order")), "ABCDDCBAABCDDCBA");
        QCOMPARE((QList{ratioIn(outcome, 0), ratioIn(outcome, 1), ratioIn(outcome, 2)}), (QList{2.0, 3.0, 4.0}));
        QCOMPARE(QDir(scratch.path("out")).entryList(QDir::Dirs | QDir::NoDotAndDotDot),
                 (QStringList{"a_folder", "flags", "own", "plain"}));

        const Outcome later = shell(scratch, "benchlens compare out/plain out/flags");
        BENCHLENS_CONTAINS(later.out, "mlp: flags against plain");
        BENCHLENS_CONTAINS(later.err, "The experiment varies: env.SIDE (A → B), env.SPEED (1 → 2)");
        QVERIFY(!later.err.contains("may affect timings"));
        BENCHLENS_CONTAINS(shell(scratch, "benchlens compare out").out, "mlp: flags, a/folder, own against plain");
        BENCHLENS_CONTAINS(shell(scratch, "benchlens compare out/plain out/a_folder").err,
                           "experiment.folder (. → elsewhere)");
        const QString machines = shell(scratch, "benchlens machine out/plain out/flags").out;
        QVERIFY2(machines.count("varied by the experiment") == 3 && !machines.contains("experiment.side"),
                 qPrintable(machines));
        QCOMPARE(shell(scratch, "benchlens report out -o report.html").status, 0);
        BENCHLENS_CONTAINS(contentOf(scratch.path("report.html")), "<title>mlp</title>");
    }

    void whatAnExperimentDidNotVaryIsStillAWarning()
    {
        const Scratch scratch;
        writeSpeedScript(scratch);
        const QString run = "benchlens run --repetitions 1 --sweep SPEED=1,2 -o ";
        shell(scratch, run + "first -- sh bench; OMP_NUM_THREADS=7 " + run + "second -- sh bench");
        BENCHLENS_CONTAINS(shell(scratch, "benchlens compare first/SPEED=1 second/SPEED=2").err,
                           "may affect timings: env.OMP_NUM_THREADS");
    }

    void aSweepSetsAVariableOrAnArgument()
    {
        const Scratch scratch;
        writeSpeedScript(scratch);
        BENCHLENS_CONTAINS(shell(scratch, "benchlens run -o a --repetitions 2 --sweep SPEED=1,3 -- sh bench").out,
                           "3.00 s");
        shell(scratch, "benchlens run -o b --repetitions 2 --sweep size=16,2,8 -- sh bench '{size}'");
        const Outcome pivot = shell(scratch, "benchlens pivot b --format json");
        QCOMPARE(pivot.json("rows"), (QJsonArray{"2", "8", "16"}));
        QCOMPARE(pivot.json("cells")[2][0], 16);
    }

    void revisionsAndTheWorkingTreeAreBuiltApart()
    {
        MeasuredProject project;
        project.commitSpeed("2");
        project.scratch.write("repo/speed", "3");
        project.scratch.write("repo/new file", "");
        const QString run = "benchlens run --repetitions 2 --format json ";
        const Outcome two =
            project.run(run + "-o ../two --revision HEAD~1 --revision main --build 'touch built' -- ./bench");
        const QString name = QString::fromUtf8(MeasuredProject::riskyName);
        QCOMPARE(qRound(ratioIn(two, 0, qUtf8Printable(name))), 2);
        const Outcome own = project.run(run + "-o ../own --revision HEAD~1 --shell --build 'touch built; ls ./*file || "
                                              "test $(cat speed) = 1' -- ./bench");
        QCOMPARE(qRound(ratioIn(own, 0, qUtf8Printable(name))), 3);
        QVERIFY(QDir(project.scratch.path("own/working tree")).count() > 2);
        QCOMPARE(git(project.scratch, {"status", "--porcelain"}), "M speed\n?? \"new file\"");
        BENCHLENS_CONTAINS(project.run(run + "-o ../no --revision main --revision typo -- ./bench").err,
                           "has no commit, tag or branch 'typo'");
        BENCHLENS_CONTAINS(project.run(run + "-o ../same --revision main -- $PWD/bench").err,
                           "every side uses the same file");
    }

    void aMistakeInAnySideShowsBeforeTheFirstRun_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("message");
        QTest::newRow("folder") << "--side a --side b --side-cwd b:nowhere" << "nowhere does not exist";
        QTest::newRow("program") << "--side a --side b --side-command b:./bench" << "Permission denied";
        QTest::newRow("script") << "--side a --side b --side-command 'b:sh typo.sh'" << "there is no script typo.sh";
        QTest::newRow("label") << "--side a --side b --side-env c:X=1" << "must begin with the label";
        QTest::newRow("variable") << "--side a --side b --side-env b:X" << "NAME=VALUE";
        QTest::newRow("twins") << "--side a --side a" << "two sides have the label 'a'";
        QTest::newRow("one side") << "--side a" << "at least twice";
        QTest::newRow("one value") << "--sweep X=1" << "two or more values";
        QTest::newRow("both") << "--sweep X=1,2 --side a" << "makes its own sides";
    }

    void aMistakeInAnySideShowsBeforeTheFirstRun()
    {
        QFETCH(const QString, options);
        QFETCH(const QString, message);
        const Scratch scratch;
        writeSpeedScript(scratch);
        const Outcome outcome = shell(scratch, "benchlens run -o out " + options + " -- sh bench 1");
        QCOMPARE(outcome.status, 2);
        BENCHLENS_CONTAINS(outcome.err, message);
        QVERIFY(!QFile::exists(scratch.path("order")));
    }

    void frameworksAreLookedUpAndNotImported()
    {
        if (QStandardPaths::findExecutable("python3").isEmpty())
            QSKIP("there is no python3");
        const Scratch scratch;
        scratch.write("site/jax-0.4.99.dist-info/METADATA", "Metadata-Version: 2.1\nName: jax\nVersion: 0.4.99\n");
        for (const char* module : {"site/jax/__init__.py", "email.py"})
            scratch.write(module, "open('imported', 'w')\n");
        QFile::setPermissions(scratch.write("script", "#!/usr/bin/env python3\n"), QFile::ReadOwner | QFile::ExeOwner);
        const QString python = shell(scratch, "python3 --version").out.simplified().section(u' ', 1);
        for (const char* command : {"--env PYTHONPATH=site -- ./script", "--shell -- PYTHONPATH=site python3 script"}) {
            const Outcome machine = shell(scratch, QString("rm -rf out; benchlens run -o out --repetitions 1 %1 > log; "
                                                           "benchlens machine out --filter ^version")
                                                       .arg(command));
            for (const QString& part : QStringList{"version.jax", "0.4.99", "version.python", python})
                BENCHLENS_CONTAINS(machine.out, part);
        }
        QVERIFY(!QFile::exists(scratch.path("imported")));
    }
};

BENCHLENS_SUITE(ProbeExperimentsTest)
#include "probe_experiments_test.moc"
