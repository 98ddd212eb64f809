#include "workspace/output_file.h"

#include "results/text.h"

#include <QSaveFile>

namespace benchlens {

std::optional<Problem> saveFile(const QString& path, const QByteArray& bytes)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.commit())
        return {};
    return Problem{.path = path, .cause = phrase("cannot be written: %1", file.errorString())};
}

} // namespace benchlens
