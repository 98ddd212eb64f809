#pragma once

#include <QList>
#include <QStringList>

/// What is remembered between starts.
namespace benchlens {

/// The paths that were opened together, the latest first.
QList<QStringList> recentPaths();
void addRecentPaths(const QStringList& paths);

/// "system", "light" or "dark".
QString themeName();
/// Also applies it.
void setThemeName(const QString& name);

} // namespace benchlens
