#include "base/text.h"
#include "cli/postgres_server.h"
#include "sources/library/database.h"
#include "support/suites.h"

#include <QJsonDocument>

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// By id, and without what names a run's place.
QMap<QString, QJsonObject> placelessRuns(const Outcome& shown)
{
    QMap<QString, QJsonObject> runs;
    for (const QJsonValue each : shown.json("runs").toArray()) {
        QJsonObject run = each.toObject();
        for (const char* key : {"name", "path", "kind", "id"})
            run.remove(key);
        runs.insert(QString(QJsonDocument(run).toJson()), run);
    }
    return runs;
}

/// Forty commits, of which the thirtieth doubles a time.
void writeSteppedTable(const Scratch& scratch)
{
    QByteArray table = "commit,benchmark,seconds\n";
    for (int commit = 10; commit < 50; ++commit)
        table += "r" + QByteArray::number(commit) + ",a," + (commit < 45 ? "1.0" : "2.0") +
                 QByteArray::number(commit % 3) + "\n";
    scratch.write("past.csv", table);
}

} // namespace

class LibraryCommandTest : public QObject
{
    Q_OBJECT

private:
    /// With `$L` for the library.
    Outcome with(const Scratch& scratch, const QString& script) const
    {
        return shell(scratch, "L=" + shellWord(m_library) + "; " + script);
    }

