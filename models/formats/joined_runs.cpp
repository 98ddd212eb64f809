#include "formats/joined_runs.h"

#include "base/text.h"
#include "results/measurements_builder.h"
#include "results/tuning.h"

#include <QFileInfo>

namespace benchlens {

Run joinEntryFiles(const std::vector<Run>& parts)
{
    Run run{.source = parts.front().source};
    run.source.path = QFileInfo(run.source.path).path();
    run.name = QFileInfo(run.source.path).fileName();
    run.source.format = counted(std::ssize(parts), "entry file", "entry files");
    run.source.files.clear();
    MeasurementsBuilder builder;
    for (const Run& part : parts) {
        builder.append(part.measurements);
        run.source.files.push_back(part.source.files.front());
    }
    run.measurements = std::move(builder).finish();
    return run;
}

Run joinCacheEntries(const std::vector<Run>& parts)
{
    Run run = joinEntryFiles(parts);
    run.source.format = counted(std::ssize(parts), "autotune cache file", "autotune cache files");
    run.configuration = parts.front().configuration;
    auto tuning = std::make_shared<Tuning>(Tuning{.kind = Tuning::Kind::Cache, .tuner = parts.front().tuning->tuner});
    for (const Run& part : parts) {
        tuning->ops.push_back(part.tuning->ops.front());
        tuning->hasNewCacheFormat |= part.tuning->hasNewCacheFormat;
        tuning->unknownFields += part.tuning->unknownFields;
    }
    run.tuning = tuning;
    return run;
}

} // namespace benchlens
