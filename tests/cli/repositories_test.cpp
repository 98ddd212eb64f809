#include "cli/program.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens::test;

class RepositoriesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_scratch.write("make.sh", contentOf(dataPath("cases/git/make.sh")));
        const Outcome outcome = inRepositories("bash make.sh");
        BENCHLENS_STATUS(outcome, 0);
    }

    void bisectionNamesTheCommitAndChangesNothing_data()
    {
        QTest::addColumn<QString>("script");
        const QString bisect = "benchlens bisect --repo git/%1 --good %2~6 --bad %2 %3 -- ./bench.sh";
        for (const char* name : {"origin", "sha256", "partial", "tuned_partial", "shallow", "ci", "linked"})
            QTest::newRow(name) << bisect.arg(name, "HEAD", "");
        QTest::newRow("shallow_remote") << bisect.arg("shallow_remote", "origin/main", "");
        QTest::newRow("submodule") << bisect.arg(
            "elsewhere/super2", "HEAD",
            "--shell --build 'git -c protocol.file.allow=always submodule update --init && test -f third_party/lib/x'");
        QTest::newRow("explicit bare") << "git config --global safe.bareRepository explicit; " +
                                              bisect.arg("origin", "HEAD", "");
        QTest::newRow("alias") << "git -C git/linked -c alias.b='!benchlens bisect --good HEAD~6 --bad HEAD "
                                  "--build \"git checkout -q -b built\" -- ./bench.sh' b";
        QTest::newRow("hook")
            << "GIT_DIR=$PWD/git/origin/.git GIT_WORK_TREE=$PWD/git/origin GIT_INDEX_FILE=$PWD/git/origin/.git/index " +
                   bisect.arg("partial", "HEAD", "--build 'git reset -q --hard'");
    }

    void bisectionNamesTheCommitAndChangesNothing()
    {
        QFETCH(QString, script);
        const QString listing = "find git -type f | sort | xargs cksum";
        const QString before = inRepositories(listing).out;
        const Outcome outcome = inRepositories(script);
        QVERIFY2(outcome.out.contains("(c5) changed BM_A"), qPrintable(outcome.out + outcome.err));
        QCOMPARE(inRepositories(listing).out, before);
    }

    void anIncompleteCheckoutIsNotMeasured()
    {
        const Outcome outcome = inRepositories(
            "cp -r git/tuned broken; rm broken/.git/objects/$(git -C broken rev-parse HEAD~6:table | sed 's|..|&/|'); "
            "benchlens bisect --repo broken --good HEAD~6 --bad HEAD -- ./bench.sh");
        BENCHLENS_STATUS(outcome, 2);
        BENCHLENS_CONTAINS(outcome.err, "table");
    }

    void aCommitThatGitWillNotTellIsMissedAloud()
    {
        const QString run = "benchlens run -o out --repetitions 1 ";
        BENCHLENS_CONTAINS(inRepositories("GIT_TEST_ASSUME_DIFFERENT_OWNER=1 " + run + "--cwd git/origin true").err,
                           QRegularExpression("warning: The commit is not recorded.*ownership"));
        QVERIFY(!inRepositories(run + "true").err.contains("commit"));
    }

    void aShallowCloneHasNoTagCalledGrafted()
    {
        const Outcome outcome = inRepositories(R"sh(cp -r git/shallow tagged; git -C tagged tag v1; mkdir h
            for commit in $(git -C tagged rev-list HEAD); do
                echo "commit_id { hash: '$commit' } entries { entry { name: 'a' wall_time: 1 } }" > h/$commit
            done
            GIT_DIR=$PWD/git/lib/.git benchlens history h --repo tagged --format json)sh");
        QCOMPARE(outcome.json("order"), "ancestry");
        QCOMPARE(outcome.json("commits")[0]["tags"], QJsonArray());
        QCOMPARE(outcome.json("commits")[6]["tags"], QJsonArray{"v1"});
    }

private:
    Outcome inRepositories(const QString& script) const
    {
        return shell(m_scratch,
                     "export GIT_CONFIG_GLOBAL=$(mktemp -p .); GIT_CONFIG_GLOBAL=$PWD/$GIT_CONFIG_GLOBAL; " + script);
    }

    Scratch m_scratch;
};

BENCHLENS_SUITE(RepositoriesTest)
#include "repositories_test.moc"
