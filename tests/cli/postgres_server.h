#pragma once

#include "cli/program.h"

namespace benchlens::test {

/// A PostgreSQL of its own, on a private socket, for as long as this lives. The role `admin` needs no password.
class PostgresServer
{
public:
    PostgresServer();
    ~PostgresServer();
    PostgresServer(const PostgresServer&) = delete;
    PostgresServer& operator=(const PostgresServer&) = delete;

    /// Makes an empty database, and gives its name.
    QString newDatabase();
    QString urlOf(const QString& database, const QString& role = "admin") const;
    Outcome sql(const QString& database, const QString& statement) const;

    /// With `mostKibibytes`, no file of the server's can grow past that, as on a full disk.
    void start(int mostKibibytes = 0) const;
    /// As a power cut would.
    void crash() const;

private:
    Outcome asOwner(const QString& script) const;

    Scratch m_folder;
    int m_databaseCount = 0;
};

} // namespace benchlens::test
