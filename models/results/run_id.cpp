#include "results/run_id.h"

#include "results/order_statistics.h"
#include "results/tensor.h"
#include "results/tuning.h"

#include <QCryptographicHash>
#include <QVarLengthArray>
#include <QtEndian>

#include <algorithm>
#include <bit>

namespace benchlens {
namespace {

/// Values in a form that no platform changes. Users store ids, so neither this form nor its order may change.
class Record
{
public:
    Record& operator<<(qint64 number)
    {
        const qint64 stored = qToLittleEndian(number);
        m_bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
        return *this;
    }

    /// NaN has many bit patterns, and encodings do not keep them.
    Record& operator<<(double number)
    {
        return *this << (std::isnan(number) ? qint64{-1} : std::bit_cast<qint64>(number + 0.0));
    }
    Record& operator<<(std::optional<double> number)
    {
        return number ? *this << qint64{1} << *number : *this << qint64{0};
    }
    Record& operator<<(const QString& text) { return text.isEmpty() ? *this << qint64{0} : addBytes(text.toUtf8()); }
    Record& operator<<(Name name) { return *this << name.text(); }

    Record& addBytes(QByteArrayView bytes)
    {
        *this << qint64{bytes.size()};
        m_bytes.append(bytes.data(), bytes.size());
        return *this;
    }

    /// A record for each item, in an order of their own.
    Record& addUnordered(const auto& items, const auto& write)
    {
        const size_t start = m_bytes.size();
        QVarLengthArray<size_t, 64> ends;
        for (const auto& item : items) {
            write(*this, item);
            ends.append(m_bytes.size() - start);
        }
        const std::string written = m_bytes.substr(start);
        m_bytes.resize(start);
        QVarLengthArray<std::string_view, 64> parts;
        for (size_t first = 0; const size_t end : ends) {
            parts.append(std::string_view(written).substr(first, end - first));
            first = end;
        }
        std::ranges::sort(parts);
        *this << qint64{parts.size()};
        for (const std::string_view part : parts)
            addBytes(QByteArrayView(part));
        return *this;
    }

    QByteArrayView bytes() const { return m_bytes; }

private:
    std::string m_bytes;
};

void addBenchmarks(Record& all, const Measurements& measurements)
{
    const auto writeMetric = [&](Record& record, const Metric& metric) {
        const MetricDetail& detail = measurements.detail(metric);
        record << metric.name << detail.bounds.min << detail.bounds.max << qint64{metric.sampleCount};
        for (const double sample : sortedSamples(measurements.samples(metric)))
            record << sample;
        if (detail.summary)
            record << qint64{detail.summary->count} << detail.summary->mean << detail.summary->median
                   << detail.summary->deviation;
    };
    all.addUnordered(measurements.benchmarks(), [&](Record& record, const Benchmark& benchmark) {
        const BenchmarkDetail& detail = measurements.detail(benchmark);
        record << benchmark.name << qint64{benchmark.iterations} << detail.error << detail.skipReason;
        record.addUnordered(detail.attributes,
                            [](Record& part, const Attribute& each) { part << each.key << each.value; });
        record.addUnordered(measurements.metrics(benchmark), writeMetric);
    });
}

void addOp(Record& record, const TunedOp& op)
{
    record << op.device << qint64{op.entryVersion} << op.hlo << op.instruction << op.cacheKey;
    for (const Candidate& candidate : op.candidates) {
        record << candidate.choice.backend << candidate.choice.config << candidate.nanoseconds << candidate.scratchBytes
               << (candidate.failure ? candidate.failure->kind : Name());
        if (!op.scoreName.isEmpty())
            record << candidate.score;
    }
}

void addField(Record& record, const Field& field)
{
    record << field.name << field.value << qint64{std::ssize(field.children)};
    for (const Field& child : field.children)
        addField(record, child);
}

void addTensor(Record& record, const Tensor& tensor)
{
    record << tensor.dtype << shapeText(tensor.shape);
    record.addBytes(QCryptographicHash::hash(QByteArrayView(tensor.bytes), QCryptographicHash::Blake2b_256));
    for (const std::string_view text : tensor.strings)
        record.addBytes(QByteArrayView(text));
    addField(record, tensor.objects);
}

} // namespace

QString runId(const Run& run)
{
    Record record;
    record << run.suite << run.commit.id << run.commit.date << run.startTime << run.duration;
    record.addUnordered(run.configuration.settings(),
                        [](Record& part, const Setting& each) { part << each.key << each.value; });
    addBenchmarks(record, run.measurements);
    if (run.tuning)
        record.addUnordered(run.tuning->ops, addOp);
    if (run.tensor)
        addTensor(record, *run.tensor);
    return QString(QCryptographicHash::hash(record.bytes(), QCryptographicHash::Blake2b_256).first(16).toHex());
}

} // namespace benchlens
