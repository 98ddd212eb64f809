#pragma once

#include "sources/files/result_files.h"
#include "support/files.h"

#include <QByteArray>
#include <QList>

/// Short ways to read files and to look into what they gave.
namespace benchlens::test {

using Samples = QList<double>;

Reading readingOf(const QByteArray& bytes, const ReadOptions& options = {});

/// The only run of a reading without problems; anything else fails the test and gives an empty run.
Run onlyRun(const Reading& reading);
Run runIn(const QByteArray& bytes, const ReadOptions& options = {});
Run runAt(const QString& path, const ReadOptions& options = {});
Run runOfFolder(const QString& folder);

QStringList filesBelow(const QString& folder);
QByteArray formatSample(const char* name);

/// A Google Benchmark report around these rows.
QByteArray report(const QByteArray& rows, const QByteArray& context = R"("num_cpus": 2)");

/// Empty where the benchmark or the metric is absent.
Samples samplesOf(const Run& run, const QString& benchmark, const QString& metric = "wall_time");
QStringList benchmarkNames(const Run& run);

/// These fail the test where the benchmark or the metric is absent.
QStringList metricNames(const Run& run, const QString& benchmark);
BenchmarkDetail detailOf(const Run& run, const QString& benchmark);
MetricDetail detailOf(const Run& run, const QString& benchmark, const QString& metric);
Unit unitOf(const Run& run, const QString& benchmark, const QString& metric);

/// A line for each metric, with its exact samples, unit and bounds, and for each text of a benchmark.
QStringList valueLines(const Run& run);
/// A line for each setting, and for the suite, the commit and the start time.
QStringList contextLines(const Run& run);
/// "path.to.field=value" for each scalar of the run's record, or the problem.
QStringList fieldLines(const Run& run, Secrets secrets = Secrets::Shown);

QString problemsOf(const Reading& reading);

} // namespace benchlens::test
