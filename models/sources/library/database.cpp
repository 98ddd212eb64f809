#include "sources/library/database.h"

#include "base/paths.h"
#include "base/text.h"

#include <QFileInfo>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>

#include <atomic>
#include <map>

namespace benchlens {
namespace {

/// The engine's own words, or plainer ones for what users meet most.
QString causeOf(const QSqlError& error, bool isServer)
{
    const QString code = error.nativeErrorCode();
    QString said =
        (error.databaseText().isEmpty() ? error.driverText() : error.databaseText()).section(u'\n', 0, 0).simplified();
    if (isServer)
        return code == "42501" || code == "25006" ? Tr::tr("this role may not do that: %1").arg(said.section(": ", 1))
               : code == "55P03"                  ? Tr::tr("another writer has held it for a minute; try again")
               : said.isEmpty()                   ? Tr::tr("the connection to the server was lost")
                                                  : said;
    constexpr int busy = 5;
    constexpr int readOnly = 8;
    constexpr int corrupt = 11;
    constexpr int notADatabase = 26;
    switch (code.toInt() & 0xff) {
    case busy:
        return Tr::tr("another writer has held it for a minute; try again");
    case readOnly:
        return Tr::tr("it is read-only, or its folder is");
    case corrupt:
        return Tr::tr("the file is damaged; restore it from a backup");
    case notADatabase:
        return Tr::tr("is no Benchlens library: it is no SQLite file");
    default:
        return said;
    }
}

} // namespace

struct Database::Connection {
    Connection() = default;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection()
    {
        prepared.clear();
        handle = {};
        QSqlDatabase::removeDatabase(name);
    }

    QSqlQuery& run(const QString& sql, const Values& values, const Database& owner)
    {
        const auto [place, isNew] = prepared.try_emplace(sql, handle);
        QSqlQuery& query = place->second;
        query.setForwardOnly(true);
        const bool isPrepared = values.isEmpty() || !isNew || query.prepare(sql);
        for (int i = 0; i < values.size(); ++i) {
            // Neither engine should get a null for an empty text, and PostgreSQL takes no zero byte in one.
            const bool isText = values[i].typeId() == QMetaType::QString && !values[i].isNull();
            query.bindValue(i, isText ? QVariant(values[i].toString().remove(QChar()).append(QLatin1StringView("")))
                                      : values[i]);
        }
        if (!isPrepared || !(values.isEmpty() ? query.exec(sql) : query.exec())) {
            const QString cause = causeOf(query.lastError(), owner.isServer());
            prepared.erase(place);
            owner.fail(cause);
        }
        return query;
    }

    QString name;
    QSqlDatabase handle;
    std::map<QString, QSqlQuery> prepared;
};

Database::Database(const QString& location, bool mayCreate)
    : m_location(location)
    , m_isServer(isServerUrl(location))
    , m_connection(std::make_unique<Connection>())
{
    const QString options = m_isServer ? connectionOptionsOf(location) : "QSQLITE_BUSY_TIMEOUT=60000";
    if (m_isServer && !isAllowedServer(location))
        fail(Tr::tr("a workspace names this server, and Benchlens has not connected; add --connect to agree to that"));
    if (!m_isServer && !mayCreate && !QFileInfo::exists(location))
        fail(Tr::tr("there is no such library"));
    const QString driver = m_isServer ? "QPSQL" : "QSQLITE";
    if (!QSqlDatabase::isDriverAvailable(driver))
        fail(Tr::tr("Qt's driver %1 is not installed; on Debian it is in %2")
                 .arg(driver, m_isServer ? "libqt6sql6-psql" : "libqt6sql6-sqlite"));

    static std::atomic<int> count = 0;
    m_connection->name = "benchlens" + asText(++count);
    QSqlDatabase& handle = m_connection->handle = QSqlDatabase::addDatabase(driver, m_connection->name);
    handle.setConnectOptions(options);
    if (!m_isServer)
        handle.setDatabaseName(QFileInfo(location).absoluteFilePath());
    if (!handle.open(QString(), m_isServer ? givenPasswordFor(location) : QString())) {
        QString said = handle.lastError().databaseText().simplified();
        throw LibraryError(location,
                           m_isServer ? Tr::tr("cannot connect: %1").arg(said)
                                      : Tr::tr("cannot be opened: check that its folder exists, and the permissions"),
                           m_isServer && said.contains("password"));
    }
    // The page size counts only for a new file. Smaller pages would waste a third of it.
    execute(m_isServer ? "SET lock_timeout = '60s'; SET client_min_messages = error" : "PRAGMA page_size = 16384");
}

Database::~Database() = default;

int Database::execute(const QString& sql, const Values& values)
{
    QSqlQuery& query = m_connection->run(sql, values, *this);
    const int count = query.numRowsAffected();
    query.finish();
    return count;
}

void Database::forEachRow(const QString& sql, const Values& values, const std::function<void(const Row&)>& visit)
{
    QSqlQuery& query = m_connection->run(sql, values, *this);
    const auto finish = qScopeGuard([&] { query.finish(); });
    const Row row = [&](int column) { return query.value(column); };
    while (query.next())
        visit(row);
    if (query.lastError().isValid()) // so that a lost connection does not pass for the last row
        fail(causeOf(query.lastError(), m_isServer));
}

QStringList Database::texts(const QString& sql, const Values& values)
{
    QStringList all;
    forEachRow(sql, values, [&](const Row& row) { all.append(row(0).toString()); });
    return all;
}

void Database::inTransaction(const QString& begin, const std::function<void()>& work)
{
    auto rollBack = qScopeGuard([this] { QSqlQuery(m_connection->handle).exec("ROLLBACK"); });
    execute(begin);
    work();
    execute("COMMIT");
    rollBack.dismiss();
}

void Database::read(const std::function<void()>& work)
{
    inTransaction(m_isServer ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" : "BEGIN", work);
}

void Database::write(const std::function<void()>& work)
{
    // The lock needs no table, so it also covers making them. Its number is arbitrary.
    inTransaction(m_isServer ? "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(7092165981)"
                             : "BEGIN IMMEDIATE",
                  work);
}

} // namespace benchlens
