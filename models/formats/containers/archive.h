#pragma once

#include "formats/content.h"

#include <QIODevice>

#include <functional>

/// Zip and tar archives, streamed. A member's path is the archive's, a slash, and its name.
namespace benchlens {

bool beginsLikeArchive(std::string_view head);

/// Also if it is compressed. The device must be seekable, and is left at its start.
bool isArchive(QIODevice& stored);

/// Hidden members are left out, as hidden files are in a folder.
struct ArchiveVisitor {
    std::function<bool(const QString& path)> wants;
    std::function<void(const QString& path, std::string bytes)> onFile;
    std::function<void(const QString& path, const QString& targetPath)> onLink;
    /// For a device, or a large file that begins like no result file.
    std::function<void(const QString& path)> onOther;
    /// After one of kind Unreadable, whatever was visited below its path cannot be trusted.
    std::function<void(const Problem&)> onProblem;
    std::function<bool()> isDone;
};

/// Visits the members in their stored order, and those of archives among them.
void walkArchive(QIODevice& stored, const QString& path, const ArchiveVisitor& visitor);

} // namespace benchlens