    PostgresServer m_server;
    QString m_database;
    QString m_library;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isServer");
        QTest::newRow("SQLite") << false;
        QTest::newRow("PostgreSQL") << true;
    }

    void init()
    {
        QFETCH_GLOBAL(bool, isServer);
        m_database = isServer ? m_server.newDatabase() : QString();
        m_library = isServer ? m_server.urlOf(m_database) : "team.benchlib";
    }

    void everyFormatGivesWhatItsFilesGive()
    {
        const Scratch scratch;
        const QString paths = dataPath("harnesses") + u' ' + dataPath("tensorflow/history") + u' ' +
                              dataPath("google-benchmark/edge.json") + u' ' + dataPath("tensorflow/entries");
        const Outcome first = with(scratch, "benchlens library add $L " + paths);
        BENCHLENS_STATUS(first, 0);
        BENCHLENS_CONTAINS(with(scratch, "benchlens library add $L " + paths).out, "Added 0 runs");
        const auto expected = placelessRuns(with(scratch, "benchlens show --format json " + paths));
        QVERIFY(expected.size() > 40);
        QCOMPARE(placelessRuns(with(scratch, "benchlens show --format json $L")), expected);
        QCOMPARE(
            placelessRuns(with(scratch, "benchlens library export $L -o out >&2 && benchlens show --format json out")),
            expected);
        QCOMPARE(
            placelessRuns(with(
                scratch, "benchlens library copy $L copy.benchlib >&2 && benchlens show --format json copy.benchlib")),
            expected);
        BENCHLENS_CONTAINS(with(scratch, "benchlens library copy copy.benchlib $L").out, "Added 0 runs");
        BENCHLENS_CONTAINS(with(scratch, "benchlens library verify $L").out, "nothing is damaged");
    }

    void autotuneFilesAndTensorsAreKeptWhole()
    {
        const Scratch scratch;
        const QString log = dataPath("xla/new.textproto");
        BENCHLENS_STATUS(with(scratch, "benchlens library add $L " + log + u' ' + dataPath("tensors/half.pb")), 0);
        QCOMPARE(with(scratch, "benchlens autotune show $L --format json").json("ops").toArray().size(),
                 program({"autotune", "show", log, "--format", "json"}).json("ops").toArray().size());
        BENCHLENS_STATUS(with(scratch, "benchlens autotune diff $L " + log + " --check && benchlens library verify $L"),
                         0);
        BENCHLENS_STATUS(
            with(scratch, "benchlens library export $L -o out && cmp $(find out -name new.textproto) " + log), 0);
    }

    void theKokkosHistoryIsTheSame()
    {
        BENCHLENS_NEEDS_CORPUS();
        const Scratch scratch;
        const QString archive = corpusPath("public/histories/kokkos-2023-01-to-2025-03.tar.xz");
        static const QString expected = with(scratch, "benchlens history --all " + archive).out;
        QVERIFY(expected.count(u'\n') > 100);
        QCOMPARE(with(scratch, "benchlens library add $L " + archive + " >&2; benchlens history --all $L").out,
                 expected);
        if (m_database.isEmpty())
            QCOMPARE(with(scratch, "BENCHLENS_RESULTS_IN_MEMORY=0 benchlens history --all $L").out, expected);
    }

    void secretsAreNeverStored()
    {
        const Scratch scratch;
        scratch.write(
            "run.pbtxt",
            R"(entries { entry { name: "a'); DROP TABLE runs; --" wall_time: 1 extras { key: "password" value { string_value: "hunter22" } } } }
            run_configuration { argument: "--api-key" argument: "hunter22" env_vars { key: "API_TOKEN" value: "hunter22" } })");
        const Outcome stored = with(
            scratch,
            "benchlens library add $L run.pbtxt && benchlens library export $L -o out --show-secrets && cat out/*");
        BENCHLENS_CONTAINS(stored.out, "DROP TABLE runs");
        BENCHLENS_CONTAINS(stored.out, "API_TOKEN");
        QVERIFY(!stored.out.contains("hunter22"));
    }

    void ciVariablesLabelRunsAndFiltersRemoveThem()
    {
        const Scratch scratch;
        const QString add = " benchlens library add $L " + dataPath("harnesses/hyperfine.json") + u' ' +
                            dataPath("harnesses/pytest.json") + "; ";
        with(scratch, "GITHUB_SHA=aaaaaaa1 GITHUB_REF=refs/pull/7/merge GITHUB_HEAD_REF=fix GITHUB_REF_NAME=7/merge" +
                          add + "CI_COMMIT_SHA=bbbbbbb2 CI_COMMIT_REF_NAME=main" + add);
        const auto listed = [&](const QString& filter) {
            QStringList commits;
            for (const QJsonValue run :
                 with(scratch, "benchlens library list $L --format json " + filter).json("runs").toArray())
                commits.append(run["commit"].toString().left(3) + run["branch"].toString() +
                               run["pull_request"].toString());
            return commits;
        };
        QCOMPARE(listed(""), (QStringList{"aaafix7", "601main", "bbbmain"}));
        QCOMPARE(listed("--suite 'py*' --machine xeon --since 2026-12-27 --before 2026-12-28"), QStringList{"601main"});
        BENCHLENS_STATUS(with(scratch, "benchlens library remove $L --yes"), 2);
        BENCHLENS_STATUS(with(scratch, "benchlens library remove $L --yes --id ''"), 2);
        BENCHLENS_CONTAINS(with(scratch, "benchlens library remove $L --pull-request '*'").err, "would remove 1 run");
        QCOMPARE(listed("").size(), 3);
        BENCHLENS_STATUS(
            with(scratch, "benchlens library remove $L --pull-request '*' --yes && benchlens library verify $L"), 0);
        QCOMPARE(listed(""), (QStringList{"601main", "bbbmain"}));
    }

    void theCommitGraphStandsInForAClone()
    {
        const Scratch scratch;
        QDir().mkpath(scratch.path("repo"));
        git(scratch, {"init", "-b", "main"});
        const auto commit = [&](int day, double seconds) {
            git(scratch, {"commit", "--allow-empty", "-m", "Day " + asText(day)}, day);
            const QByteArray hash = git(scratch, {"rev-parse", "HEAD"}).trimmed().toUtf8();
            scratch.write("runs/" + hash + ".csv", "commit,benchmark,seconds\n" + hash + ",a," +
                                                       QByteArray::number(seconds + day % 3 * 0.01) + "\n");
        };
        for (int day = 1; day < 20; ++day)
            commit(day, day < 12 ? 1 : 2);
        git(scratch, {"tag", "v1", "HEAD~15"});
        git(scratch, {"checkout", "-b", "topic", "HEAD~10"});
        commit(21, 1);
        git(scratch, {"checkout", "main"});
        BENCHLENS_STATUS(with(scratch, "benchlens library add $L runs --repo repo"), 0);
        for (const QString question : {"history % --format json", "history % --since v1 --steps",
                                       "compare --from % main topic", "compare --from % v1..main~8 main"}) {
            const Outcome expected = with(scratch, "benchlens " + QString(question).replace("%", "runs --repo repo"));
            BENCHLENS_STATUS(expected, 0);
            QCOMPARE(with(scratch, "benchlens " + QString(question).replace("%", "$L")).out, expected.out);
        }
        const QString topic = "runs/" + git(scratch, {"rev-parse", "topic"}).trimmed() + ".csv";
        QCOMPARE(with(scratch, "benchlens check " + topic + " --history $L").out,
                 with(scratch, "benchlens check " + topic + " --history runs --repo repo").out);

        QCOMPARE(with(scratch, "benchlens library list $L --commit v1 --format json").json("runs").toArray().size(), 1);
        scratch.write("tagged/v1/run.csv", "benchmark,seconds\na,1\n");
        BENCHLENS_CONTAINS(with(scratch, "GITHUB_SHA=aaaaaaa1 benchlens library add $L tagged").err,
                           "1 run without a commit");
        const Outcome stranger =
            with(scratch, "git init -q -b main other && git -C other -c user.name=a -c user.email=a@example.org "
                          "commit -q --allow-empty -m First && benchlens library add $L --repo other");
        BENCHLENS_STATUS(stranger, 2);
        BENCHLENS_CONTAINS(stranger.err, "another repository");

        commit(22, 9);
        BENCHLENS_CONTAINS(with(scratch, "benchlens library add $L runs; benchlens history $L").err,
                           "commit graph lacks the newest");
    }

    void theNewestCommitsAreThoseOfTheFiles()
    {
        const Scratch scratch;
        writeSteppedTable(scratch);
        const Outcome newest =
            with(scratch, "benchlens library add $L past.csv >&2; benchlens history $L --newest 12 --format csv");
        BENCHLENS_CONTAINS(newest.err, "newest 12 of its 40 commits");
        QVERIFY(newest.out.contains("r38") && !newest.out.contains("r37"));
        QCOMPARE(newest.out, with(scratch, "benchlens history past.csv --newest 12 --format csv").out);
    }

    void aHistoryTooLargeToHoldIsTheSame()
    {
        const Scratch scratch;
        QByteArray table = "commit,run,benchmark,seconds\n";
        for (int row = 0; row < 700 * 2 * 3; ++row) { // several pages of points, two runs a commit
            const int commit = row / 6;
            table += QString("r%1,run%2,b%3,%4\n")
                         .arg(commit)
                         .arg(row / 3 % 2)
                         .arg(row % 3)
                         .arg((row % 3 == 1 && commit > 300 ? 2 : 1) + row * 7 % 31 / 1000.0)
                         .toUtf8();
        }
        scratch.write("long.csv", table);
        const Outcome held = with(scratch, "benchlens library add $L long.csv >&2; benchlens history $L --format json");
        QCOMPARE(held.json("events")[0]["first_bad"], "r301");
        QCOMPARE(with(scratch, "BENCHLENS_RESULTS_IN_MEMORY=0 benchlens history $L --format json").out, held.out);
    }

    void triageIsSharedWithWhoAndWhen()
    {
        const Scratch scratch;
        writeSteppedTable(scratch);
        BENCHLENS_STATUS(with(scratch, "benchlens library add $L past.csv; benchlens history $L --check"), 1);
        BENCHLENS_STATUS(
            with(scratch,
                 "BENCHLENS_USER=first benchlens triage $L r45 --state accepted && benchlens history $L --check"),
            0);
        BENCHLENS_CONTAINS(with(scratch, "BENCHLENS_USER=second benchlens triage $L r45 --note why").err,
                           "first had said");
        const QJsonValue entry = with(scratch, "benchlens library log $L --format json").json("triage")[0];
        QCOMPARE(entry["changed_by"], "second");
        QVERIFY(entry["said"].toString().contains("accepted") && entry["said"].toString().contains("why"));
        QVERIFY(entry["changed_at"].toInteger() > 1'700'000'000);
        BENCHLENS_CONTAINS(
            with(scratch, "benchlens library copy $L copy.benchlib; sleep 1.1; benchlens triage $L r45 --note later; "
                          "benchlens library copy $L copy.benchlib; benchlens library log copy.benchlib")
                .out,
            "later");
    }

    void aWorkspacesTriageMovesIn()
    {
        const Scratch scratch;
        writeSteppedTable(scratch);
        BENCHLENS_STATUS(with(scratch, "benchlens triage past.csv r45 --state noise --exclude '^r12$' --threshold 7 "
                                       "--workspace own.benchlens && "
                                       "benchlens triage own.benchlens --benchmark a --threshold 20 && benchlens "
                                       "library add $L own.benchlens"),
                         0);
        QCOMPARE(with(scratch, "benchlens history $L --all").out,
                 with(scratch, "benchlens history own.benchlens --all").out);
        QCOMPARE(with(scratch, "benchlens library log $L --format json").json("triage").toArray().size(), 4);
    }

    void noOutputReplacesALibraryAndNoMessageShowsAPassword()
    {
        const Scratch scratch;
        scratch.write("run.csv", "benchmark,branch,seconds\na,https://me:hunter2222@example.org/,1\n");
        BENCHLENS_STATUS(
            with(scratch, "benchlens library add own.benchlib run.csv; benchlens report run.csv -o own.benchlib"), 2);
        BENCHLENS_STATUS(with(scratch, "benchlens library verify own.benchlib"), 0);
        const Outcome shown = with(
            scratch, "benchlens library list own.benchlib; benchlens library 'postgresql://me:hunter2222@/x' list; "
                     "benchlens library add 'dbname=x password=hunter2222' run.csv; "
                     "benchlens history 'postgresql+driver://me:hunter2222@/x'");
        QVERIFY2(shown.err.count("benchlens: ") >= 3 && !(shown.out + shown.err).contains("hunter2222"),
                 qPrintable(shown.out + shown.err));
    }

    void damageAndStrangersAreNamed()
    {
        const Scratch scratch;
        writeSteppedTable(scratch);
        with(scratch, "benchlens library add $L past.csv");
        const QString location = m_database.isEmpty() ? scratch.path(m_library) : m_library;
        allowServer(location);
        Database database(location, false);
        database.execute("UPDATE run_data SET data = ? WHERE number = 3", {QByteArray("damaged")});
        const Outcome gate = with(scratch, "benchlens history $L --check");
        BENCHLENS_STATUS(gate, 2);
        BENCHLENS_CONTAINS(gate.err, "(past.csv #3 r12) is damaged");
        BENCHLENS_STATUS(with(scratch, "benchlens library verify $L"), 2);
        BENCHLENS_STATUS(with(scratch, "benchlens library remove $L --commit r12 --yes && benchlens library add $L "
                                       "past.csv && benchlens library verify $L"),
                         0);

        database.execute("UPDATE benchlens SET schema_version = 99");
        BENCHLENS_CONTAINS(with(scratch, "benchlens library add $L past.csv").err, "newer Benchlens");
        database.execute("DROP TABLE benchlens");
        const Outcome foreign = with(scratch, "benchlens check past.csv --history $L");
        BENCHLENS_STATUS(foreign, 2);
        BENCHLENS_CONTAINS(foreign.err, "is no Benchlens library");
    }

    void passwordsAndRolesAreTheServers()
    {
        if (m_database.isEmpty())
            return;
        const Scratch scratch;
        writeSteppedTable(scratch);
        with(scratch, "benchlens library add $L past.csv");
        BENCHLENS_STATUS(
            m_server.sql(
                m_database,
                "CREATE ROLE reader LOGIN PASSWORD 'hunter22'; GRANT SELECT ON ALL TABLES IN SCHEMA public TO reader"),
            0);
        m_library = m_server.urlOf(m_database, "reader");
        BENCHLENS_STATUS(with(scratch, "export PGPASSWORD=hunter22; benchlens history $L && benchlens library verify "
                                       "$L && benchlens library export $L -o out"),
                         0);
        BENCHLENS_CONTAINS(with(scratch, "PGPASSWORD=hunter22 benchlens triage $L r45 --state noise").err,
                           "this role may not do that");
        const Outcome wrong = with(scratch, "PGPASSWORD=wrong benchlens history $L --check");
        BENCHLENS_STATUS(wrong, 2);
        BENCHLENS_CONTAINS(wrong.err, "password authentication failed");
        for (const QString command : {"history ", "library list ", "check past.csv --history ", ""}) {
            const Outcome inUrl =
                with(scratch, "benchlens " + command + shellWord(m_server.urlOf(m_database, "reader:hunter22")));
            BENCHLENS_STATUS(inUrl, 2);
            QVERIFY2(!inUrl.err.contains("hunter22"), qPrintable(inUrl.err));
        }
        BENCHLENS_CONTAINS(with(scratch, "benchlens history \"postgresql:///x?host=$PWD\"").err, "cannot connect");

        scratch.write("w.benchlens",
                      R"({"format": "benchlens-workspace", "format_version": 2, "sources": [{"paths": [")" +
                          m_server.urlOf(m_database).toUtf8() + R"("]}]})");
        BENCHLENS_CONTAINS(with(scratch, "benchlens history w.benchlens").err, "add --connect");
        BENCHLENS_STATUS(with(scratch, "benchlens history w.benchlens --connect"), 0);
    }

    void eventsAreStoredForSqlClients()
    {
        const Scratch scratch;
        writeSteppedTable(scratch);
        BENCHLENS_STATUS(with(scratch, "benchlens library add $L past.csv && benchlens library events $L && "
                                       "benchlens triage $L r45 --state accepted && benchlens library events $L"),
                         0);
        allowServer(m_library);
        Database database(m_database.isEmpty() ? scratch.path(m_library) : m_library, false);
        QCOMPARE(database.texts("SELECT last_good || ' ' || commit_id || ' ' || state || ' ' || benchmark FROM events, "
                                "event_series WHERE event = number AND level_before = 1.01 AND level_after = 2.01"),
                 QStringList{"r44 r45 accepted a"});
    }

    void theFirstWriteUpgradesAnOlderLibrary()
    {
        const Scratch scratch;
        const auto versionOf = [](const QString& path) {
            return Database(path, false).texts("SELECT schema_version FROM benchlens").value(0);
        };
        BENCHLENS_STATUS(shell(scratch, "cp " + dataPath("stored/version1.benchlib") +
                                            " a.benchlib && benchlens history a.benchlib"),
                         0);
        QCOMPARE(versionOf(scratch.path("a.benchlib")), "1");
        BENCHLENS_STATUS(shell(scratch, "benchlens library events a.benchlib"), 0);
        for (const QString& path : {scratch.path("a.benchlib"), dataPath("stored/version2.benchlib")}) {
            QCOMPARE(versionOf(path), "2");
            QCOMPARE(placelessRuns(program({"show", path, "--format", "json"})),
                     placelessRuns(program({"show", "stored/version1.benchlib", "--format", "json"})));
        }
    }

    void theStoredSampleOpens()
    {
        const Scratch scratch;
        m_library = m_database.isEmpty() ? dataPath("stored/version1.benchlib") : m_library;
        if (!m_database.isEmpty())
            BENCHLENS_STATUS(with(scratch, "benchlens library copy " + dataPath("stored/version1.benchlib") + " $L"),
                             0);
        BENCHLENS_CONTAINS(with(scratch, "benchlens library verify $L").out, "nothing is damaged");
        const QString files = dataPath("harnesses/jmh.json") + u' ' + dataPath("harnesses/catch2.xml") + u' ' +
                              dataPath("tensorflow/history");
        QCOMPARE(placelessRuns(with(scratch, "benchlens show $L --format json")),
                 placelessRuns(with(scratch, "benchlens show --format json " + files)));
        BENCHLENS_CONTAINS(with(scratch, "benchlens library log $L").out, "a sample");
        QCOMPARE(placelessRuns(program({"show", "stored/exported-run1.json", "--format", "json"})),
                 placelessRuns(program({"show", "harnesses/jmh.json", "--format", "json"})));
    }
};

BENCHLENS_SUITE(LibraryCommandTest)
#include "library_command_test.moc"
