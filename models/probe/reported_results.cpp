#include "probe/reported_results.h"

#include "analysis/side.h"
#include "base/text.h"
#include "formats/content_reading.h"
#include "probe/harness_hookup.h"
#include "results/measurements_builder.h"
#include "sources/files/loading.h"
#include "sources/files/result_files.h"

namespace benchlens {
namespace {

/// One program may run twice on different data, so the namesakes of two reports never pool.
QHash<Name, Name> distinctNames(const Measurements& report, const QString& part, const MeasurementsBuilder& earlier)
{
    QHash<Name, Name> names;
    QSet<Name> given;
    for (const Benchmark& benchmark : report.benchmarks()) {
        const QString own = part.isEmpty() ? benchmark.name.text() : benchmark.name.text() + " [" + part + u']';
        Name name(own);
        for (int number = 2; earlier.contains(name) || given.contains(name); ++number)
            name = Name(own + " #" + asText(number));
        given.insert(name);
        if (name != benchmark.name)
            names.insert(benchmark.name, name);
    }
    return names;
}

void requireWhole(const std::vector<Problem>& problems, const Finished& finished)
{
    for (const Problem& problem : problems) {
        if (problem.isLoss())
            throw ProbeError(Failure::BadResults,
                             Tr::tr("the command's results cannot be used: %1: %2")
                                 .arg(QFileInfo(problem.path).fileName(), problem.cause),
                             finished.outputTail);
    }
}

/// Any program prints something, so only what is plainly results counts.
Runs printedRuns(const Finished& finished, const ReadOptions& options)
{
    Reading reading = readBytes(finished.printed.toStdString(), "its output", options);
    if (reading.isForeign || reading.runs.empty())
        return {};
    requireWhole(reading.problems, finished);
    Runs runs;
    for (Run& run : reading.runs)
        runs.push_back(std::make_shared<const Run>(std::move(run)));
    return runsWhere(runs, &Run::isBenchmarkRun);
}

} // namespace

ReportedResults::ReportedResults(const Launch& launch, QString folder)
    : m_options{.timeBasis = launch.timeBasis, .columns = launch.columns}
    , m_folder(std::move(folder))
    , m_named(namedResultsOf(launch))
{
    for (const ListedFile& file : m_named.isEmpty() ? std::vector<ListedFile>() : listFiles(rootsOf({m_named})).files)
        m_stampsBefore.insert(file.path, stampOf(file));
}

Listing ReportedResults::freshFiles() const
{
    // Each counts as named, so that one which is no result file is an error.
    QStringList paths;
    for (const QFileInfo& entry :
         QDir(m_folder).entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
        const bool isOfPlainTests = entry.fileName() == "pytest.json" && entry.size() == 0;
        if (!isOfPlainTests)
            paths.append(entry.filePath());
    }
    return listFiles(rootsOf(m_named.isEmpty() ? paths : QStringList{m_named}));
}

Runs ReportedResults::collect(const Finished& finished) const
{
    Listing listing = freshFiles();
    std::erase_if(listing.files,
                  [this](const ListedFile& file) { return m_stampsBefore.value(file.path) == stampOf(file); });
    if (!m_named.isEmpty() && listing.files.empty())
        throw ProbeError(Failure::BadResults, Tr::tr("the command did not write %1").arg(m_named), finished.outputTail);
    Loaded loaded = readFiles(listing, {m_options});
    std::erase_if(loaded.problems, [&](const Problem& problem) { // Catch2 also reports on plain tests
        return problem.path.endsWith("/catch2.xml") && readFile(problem.path).isForeign;
    });
    requireWhole(loaded.problems, finished);
    Runs runs = runsWhere(loaded.runs, &Run::isBenchmarkRun);
    if (!m_named.isEmpty() && runs.empty())
        throw ProbeError(Failure::BadResults, Tr::tr("%1 holds no benchmark results").arg(m_named),
                         finished.outputTail);

    const auto isCriterions = [](const RunPtr& run) { return run->origin.kind == "criterion"; };
    if (!std::ranges::all_of(runs, isCriterions))
        return runs;
    // One `cargo bench` may run both kinds. Criterion can also print its own results in libtest's form.
    runs.resize(std::min<size_t>(runs.size(), 1));
    const RunPtr criterion = runs.empty() ? nullptr : runs.front();
    for (const RunPtr& printed : printedRuns(finished, m_options)) {
        const auto isKnown = [&](const Benchmark& each) {
            return criterion && criterion->measurements.find(each.name);
        };
        if (std::ranges::none_of(printed->measurements.benchmarks(), isKnown))
            runs.push_back(printed);
    }
    return runs;
}

Measurements joinedMeasurements(const Runs& reported, Name suite)
{
    const Runs ofSuite =
        runsWhere(reported, [&](const Run& run) { return run.suite == suite && run.origin.kind == "go"; });
    const Runs& runs = ofSuite.empty() ? reported : ofSuite;
    // A saved run has one suite, so names must say which package or job they are of.
    const auto partOf = [](const Run& run) { return run.origin.kind == "go" ? run.suite.text() : run.origin.part; };
    const bool hasParts = std::ranges::any_of(runs, [&](const RunPtr& run) {
        return partOf(*run) != partOf(*runs.front()) && run->origin.kind == runs.front()->origin.kind;
    });
    MeasurementsBuilder builder;
    for (const RunPtr& run : runs) {
        const Measurements& rows = run->joined && run->joined->apart ? *run->joined->apart : run->measurements;
        const bool areSamples = !run->origin.declaresTimeUnit; // as TensorFlow's entries of one name are
        builder.append(rows, areSamples ? QHash<Name, Name>()
                                        : distinctNames(rows, hasParts ? partOf(*run) : QString(), builder));
    }
    Measurements all = std::move(builder).finish();
    constexpr size_t mostSamples = 1000; // each is an entry in the saved file, and pytest takes a hundred thousand
    if (reported.front()->origin.declaresTimeUnit && reported.front()->origin.kind != "google-benchmark")
        all.summariseBeyond(mostSamples);
    return all;
}

} // namespace benchlens
