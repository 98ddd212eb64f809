#include "cli/library_access.h"

#include "base/paths.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "sources/library/database.h"

namespace benchlens {

void reachLibrary(const QString& location)
{
    if (!isServerUrl(location) || isAllowedServer(location))
        return;
    allowServer(location);
    try {
        const Database connection(location, false);
    } catch (const LibraryError& error) {
        const QString password = error.problem.needsPassword
                                     ? askForPassword(Tr::tr("Password for %1: ").arg(libraryLabel(location)))
                                     : QString();
        if (password.isEmpty())
            throw;
        allowServer(location, password);
    }
}

} // namespace benchlens
