#include "probe/folders.h"

#include "base/text.h"
#include "probe/process.h"

#include <QDir>

namespace benchlens {

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        throw ProbeError(Failure::Setup, Tr::tr("%1: the folder cannot be made").arg(path));
}

void requireTemporaryFolder(const QTemporaryDir& folder)
{
    if (!folder.isValid())
        throw ProbeError(Failure::Setup, Tr::tr("no temporary folder can be made: %1").arg(folder.errorString()));
}

} // namespace benchlens
