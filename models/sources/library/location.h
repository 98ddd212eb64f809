#pragma once

#include "base/problem.h"

#include <QStringList>

namespace benchlens {

/// A library's location is the path of a SQLite file, or a postgresql:// URL.

inline constexpr const char* librarySuffix = "benchlib";

/// By a file's content, or by its name, so that a damaged or missing one is named for what it is.
bool isLibrary(const QString& location);

/// A URL's password is not for keeping or showing.
bool holdsPassword(const QString& location);
QString withoutPassword(const QString& location);

/// "team.benchlib", or "bench on db.example.org".
QString libraryLabel(const QString& location);

/// A server is asked only once the user has named it, or agreed to it. A password holds until the program ends.
void allowServer(const QString& url, const QString& password = {});
bool isAllowedServer(const QString& url);

/// For libpq: "host='db' sslmode='require'". Throws LibraryError.
QString connectionOptionsOf(const QString& url);
QString givenPasswordFor(const QString& url);

class LibraryError : public std::exception
{
public:
    LibraryError(const QString& location, const QString& cause, bool lacksPassword = false)
        : problem{.path = withoutPassword(location), .cause = cause, .wasNamed = true, .needsPassword = lacksPassword}
    {
    }

    Problem problem;
};

LibraryError passwordInUrl(const QString& url);

} // namespace benchlens
