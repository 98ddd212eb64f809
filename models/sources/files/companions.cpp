#include "sources/files/companions.h"

#include "base/text.h"
#include "sources/files/file_listing.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>

namespace benchlens {

SharedBytes openCompanion(const QString& path)
{
    struct Opened {
        QString path;
        FileStamp stamp;
        SharedBytes bytes;
    };
    thread_local Opened last;
    const QFileInfo info(path);
    if (!info.isFile())
        return nullptr;
    if (path != last.path || stampOf(info) != last.stamp) {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            throw ReadError(
                Tr::tr("the %1 that belongs to it cannot be opened: %2").arg(info.fileName(), file.errorString()));
        last = {path, stampOf(info), std::make_shared<const std::string>(storedBytesOf(file))};
    }
    return last.bytes;
}

} // namespace benchlens
