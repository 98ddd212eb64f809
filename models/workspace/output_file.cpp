#include "workspace/output_file.h"

#include "results/text.h"

#include <QFileInfo>
#include <QSaveFile>

#include <algorithm>

namespace benchlens {

std::optional<Problem> saveFile(const QString& path, const QByteArray& bytes, const Runs& inputs)
{
    const QFileInfo output(path);
    const auto isOutput = [&](const SourceFile& file) { return QFileInfo(file.path) == output; };
    if (output.exists() && std::ranges::any_of(inputs, [&](const RunPtr& run) {
            return std::ranges::any_of(run->source.files, isOutput);
        }))
        return Problem{.path = path, .cause = phrase("is an input file, and those are never changed")};
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.commit())
        return {};
    return Problem{.path = path, .cause = phrase("cannot be written: %1", file.errorString())};
}

} // namespace benchlens
