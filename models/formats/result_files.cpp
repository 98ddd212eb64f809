#include "formats/result_files.h"

#include "formats/reader.h"
#include "formats/source_content.h"
#include "results/measurements_builder.h"
#include "results/text.h"
#include "results/tuning.h"

#include <QFileInfo>

#include <google/protobuf/stubs/logging.h>

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

/// In the order in which they are asked: an entry file also parses as a TestResults.
std::array<const Reader*, 7> readers()
{
    // Trying a reader on foreign bytes is routine, and protobuf would log each attempt.
    [[maybe_unused]] static const auto silenced = google::protobuf::SetLogHandler(nullptr);
    return {&tfRecordReader(), &tensorReader(),      &googleBenchmarkReader(), &perfZeroReader(),
            &entriesReader(),  &testResultsReader(), &autotuneReader()};
}

void recordSource(Reading& reading, const Content& content, const QString& path, const QString& kind)
{
    for (Run& run : reading.runs) {
        run.name = QFileInfo(path).fileName();
        run.source.path = path;
        run.source.files = {{path, content.hash()}};
        run.source.kind = kind;
        if (!content.compression().isEmpty())
            run.source.format += ", " + content.compression();
        if (reading.role == Reading::Role::CacheEntry && run.tuning->ops.front().cacheKey.isEmpty()) {
            auto named = std::make_shared<Tuning>(*run.tuning); // the file's name is all that tells which op it is
            named->ops.front().cacheKey = QFileInfo(path).baseName();
            run.tuning = named;
        }
        if (run.measurements.benchmarks().empty() && run.isBenchmarkRun())
            reading.problems.push_back(
                {.kind = Problem::Kind::Incomplete, .cause = phrase("holds a run without any benchmark")});
    }
}

Reading foreignReading(const QString& path)
{
    const QString cause = phrase("is no result file: its content is not TestResults, BenchmarkEntries, a TFRecord of "
                                 "those, a PerfZero summary, Google Benchmark JSON, an XLA autotune file or a tensor");
    return {.problems = {{.path = path, .cause = cause}}, .isForeign = true};
}

Reading readContent(const Content& content, const QString& path, const ReadOptions& options)
{
    if (content.bytes().empty())
        throw ReadError(phrase("the file is empty: the run was killed, or its filter matched no benchmark"));
    for (const Reader* reader : readers()) {
        if (!options.kind.isEmpty() && reader != &readerOf(options.kind))
            continue;
        if (std::optional<Reading> reading = reader->read(content, options)) {
            recordSource(*reading, content, path, reader->kind());
            for (Run& run : reading->runs)
                run.source.timeBasis = options.timeBasis;
            return std::move(*reading);
        }
    }
    if (!options.kind.isEmpty())
        throw ReadError(phrase("cannot be read as %1", options.kind));
    // Too little may be left to tell its kind, and passing it over would let a check pass without it.
    const std::string_view text = content.text();
    if (text.starts_with('{') && text.size() < 1000 && std::ranges::count(text, '{') > std::ranges::count(text, '}'))
        throw ReadError(phrase("the JSON is cut off"));
    return foreignReading(path);
}

Reading guardedReading(const QString& path, const ReadOptions& options, const std::function<Content()>& load)
{
    Reading reading;
    if (const auto problem =
            tryContent(load, [&](const Content& content) { reading = readContent(content, path, options); }))
        reading.problems = {*problem};
    for (Problem& problem : reading.problems)
        problem.path = path;
    return reading;
}

} // namespace

const Reader& readerOf(const QString& kind)
{
    for (const Reader* reader : readers()) {
        if (reader->kind() == kind)
            return *reader;
    }
    throw ReadError(phrase("'%1' is no kind of file", kind));
}

QStringList fileKinds()
{
    QStringList kinds;
    for (const Reader* reader : readers())
        kinds.append(reader->kind());
    kinds.sort();
    return kinds;
}

Reading readFile(const QString& path, const ReadOptions& options)
{
    if (options.kind.isEmpty() && isLargeForeignFile(path)) {
        Reading reading = foreignReading(path);
        if (QFileInfo(path).size() > maxContentSize)
            reading.problems.front().cause =
                phrase("is larger than the limit of 1 GiB, and begins like no result file");
        return reading;
    }
    return guardedReading(path, options, [&] { return Content::fromFile(path); });
}

Reading readBytes(std::string bytes, const QString& path, const ReadOptions& options)
{
    return guardedReading(path, options, [&] { return Content(std::move(bytes)); });
}

OrProblem<Field> readFields(const Run& run, Secrets secrets)
{
    Field root;
    const auto problem = forEachSourceContent(run, [&](const Content& content) {
        Field fields = readerOf(run.source.kind).fields(content, run.source.record);
        if (run.tuning && run.source.files.size() > 1)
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
        const Reading reading = readContent(content, run.source.path, {run.source.kind, basis});
        for (const Run& part : reading.runs) {
            if (part.source.record == run.source.record)
                builder.append(part.measurements);
        }
    });
    if (problem)
        return *problem;
    Run result = run;
    result.measurements = std::move(builder).finish();
    result.source.timeBasis = basis;
    return result;
}

} // namespace benchlens
