#include "base/paths.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace benchlens {
namespace {

QString parentOf(const QString& path)
{
    return path.left(std::max<qsizetype>(0, path.lastIndexOf(u'/')));
}

} // namespace

bool isAtOrBelow(const QString& path, const QString& root)
{
    return path.startsWith(root) && (path.size() == root.size() || path[root.size()] == u'/' || root.endsWith(u'/'));
}

bool isAtOrBelowAny(const QString& path, const QSet<QString>& roots)
{
    for (QString above = path; !above.isEmpty() && !roots.isEmpty(); above = parentOf(above)) {
        if (roots.contains(above))
            return true;
    }
    return false;
}

bool isServerUrl(const QString& path)
{
    static const QRegularExpression scheme(R"(^postgres(ql)?(\+\w+)?://)"); // SQLAlchemy's URLs name a driver
    return path.startsWith("postgres") && path.contains(scheme);
}

QString absolutePathOrUrl(const QString& path)
{
    return isServerUrl(path) ? path : QFileInfo(path).absoluteFilePath();
}

QString storedFileOf(const QString& path)
{
    QString above = path;
    while (!above.isEmpty() && !QFileInfo::exists(above))
        above = parentOf(above);
    return QFileInfo(above).isFile() ? above : path;
}

} // namespace benchlens
