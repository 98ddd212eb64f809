#include "cli/postgres_server.h"

#include "base/text.h"

#include <QTest>

#include <unistd.h>

namespace benchlens::test {

PostgresServer::PostgresServer()
{
    QFile::setPermissions(m_folder.path(), QFile::Permissions(0x7777));
    BENCHLENS_STATUS(asOwner("initdb -D data -U admin -E UTF8 --no-sync --wal-segsize=1 && "
                             "printf 'local all admin trust\\nlocal all all scram-sha-256\\n' > data/pg_hba.conf"),
                     0);
    start();
}

PostgresServer::~PostgresServer()
{
    crash();
}

/// The server refuses to run as root.
Outcome PostgresServer::asOwner(const QString& script) const
{
    return shell(m_folder, QString("PATH=$PATH:$(ls -d /usr/lib/postgresql/*/bin | tail -1); ") +
                               (geteuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups " : "") +
                               "bash -c " + shellWord(script));
}

void PostgresServer::start(int mostKibibytes) const
{
    asOwner("rm -f log"); // which the limit would stop too
    const QString limit = mostKibibytes > 0 ? "ulimit -f " + asText(mostKibibytes) + "; " : "";
    BENCHLENS_STATUS(asOwner(limit + "pg_ctl -D data -l log -w -o \"-k $PWD -h '' -c fsync=off -c shared_buffers=16MB "
                                     "-c dynamic_shared_memory_type=sysv\" start"),
                     0);
}

void PostgresServer::crash() const
{
    asOwner("pg_ctl -D data -m immediate -w stop");
}

QString PostgresServer::newDatabase()
{
    const QString name = "library" + asText(++m_databaseCount);
    sql("postgres", "CREATE DATABASE " + name);
    return name;
}

QString PostgresServer::urlOf(const QString& database, const QString& role) const
{
    return "postgresql://" + role + "@/" + database + "?host=" + QDir::cleanPath(m_folder.path());
}

Outcome PostgresServer::sql(const QString& database, const QString& statement) const
{
    return shell(m_folder, "psql -At -v ON_ERROR_STOP=1 " + shellWord(urlOf(database)) + " -c " + shellWord(statement));
}

} // namespace benchlens::test
