#include "sources/files/result_files.h"

#include "formats/content_reading.h"
#include "formats/reader.h"
#include "formats/stored/run_encoding.h"
#include "results/measurements_builder.h"
#include "results/tuning.h"
#include "sources/files/companions.h"
#include "sources/files/rereading.h"

#include <QFile>

#include <algorithm>

namespace benchlens {

Reading readFile(const QString& path, const ReadOptions& options)
{
    QFile file(path);
    if (const std::optional<Problem> problem = problemIn([&] { openForReading(file); }))
        return {.problems = {{.path = path, .cause = problem->cause}}};
    return readDevice(file, path, options, openCompanion);
}

OrProblem<Field> readFields(const Run& run, Secrets secrets)
{
    Field root = run.origin.isInLibrary && run.isBenchmarkRun() ? fieldsOfRun(run) : Field();
    const auto problem = forEachSourceContent(run, [&](const Content& content) {
        Field fields = readerOf(run.origin.kind).fields(content, run.origin.recordInContent());
        if (run.tuning && run.origin.files.size() > 1)
            root.children.push_back(
                {run.tuning->ops[root.children.size()].cacheKey, {}, Field::Kind::Group, std::move(fields.children)});
        else if (root.children.size() == 1 && fields.children.size() == 1) // entry files add to one list
            std::ranges::move(fields.children.front().children, std::back_inserter(root.children.front().children));
        else
            std::ranges::move(fields.children, std::back_inserter(root.children));
    });
    if (problem)
        return *problem;
    if (secrets == Secrets::Masked)
        maskSecrets(root);
    return root;
}

OrProblem<Run> withTimeBasis(const Run& run, const TimeBasis& basis)
{
    MeasurementsBuilder builder;
    const auto problem = forEachSourceContent(run, [&](const Content& content) {
        Content placed = content; // a table's series may be called after its file
        placed.setLocation(run.origin.path, {});
        const Reading reading = readContent(placed, run.origin.path, {run.origin.kind, basis, run.origin.columns});
        for (const Run& part : reading.runs) {
            if (part.origin.record == run.origin.recordInContent())
                builder.append(part.measurements);
        }
    });
    if (problem)
        return *problem;
    Run result = run;
    result.measurements = std::move(builder).finish();
    result.origin.timeBasis = basis;
    return result;
}

} // namespace benchlens
