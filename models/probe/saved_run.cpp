#include "probe/saved_run.h"

#include "base/text.h"
#include "formats/tensorflow/conversion.h"
#include "probe/process.h"
#include "sources/files/result_files.h"

#include <QDateTime>
#include <QTemporaryFile>

namespace benchlens {

RunPtr saveRun(const Run& run, const QString& folder)
{
    const auto fail = [&](const QString& cause) {
        return ProbeError(Failure::Setup, Tr::tr("%1: a result cannot be saved: %2").arg(folder, cause));
    };
    const OrProblem<Converted> converted = convertRun(run, {}, Encoding::Json, Secrets::Masked);
    if (const auto* problem = std::get_if<Problem>(&converted))
        throw fail(problem->cause);
    const QByteArray& bytes = std::get<Converted>(converted).bytes;
    const QString stem = folder + "/run-" + QDateTime::currentDateTimeUtc().toString("yyyyMMdd-hhmmss-zzz");
    QString path = stem + ".json";
    for (int number = 2;; ++number) {
        // Hidden, so that no reader meets half a file. A failed renaming loses it, so each try has its own.
        QTemporaryFile file(folder + "/.unfinished-XXXXXX");
        if (!file.open() || file.write(bytes) != bytes.size() || !file.flush())
            throw fail(file.errorString());
        file.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::ReadOther);
        if (file.rename(path)) { // which refuses a name that is taken
            file.setAutoRemove(false);
            break;
        }
        if (!QFile::exists(path))
            throw fail(file.errorString());
        path = stem + u'-' + asText(number) + ".json";
    }
    Reading reading = readBytes(bytes.toStdString(), path, {"test-results"});
    return std::make_shared<const Run>(std::move(reading.runs.at(0)));
}

} // namespace benchlens
