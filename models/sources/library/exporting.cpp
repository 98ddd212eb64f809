#include "sources/library/exporting.h"

#include "formats/stored/run_encoding.h"
#include "sources/files/output_file.h"
#include "sources/library/library_runs.h"

#include <QDir>

namespace benchlens {
namespace {

/// A library's paths come from other people, so none may lead out of the folder, or hide from a reader.
QString safePath(const QString& stored)
{
    QStringList parts = stored.split(QRegularExpression(R"([/\\])"), Qt::SkipEmptyParts);
    return parts.replaceInStrings(QRegularExpression(R"(^\.|:)"), "_").join(u'/');
}

/// By path. An autotune file or a tensor is written as it came.
QMap<QString, QByteArray> exportedFilesOf(const Run& run, const LibraryEntry& entry)
{
    const QFileInfo place(safePath(entry.path));
    const QString unique = place.path() + u'/' + place.baseName() + u'-' + safePath(entry.id.left(8));
    if (run.isBenchmarkRun())
        return {{unique + ".json", runFileOf(run)}};
    QMap<QString, QByteArray> files;
    for (const OriginFile& file : run.origin.files)
        files.insert(unique + u'/' + safePath(QFileInfo(file.path).fileName()), QByteArray::fromStdString(*file.bytes));
    return files;
}

} // namespace

qint64 exportRuns(const QString& location, std::span<const LibraryEntry> entries, const QString& folder,
                  std::vector<Problem>& problems)
{
    qint64 count = 0;
    RunUnpacker unpacker(location);
    Library(location).forEachBatch(
        [&](const std::vector<StoredRun>& batch) {
            const Runs runs = unpacker.unpack(batch, problems);
            for (size_t i = 0; i < runs.size(); ++i) {
                const QMap<QString, QByteArray> files =
                    runs[i] ? exportedFilesOf(*runs[i], batch[i].entry) : QMap<QString, QByteArray>();
                for (const auto& [name, bytes] : files.asKeyValueRange()) {
                    const QString path = QDir::cleanPath(folder + u'/' + name);
                    QDir().mkpath(QFileInfo(path).path());
                    if (const std::optional<Problem> problem = saveFile(path, bytes, {}))
                        throw LibraryError(path, problem->cause);
                }
                count += runs[i] ? 1 : 0;
            }
            return true;
        },
        [&](std::vector<LibraryEntry>& chosen) { chosen.assign(entries.begin(), entries.end()); });
    return count;
}

} // namespace benchlens
