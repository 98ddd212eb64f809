#include "sources/files/output_file.h"

#include "base/text.h"
#include "sources/files/file_listing.h"
#include "sources/files/result_files.h"
#include "sources/library/location.h"

#include <QDir>
#include <QSaveFile>

#include <algorithm>
#include <filesystem>

namespace benchlens {
namespace {

/// People export into the folder of their results, and do so again the next day.
bool isEarlierExport(const QFileInfo& output, const QByteArray& bytes)
{
    static const QStringList suffixes = {"png", "svg", "pdf", "md", "benchlens"};
    const QString suffix = output.suffix().toLower();
    if (suffixes.contains(suffix))
        return output.size() == 0 || readFile(output.filePath()).isForeign;
    // A table is known by its columns, and a report by what comes before its title.
    const QByteArray start = bytes.left(suffix == "csv" ? bytes.indexOf('\n') + 1 : bytes.indexOf("<title>"));
    QFile file(output.filePath());
    return (suffix == "csv" || suffix.startsWith("htm")) && file.open(QIODevice::ReadOnly) &&
           file.read(start.size()) == start;
}

bool isInput(const QFileInfo& output, const QByteArray& bytes, const QStringList& inputs)
{
    if (std::ranges::any_of(inputs, [&](const QString& input) { return QFileInfo(storedFileOf(input)) == output; }))
        return true;
    return !inputs.isEmpty() && !isEarlierExport(output, bytes) &&
           std::ranges::any_of(listFiles(rootsOf(inputs)).files, [&](const ListedFile& file) {
               const QFileInfo input(file.path);
               return input.size() == output.size() && input == output;
           });
}

/// As /dev/stdout does. The file behind it may be one that the shell appends to.
bool namesOpenDescriptor(QFileInfo path)
{
    constexpr int mostLinks = 40;
    for (int link = 0; link < mostLinks && path.isSymLink(); ++link) {
        if (const QString folder = path.dir().canonicalPath();
            folder == "/dev/fd" || (folder.startsWith("/proc/") && folder.endsWith("/fd")))
            return true;
        path = QFileInfo(path.symLinkTarget());
    }
    return false;
}

Problem unwritten(const QString& path, const QString& cause)
{
    return {Problem::Kind::Unwritten, path, Tr::tr("cannot be written: %1").arg(cause)};
}

std::optional<Problem> writeThrough(const QString& path, const QByteArray& bytes, QIODevice::OpenMode mode)
{
    QFile file(path);
    if (file.open(mode | QIODevice::Unbuffered) && file.write(bytes) == bytes.size())
        return {};
    return unwritten(path, file.errorString());
}

std::optional<Problem> replaceWhole(const QString& path, const QByteArray& bytes)
{
    QSaveFile file(path);
    // Unbuffered, since Qt 6.4's commit() misses a failed flush and would leave an empty file on a full disk.
    if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) && file.write(bytes) == bytes.size() && file.commit())
        return {};
    return unwritten(path,
                     file.error() == QFile::NoError ? Tr::tr("there is no room for all of it") : file.errorString());
}

} // namespace

std::optional<Problem> saveFile(const QString& path, const QByteArray& bytes, const QStringList& inputs)
{
    const QFileInfo output(path);
    std::error_code absent;
    const std::filesystem::file_status status = std::filesystem::status(output.filesystemFilePath(), absent);
    if (is_fifo(status) || is_character_file(status))
        return writeThrough(path, bytes, QIODevice::WriteOnly);
    if (is_other(status))
        return unwritten(path, Tr::tr("it is a disk or a socket"));
    if (is_regular_file(status) && isInput(output, bytes, inputs))
        return Problem{Problem::Kind::Unwritten, path, Tr::tr("is an input file, and those are never changed")};
    if (is_regular_file(status) && isLibrary(path))
        return unwritten(path, Tr::tr("it is a library, which would be lost"));
    return namesOpenDescriptor(output) ? writeThrough(path, bytes, QIODevice::Append) : replaceWhole(path, bytes);
}

} // namespace benchlens
