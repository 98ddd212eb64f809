#include "formats/content_reading.h"

#include "base/text.h"
#include "formats/json/json_text.h"
#include "formats/reader.h"
#include "results/tuning.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

void recordSource(Reading& reading, const Content& content, const QString& path, const TimeBasis& basis)
{
    for (Run& run : reading.runs) {
        run.name = QFileInfo(path).fileName();
        run.origin.path = path;
        run.origin.files = {{path, content.hash()}};
        run.origin.timeBasis = basis;
        if (!content.compression().isEmpty())
            run.origin.format += ", " + content.compression();
        if (reading.role == Reading::Role::Part && run.tuning && run.tuning->ops.front().cacheKey.isEmpty()) {
            auto named = std::make_shared<Tuning>(*run.tuning); // the file's name is all that tells which op it is
            named->ops.front().cacheKey = QFileInfo(path).baseName();
            run.tuning = named;
        }
        if (run.measurements.benchmarks().empty() && run.isBenchmarkRun())
            reading.problems.push_back(
                {.kind = Problem::Kind::Incomplete, .cause = Tr::tr("holds a run without any benchmark")});
    }
}

std::optional<Reading> askReaders(const Content& content, const ReadOptions& options)
{
    const Evidence evidence(content);
    for (const Reader* reader : readers()) {
        if (options.kind.isEmpty() ? !reader->recognises(evidence) : reader != &readerOf(options.kind))
            continue;
        if (!evidence.isBinary())
            content.requireModestExpansion();
        if (std::optional<Reading> reading = reader->read(content, options)) {
            for (Run& run : reading->runs)
                run.origin.kind = reader->kind();
            return reading;
        }
    }
    if (!options.kind.isEmpty())
        throw ReadError(Tr::tr("cannot be read as %1").arg(options.kind));
    // Too little may be left to tell its kind, and passing it over would let a check pass without it.
    const std::string_view text = content.text();
    if (text.starts_with('{') && text.size() < 1000 && std::ranges::count(text, '{') > std::ranges::count(text, '}'))
        throw ReadError(Tr::tr("the JSON is cut off"));
    return std::nullopt;
}

/// The one place where a name counts against the content: passing such a file over would let a check pass without it.
bool isFailedDownload(const Content& content, const QString& path)
{
    static const QRegularExpression resultName(
        R"(\.(json|pb|pbtxt|textproto|tfrecord|zip|tar|tgz)(\.(gz|zst|xz|bz2|lz4))?$)");
    return trimmed(content.text().substr(0, 100)).starts_with('<') && path.contains(resultName);
}

Reading readElement(std::string_view object, const ReadOptions& options)
{
    try {
        if (std::optional<Reading> reading = askReaders(Content(std::string(object)), options))
            return std::move(*reading);
    } catch (const ReadError& error) {
        return {.problems = {problemOf(Problem::Kind::Incomplete, error)}};
    }
    return {.problems = {{.kind = Problem::Kind::Incomplete, .cause = Tr::tr("this element of the list is no result")}},
            .isForeign = true};
}

/// Whole files in one list, as `jq --slurp` joins them, or a line each. Nothing for any other text.
std::optional<Reading> readJsonElements(const Content& content, const ReadOptions& options)
{
    const std::string_view text = content.text();
    constexpr int mostForeignElements = 20; // before the first result
    const JsonElements elements = jsonElementsOf(text);
    Reading all{.isForeign = true};
    PlaceCounter places(text);
    for (int element = 0; element < std::ssize(elements.objects); ++element) {
        if (all.isForeign && element == mostForeignElements)
            break;
        Reading part = readElement(elements.objects[element], options);
        if (part.isForeign && text.starts_with('{')) // a log with lines of JSON, in which a reader may find its own
            return std::nullopt;
        all.isForeign &= part.isForeign;
        if (!all.isForeign)
            content.requireModestExpansion();
        const Place start = places.advanceTo(elements.objects[element].data() - text.data());
        for (Problem& problem : part.problems) {
            problem.place = problem.place.line == 0 ? start : problem.place.countedFrom(start);
            all.problems.push_back(std::move(problem));
        }
        if (!part.runs.empty()) {
            Origin& origin = all.runs.emplace_back(std::move(part.runs.front())).origin;
            origin.record = element;
            origin.isAmongJsonElements = true;
        }
    }
    if (all.isForeign || (text.starts_with('{') && elements.unreadRest))
        return std::nullopt;
    if (const std::optional<std::string_view> rest = elements.unreadRest)
        all.problems.push_back({.kind = Problem::Kind::Incomplete,
                                .cause = rest->empty()
                                             ? Tr::tr("the list is cut off; the results before this were read")
                                             : Tr::tr("expected another result, or the end of the list"),
                                .place = places.advanceTo(text.size() - rest->size())});
    if (all.runs.empty())
        std::ranges::for_each(all.problems, [](Problem& problem) { problem.kind = Problem::Kind::Unreadable; });
    return all;
}

bool beginsLikeJsonLines(std::string_view text)
{
    const size_t end = std::min(text.find('\n'), text.size());
    return text.starts_with('{') && trimmed(text.substr(0, end)).ends_with('}') &&
           beginsLikeJsonObject(text.substr(end));
}

std::optional<Reading> readWholeOrElements(const Content& content, const ReadOptions& options)
{
    const std::string_view text = content.text();
    std::optional<Reading> reading =
        trimmed(text).starts_with('[') || beginsLikeJsonLines(text) ? readJsonElements(content, options) : std::nullopt;
    if (!reading)
        reading = askReaders(content, options);
    return reading;
}

} // namespace

QStringList fileKinds()
{
    QStringList kinds;
    for (const Reader* reader : readers())
        kinds.append(reader->kind());
    kinds.sort();
    return kinds;
}

Reading foreignReading(const QString& path)
{
    const QString cause = Tr::tr("is no result file: its content is not TestResults, BenchmarkEntries, a TFRecord of "
                                 "those, a PerfZero summary, Google Benchmark JSON, an XLA autotune file or a tensor");
    return {.problems = {{.path = path, .cause = cause}}, .isForeign = true};
}

Reading readContent(const Content& content, const QString& path, const ReadOptions& options)
{
    if (content.bytes().empty())
        return {.problems = {{.cause =
                                  Tr::tr("the file is empty: the run was killed, or its filter matched no benchmark")}},
                .isEmpty = true};
    std::optional<Reading> reading = readWholeOrElements(content, options);
    if (!reading && isFailedDownload(content, path))
        throw ReadError(Tr::tr("holds a web page or XML, as a failed download does"));
    if (!reading)
        return foreignReading(path);
    recordSource(*reading, content, path, options.timeBasis);
    return std::move(*reading);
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

Reading readDevice(QIODevice& stored, const QString& path, const ReadOptions& options)
{
    if (!options.kind.isEmpty() || stored.size() < largeFileSize ||
        !beginsLikeNoResult(stored.peek(4096).toStdString()))
        return guardedReading(path, options, [&] { return Content(storedBytesOf(stored)); });
    Reading reading = foreignReading(path);
    if (stored.size() > maxContentSize)
        reading.problems.front().cause = Tr::tr("is larger than the limit of 1 GiB, and begins like no result file");
    return reading;
}

Reading readBytes(std::string bytes, const QString& path, const ReadOptions& options)
{
    return guardedReading(path, options, [&] { return Content(std::move(bytes)); });
}

} // namespace benchlens
