#include "formats/readings.h"

#include "formats/reader.h"

#include <QDirIterator>
#include <QTest>

namespace benchlens::test {
namespace {

void fail(const QString& why)
{
    QFAIL(qPrintable(why));
}

const Benchmark& requireBenchmark(const Run& run, const QString& name)
{
    static const Benchmark none;
    const Benchmark* benchmark = run.measurements.find(Name(name));
    if (!benchmark)
        fail("no benchmark " + name);
    return benchmark ? *benchmark : none;
}

const Metric& requireMetric(const Run& run, const QString& benchmark, const QString& name)
{
    static const Metric none;
    const Metric* metric = run.measurements.find(requireBenchmark(run, benchmark), Name(name));
    if (!metric)
        fail("no metric " + name);
    return metric ? *metric : none;
}

void addFieldLines(const Field& field, const QString& path, QStringList& lines)
{
    if (field.isScalar())
        lines.append(path + u'=' + field.value);
    int index = 0;
    for (const Field& child : field.children) {
        const QString name = child.name.isEmpty() ? QString::number(index++) : child.name;
        addFieldLines(child, path.isEmpty() ? name : path + u'.' + name, lines);
    }
}

} // namespace

Reading readingOf(const QByteArray& bytes, const ReadOptions& options)
{
    return readBytes(bytes.toStdString(), "file", options);
}

Run onlyRun(const Reading& reading)
{
    if (reading.runs.size() == 1 && reading.problems.empty())
        return reading.runs.front();
    fail(QString::number(reading.runs.size()) + " runs; " + problemsOf(reading));
    return {};
}

Run runIn(const QByteArray& bytes, const ReadOptions& options)
{
    return onlyRun(readingOf(bytes, options));
}

Run runAt(const QString& path, const ReadOptions& options)
{
    return onlyRun(readFile(path, options));
}

Run runOfFolder(const QString& folder)
{
    std::vector<Run> parts;
    for (const QString& path : filesBelow(folder))
        parts.push_back(runAt(path));
    return QTest::currentTestFailed() ? Run() : entriesReader().join(parts);
}

QStringList filesBelow(const QString& folder)
{
    QStringList paths;
    for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        paths.append(files.next());
    if (paths.isEmpty())
        fail("no files below " + folder);
    paths.sort();
    return paths;
}

QByteArray formatSample(const char* name)
{
    return contentOf(dataPath("tensorflow/formats/") + u'/' + name);
}

QByteArray report(const QByteArray& rows, const QByteArray& context)
{
    return "{\n\"context\": {" + context + "},\n\"benchmarks\": [\n" + rows + "\n]\n}\n";
}

Samples samplesOf(const Run& run, const QString& benchmark, const QString& metric)
{
    const Benchmark* owner = run.measurements.find(Name(benchmark));
    const Metric* found = owner ? run.measurements.find(*owner, Name(metric)) : nullptr;
    const auto samples = found ? run.measurements.samples(*found) : std::span<const double>();
    return {samples.begin(), samples.end()};
}

QStringList benchmarkNames(const Run& run)
{
    QStringList names;
    for (const Benchmark& benchmark : run.measurements.benchmarks())
        names.append(benchmark.name.text());
    return names;
}

QStringList metricNames(const Run& run, const QString& benchmark)
{
    QStringList names;
    for (const Metric& metric : run.measurements.metrics(requireBenchmark(run, benchmark)))
        names.append(metric.name.text());
    return names;
}

BenchmarkDetail detailOf(const Run& run, const QString& benchmark)
{
    return run.measurements.detail(requireBenchmark(run, benchmark));
}

MetricDetail detailOf(const Run& run, const QString& benchmark, const QString& metric)
{
    return run.measurements.detail(requireMetric(run, benchmark, metric));
}

Unit unitOf(const Run& run, const QString& benchmark, const QString& metric)
{
    return run.measurements.meaning(requireMetric(run, benchmark, metric)).unit;
}

QStringList valueLines(const Run& run)
{
    const Measurements& all = run.measurements;
    QStringList lines;
    for (const Benchmark& benchmark : all.benchmarks()) {
        const QString& name = benchmark.name.text();
        const BenchmarkDetail& detail = all.detail(benchmark);
        lines.append(
            QStringList{name, QString::number(benchmark.iterations), detail.error, detail.skipReason}.join(u'|'));
        for (const Attribute& attribute : detail.attributes)
            lines.append(QStringList{name, attribute.key.text(), attribute.value}.join(u'|'));
        for (const Metric& metric : all.metrics(benchmark)) {
            QStringList line = {name, metric.name.text(), all.meaning(metric).unit.label.text(),
                                all.detail(metric).bounds.describe(all.meaning(metric).unit)};
            for (const double sample : all.samples(metric))
                line.append(exactNumber(sample));
            lines.append(line.join(u'|'));
        }
    }
    lines.sort();
    return lines;
}

QStringList contextLines(const Run& run)
{
    QStringList lines = {run.suite.text(), run.commit.id, exactNumber(run.startTime.value_or(-1))};
    for (const Setting& setting : run.configuration.settings())
        lines.append(setting.key.text() + u'=' + setting.value);
    return lines;
}

QStringList fieldLines(const Run& run, Secrets secrets)
{
    const OrProblem<Field> fields = readFields(run, secrets);
    if (const auto* problem = std::get_if<Problem>(&fields))
        return {problem->describe()};
    QStringList lines;
    addFieldLines(std::get<Field>(fields), {}, lines);
    return lines;
}

QString problemsOf(const Reading& reading)
{
    QStringList lines;
    for (const Problem& problem : reading.problems)
        lines.append(problem.describe());
    return lines.join(u'\n');
}

} // namespace benchlens::test
