#include "formats/content_reading.h"

#include "base/text.h"
#include "formats/json/json_text.h"
#include "formats/reader.h"
#include "formats/unread_kinds.h"
#include "results/tuning.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

void applyLabels(const RunLabels& labels, Run& run)
{
    if (run.commit.id.isEmpty())
        run.commit.id = labels.commit;
    if (run.commit.branch.isEmpty() && !labels.branch.isEmpty())
        run.commit.branch = branchName(labels.branch);
    if (!labels.variant.isEmpty() && run.variant().isEmpty())
        run.configuration.set(variantKey, labels.variant);
}

void recordSource(Reading& reading, const Content& content, const QString& path, const ReadOptions& options)
{
    for (Run& run : reading.runs) {
        run.name = QFileInfo(path).fileName();
        run.origin.path = path;
        run.origin.files = {{path, content.hash()}};
        run.origin.timeBasis = options.timeBasis;
        applyLabels(options.labels, run);
        run.measurements.shareWithLastRun();
        if (!content.compression().isEmpty())
            run.origin.format += ", " + content.compression();
        if (reading.role == Reading::Role::Part && run.tuning && run.tuning->ops.front().cacheKey.isEmpty()) {
            auto named = std::make_shared<Tuning>(*run.tuning); // the file's name is all that tells which op it is
            named->ops.front().cacheKey = QFileInfo(path).baseName();
            run.tuning = named;
        }
        if (run.tuning && run.tuning->isNamedByFile) {
            auto named = std::make_shared<Tuning>(*run.tuning);
            QString& name = named->ops.front().instruction;
            name = (QFileInfo(path).baseName() + u' ' + name).trimmed();
            run.tuning = named;
        }
        if (run.measurements.benchmarks().empty() && run.isBenchmarkRun())
            reading.problems.push_back(
                {.kind = Problem::Kind::Incomplete, .cause = Tr::tr("holds a run without any benchmark")});
    }
}

std::optional<Reading> askFirst(const Evidence& evidence, const ReadOptions& options, const auto& isAsked)
{
    for (const Reader* reader : readers()) {
        if (!isAsked(*reader))
            continue;
        if (!evidence.isBinary())
            evidence.content().requireModestExpansion();
        if (std::optional<Reading> reading = reader->read(evidence.content(), options)) {
            for (Run& run : reading->runs)
                run.origin.kind = reader->kind();
            return reading;
        }
    }
    return std::nullopt;
}

std::optional<Reading> askExpectant(const Evidence& evidence, const ReadOptions& options)
{
    return askFirst(evidence, options, [&](const Reader& reader) {
        return reader.expects(evidence) && (options.kind.isEmpty() || options.kind == reader.kind());
    });
}

std::optional<Reading> askOthers(const Evidence& evidence, const ReadOptions& options)
{
    const auto isAsked = [&](const Reader& reader) {
        return options.kind.isEmpty() ? reader.recognises(evidence) && !reader.expects(evidence)
                                      : &reader == &readerOf(options.kind);
    };
    if (std::optional<Reading> reading = askFirst(evidence, options, isAsked))
        return reading;
    if (!options.kind.isEmpty())
        throw ReadError(Tr::tr("cannot be read as %1").arg(options.kind));
    // Too little may be left to tell its kind, and passing it over would let a check pass without it.
    const std::string_view text = evidence.content().text();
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
        const Content content{std::string(object)};
        const Evidence evidence(content);
        std::optional<Reading> reading = askExpectant(evidence, options);
        if (!reading)
            reading = askOthers(evidence, options);
        if (reading && reading->runs.size() > 1)
            throw ReadError(Tr::tr("this element of the list holds several runs; save it as a file of its own"));
        if (reading)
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

std::optional<Reading> readWholeOrElements(const Content& content, const ReadOptions& options)
{
    const Evidence evidence(content);
    std::optional<Reading> reading = askExpectant(evidence, options);
    if (!reading && (evidence.isJsonList() || trimmed(content.text()).starts_with('[')))
        reading = readJsonElements(content, options);
    if (!reading)
        reading = askOthers(evidence, options);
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
    const QString cause = Tr::tr("is no result file: its content is in none of the formats that Benchlens reads");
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
        return unreadKindOf(content).value_or(foreignReading(path));
    recordSource(*reading, content, path, options);
    return std::move(*reading);
}

Reading guardedReading(const QString& path, const ReadOptions& options, const std::function<Content()>& load,
                       const FileOpener& open)
{
    const auto loadInPlace = [&] {
        Content content = load();
        content.setLocation(path, open);
        return content;
    };
    Reading reading;
    if (const auto problem =
            tryContent(loadInPlace, [&](const Content& content) { reading = readContent(content, path, options); }))
        reading.problems = {*problem};
    for (Problem& problem : reading.problems)
        problem.path = path;
    return reading;
}

Reading readDevice(QIODevice& stored, const QString& path, const ReadOptions& options, const FileOpener& open)
{
    if (!options.kind.isEmpty() || stored.size() < largeFileSize ||
        !beginsLikeNoResult(stored.peek(4096).toStdString(), stored.size()))
        return guardedReading(path, options, [&] { return Content(storedBytesOf(stored)); }, open);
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
