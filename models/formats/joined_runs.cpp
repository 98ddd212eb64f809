#include "formats/joined_runs.h"

#include "base/text.h"
#include "results/measurements_builder.h"
#include "results/tuning.h"

#include <QFileInfo>

namespace benchlens {

Run joinEntryFiles(const std::vector<Run>& parts)
{
    Run run{.origin = parts.front().origin};
    run.origin.path = QFileInfo(run.origin.path).path();
    run.name = QFileInfo(run.origin.path).fileName();
    run.origin.format = "BenchmarkEntries, a file each";
    run.origin.files.clear();
    MeasurementsBuilder builder;
    for (const Run& part : parts) {
        builder.append(part.measurements);
        run.origin.files.push_back(part.origin.files.front());
    }
    run.measurements = std::move(builder).finish();
    return run;
}

Run joinCacheEntries(const std::vector<Run>& parts)
{
    Run run = joinEntryFiles(parts);
    run.origin.format = "Autotune cache";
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
