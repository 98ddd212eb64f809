#pragma once

#include "sources/library/location.h"

#include <QVariant>

#include <functional>
#include <memory>

namespace benchlens {

/// One connection to either engine, for the thread that made it. Every function may throw LibraryError.
class Database
{
public:
    using Values = QVariantList;
    using Row = std::function<QVariant(int column)>;

    Database(const QString& location, bool mayCreate);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    const QString& location() const { return m_location; }
    bool isServer() const { return m_isServer; }

    /// Each `?` takes one of the values. Gives the number of rows that it changed.
    int execute(const QString& sql, const Values& values = {});
    void forEachRow(const QString& sql, const Values& values, const std::function<void(const Row&)>& visit);
    /// The first column of each row.
    QStringList texts(const QString& sql, const Values& values = {});

    /// All of `work` sees one state of the library.
    void read(const std::function<void()>& work);
    /// Writers take turns. All of `work` is stored before this returns, or none of it.
    void write(const std::function<void()>& work);

    [[noreturn]] void fail(const QString& cause) const { throw LibraryError(m_location, cause); }

private:
    struct Connection;

    void inTransaction(const QString& begin, const std::function<void()>& work);

    QString m_location;
    bool m_isServer;
    std::unique_ptr<Connection> m_connection;
};

} // namespace benchlens
