#pragma once

#include "base/problem.h"

#include <QWidget>

#include <functional>
#include <vector>

namespace benchlens {

struct FileType {
    QString title;
    QString suffix;
};

/// A path with one of the suffixes; empty if the user gave up.
QString askWhereToSave(QWidget* parent, const QString& suggestedName, const std::vector<FileType>& types);

/// For some seconds, in the status bar of the window that `source` belongs to.
void announce(QWidget* source, const QString& text);

void tellNotSaved(QWidget* parent, const Problem& problem);

/// Asks where to save, and writes what `contentFor` gives for that path, which has one of the suffixes.
/// No file that the window has open is replaced. Gives false if the user gave up or the file could not be written.
bool askAndSave(QWidget* parent, const QString& suggestedName, const std::vector<FileType>& types,
                const std::function<QByteArray(const QString& path)>& contentFor);

} // namespace benchlens
