#pragma once

#include "results/run.h"

#include <QWidget>

#include <functional>
#include <vector>

namespace benchlens {

struct FileType {
    QString title;
    QString suffix;
};

/// Asks where to save, and writes what `contentFor` gives for that path, which has one of the suffixes.
/// Gives false if the user gave up or the file could not be written.
bool askAndSave(QWidget* parent, const QString& suggestedName, const std::vector<FileType>& types,
                const std::function<QByteArray(const QString& path)>& contentFor, const Runs& inputs = {});

} // namespace benchlens
