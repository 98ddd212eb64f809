#include "probe/linux/control_groups.h"

#include <QFile>
#include <QStringList>

#include <cmath>
#include <functional>

namespace benchlens {
namespace {

/// A container mounts its own group at the top, so some of these may not exist.
QStringList groupFolders(const QString& root, const QString& controller)
{
    const QString top = root + "/sys/fs/cgroup";
    QStringList folders = {top, top + u'/' + controller};
    // "4:cpu,cpuacct:/path" in version 1, and "0::/path" in version 2.
    for (const QString& line : systemFileText(root + "/proc/self/cgroup").split(u'\n')) {
        const QString controllers = line.section(u':', 1, 1);
        if (!controllers.isEmpty() && !controllers.split(u',').contains(controller))
            continue;
        for (const QString& mount : {controllers, controllers.isEmpty() ? QString() : controller}) {
            QString folder = top + u'/' + mount;
            for (const QString& part : line.section(u':', 2).split(u'/'))
                folders.append(folder += u'/' + part);
        }
    }
    return folders;
}

double tightestLimit(const QStringList& folders, const std::function<QList<double>(const QString&)>& limitsIn)
{
    double tightest = 0;
    for (const QString& folder : folders) {
        for (const double limit : limitsIn(folder)) {
            if (limit > 0 && std::isfinite(limit) && (tightest == 0 || limit < tightest))
                tightest = limit;
        }
    }
    return tightest;
}

/// 0 for "max".
double numberIn(const QString& path, int word = 0)
{
    return systemFileText(path).section(u' ', word, word).toDouble();
}

} // namespace

double cpuQuotaOf(const QString& root)
{
    return tightestLimit(groupFolders(root, "cpu"), [](const QString& folder) {
        return QList{numberIn(folder + "/cpu.max") / numberIn(folder + "/cpu.max", 1),
                     numberIn(folder + "/cpu.cfs_quota_us") / numberIn(folder + "/cpu.cfs_period_us")};
    });
}

double memoryLimitOf(const QString& root)
{
    const double limit = tightestLimit(groupFolders(root, "memory"), [](const QString& folder) {
        return QList{numberIn(folder + "/memory.max"), numberIn(folder + "/memory.high"),
                     numberIn(folder + "/memory.limit_in_bytes")};
    });
    return limit < 0x1p62 ? limit : 0; // version 1 writes "no limit" as a number near 2^63
}

QString systemFileText(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).trimmed() : QString();
}

} // namespace benchlens
