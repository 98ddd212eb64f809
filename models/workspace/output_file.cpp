#include "workspace/output_file.h"

#include "results/text.h"

#include <QFileInfo>
#include <QSaveFile>

#include <algorithm>

namespace benchlens {

std::optional<Problem> saveFile(const QString& path, const QByteArray& bytes, const Runs& inputs,
                                const QStringList& otherInputs)
{
    const QFileInfo output(path);
    const auto isOutput = [&](const QString& input) { return QFileInfo(input) == output; };
    const auto cameFromOutput = [&](const RunPtr& run) {
        return std::ranges::any_of(run->source.files, isOutput, &SourceFile::path);
    };
    if (output.exists() && (std::ranges::any_of(inputs, cameFromOutput) || std::ranges::any_of(otherInputs, isOutput)))
        return Problem{Problem::Kind::Unwritten, path, phrase("is an input file, and those are never changed")};
    QSaveFile file(path);
    // Unbuffered, since Qt 6.4's commit() misses a failed flush and would leave an empty file on a full disk.
    if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) && file.write(bytes) == bytes.size() && file.commit())
        return {};
    const QString cause =
        file.error() == QFile::NoError ? phrase("there is no room for all of it") : file.errorString();
    return Problem{Problem::Kind::Unwritten, path, phrase("cannot be written: %1", cause)};
}

} // namespace benchlens
