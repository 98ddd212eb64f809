#include "base/text.h"
#include "cli/postgres_server.h"
#include "support/suites.h"

#include <QElapsedTimer>

#include <random>

using namespace benchlens;
using namespace benchlens::test;

namespace {

constexpr int benchmarksInRun = 40;

/// A run for each of these commits, each with the same benchmarks.
QString writeCommits(const Scratch& scratch, int first, int count)
{
    QByteArray table = "commit,benchmark,seconds\n";
    for (int commit = first; commit < first + count; ++commit) {
        for (int benchmark = 0; benchmark < benchmarksInRun; ++benchmark)
            table += QString("r%1,b%2,%3\n")
                         .arg(commit)
                         .arg(benchmark)
                         .arg(1 + (commit * 41 + benchmark) % 997 / 1000.0)
                         .toUtf8();
    }
    return scratch.write(QString("from%1.csv").arg(first), table);
}

} // namespace

class LibraryFaultsTest : public QObject
{
    Q_OBJECT

private:
    Outcome library(const QString& action, const QStringList& more = {}) const
    {
        return program(QStringList{"library", action, m_library} + more);
    }

    std::unique_ptr<QProcess> startAdding(const QString& path) const
    {
        auto process = std::make_unique<QProcess>();
        process->start(BENCHLENS_PROGRAM, {"library", "add", m_library, path});
        return process;
    }

    /// Fails if one is there twice.
    QSet<QString> storedCommits() const
    {
        QSet<QString> commits;
        const QJsonArray runs = library("list", {"--format", "json"}).json("runs").toArray();
        for (const QJsonValue run : runs)
            commits.insert(run["commit"].toString());
        [&] { QCOMPARE(commits.size(), runs.size()); }();
        return commits;
    }

    PostgresServer m_server;
    std::optional<Scratch> m_scratch;
    QString m_library;
    bool m_isServer = false;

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
        m_isServer = isServer;
        m_scratch.emplace();
        m_library = isServer ? m_server.urlOf(m_server.newDatabase()) : m_scratch->path("team.benchlib");
    }

    void eightImportersBesideAReader()
    {
        QStringList paths;
        for (int i = 0; i < 8; ++i)
            paths.append(writeCommits(*m_scratch, i * 100, 300));
        std::vector<std::unique_ptr<QProcess>> importers;
        for (const QString& path : std::as_const(paths))
            importers.push_back(startAdding(path));
        for (const auto& importer : importers) {
            const Outcome read = program({"show", m_library, "--format", "csv"});
            QVERIFY2(read.status == 0 || read.err.contains("no results were read") ||
                         read.err.contains("no such library"),
                     qPrintable(read.err));
            QVERIFY(read.status != 0 || read.out.count(",wall_time,") % benchmarksInRun == 0);
            importer->waitForFinished(120'000);
            QVERIFY2(importer->exitCode() == 0, importer->readAllStandardError());
        }
        QCOMPARE(storedCommits().size(), 1000);
        BENCHLENS_STATUS(library("verify"), 0);
    }

    void killedImportsLoseNothingThatWasAcknowledged()
    {
        QElapsedTimer clock;
        clock.start();
        BENCHLENS_STATUS(library("add", {writeCommits(*m_scratch, 0, 60)}), 0);
        const qint64 microseconds = clock.nsecsElapsed() / 1000;
        std::mt19937 dice(1);
        QList<int> acknowledged = {0};
        for (int round = 1; round <= 50; ++round) {
            const auto importer = startAdding(writeCommits(*m_scratch, round * 60, 60));
            importer->waitForStarted();
            QThread::usleep(dice() % microseconds);
            importer->kill();
            importer->waitForFinished();
            if (importer->readAll().startsWith("Added"))
                acknowledged.append(round * 60);
            if (round % 10 == 0)
                BENCHLENS_STATUS(library("verify"), 0);
        }
        const QSet<QString> stored = storedCommits();
        QCOMPARE(stored.size() % 60, 0); // each file is one transaction
        for (const int first : std::as_const(acknowledged))
            QVERIFY(stored.contains("r" + asText(first + 59)));
        BENCHLENS_STATUS(library("add", {m_scratch->path()}), 0);
        QCOMPARE(storedCommits().size(), 51 * 60);
        BENCHLENS_STATUS(library("verify"), 0);
    }

    void aServerRestartLosesNothing()
    {
        if (!m_isServer)
            return;
        BENCHLENS_STATUS(library("add", {writeCommits(*m_scratch, 0, 100)}), 0);
        const QString large = writeCommits(*m_scratch, 100, 6000);
        const auto importer = startAdding(large);
        QTRY_VERIFY_WITH_TIMEOUT(
            m_server.sql(m_library.section(u'/', 3, 3).section(u'?', 0, 0), "SELECT count(*) > 100 FROM runs")
                .out.startsWith(u't'),
            60'000);
        m_server.crash();
        importer->waitForFinished();
        QVERIFY(importer->exitStatus() == QProcess::NormalExit);
        QCOMPARE(importer->exitCode(), importer->readAll().isEmpty() ? 2 : 0);
        BENCHLENS_STATUS(program({"history", m_library, "--check"}), 2);
        m_server.start();
        BENCHLENS_STATUS(library("verify"), 0);
        QVERIFY(storedCommits().size() > 100);
        BENCHLENS_STATUS(library("add", {large}), 0);
        QCOMPARE(storedCommits().size(), 6100);
    }

    void aFullDiskLosesNothing()
    {
        BENCHLENS_STATUS(library("add", {writeCommits(*m_scratch, 0, 100)}), 0);
        const QString large = writeCommits(*m_scratch, 100, 6000);
        if (m_isServer) {
            m_server.sql("postgres", "CHECKPOINT"); // or recovering other tests' larger tables would meet the limit
            m_server.crash();
            m_server.start(1500);
        }
        const Outcome failed =
            shell(*m_scratch, "ulimit -f 1500; benchlens library add " + shellWord(m_library) + u' ' + large);
        BENCHLENS_STATUS(failed, 2);
        QVERIFY2(failed.err.contains(m_isServer ? "could not extend file" : "disk"), qPrintable(failed.err));
        if (m_isServer) {
            m_server.crash();
            m_server.start();
        }
        BENCHLENS_STATUS(library("verify"), 0);
        QVERIFY(storedCommits().contains("r99"));
        BENCHLENS_STATUS(library("add", {large}), 0);
        QCOMPARE(storedCommits().size(), 6100);
    }
};

BENCHLENS_SUITE(LibraryFaultsTest)
#include "library_faults_test.moc"
