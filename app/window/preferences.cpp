#include "window/preferences.h"

#include "base/paths.h"
#include "sources/library/location.h"
#include "theme.h"

#include <QApplication>
#include <QFileInfo>
#include <QSettings>

namespace benchlens {

namespace {

QList<QStringList> storedRecentPaths()
{
    QList<QStringList> recent;
    QSettings settings;
    for (int i = 0, count = settings.beginReadArray("recent"); i < count; ++i) {
        settings.setArrayIndex(i);
        recent.append(settings.value("paths").toStringList());
    }
    return recent;
}

} // namespace

QList<QStringList> recentPaths()
{
    // They stay stored, since a disk may come back.
    QList<QStringList> recent = storedRecentPaths();
    recent.removeIf([](const QStringList& paths) {
        return std::ranges::none_of(paths,
                                    [](const QString& path) { return isServerUrl(path) || QFileInfo::exists(path); });
    });
    return recent;
}

void addRecentPaths(const QStringList& paths)
{
    QStringList absolute;
    for (const QString& path : paths)
        absolute.append(absolutePathOrUrl(path));
    QList<QStringList> recent = storedRecentPaths();
    recent.removeAll(absolute);
    recent.prepend(absolute);
    QSettings settings;
    settings.beginWriteArray("recent");
    for (int i = 0; i < std::min<qsizetype>(8, recent.size()); ++i) {
        settings.setArrayIndex(i);
        settings.setValue("paths", recent[i]);
    }
    settings.endArray();
}

QString themeName()
{
    return QSettings().value("theme", "system").toString();
}

void setThemeName(const QString& name)
{
    static const Theme system = Theme::of(QApplication::palette());
    QSettings().setValue("theme", name);
    QApplication::setPalette((name == "system" ? system : Theme{name == "dark"}).palette());
}

} // namespace benchlens
