#include "formats/stored/run_packing.h"

#include "base/text.h"
#include "formats/content_reading.h"
#include "formats/reader.h"
#include "formats/stored/run_encoding.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QtEndian>

#include <zlib.h>

namespace benchlens {
namespace {

constexpr char packingVersion = 1;
constexpr qsizetype checksumSize = 4;

quint32 checksumOf(QByteArrayView bytes)
{
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

QString digestOf(const QByteArray& bytes)
{
    return QString(QCryptographicHash::hash(bytes, QCryptographicHash::Blake2b_256).first(12).toHex());
}

SharedPart sharedPartOf(const QCborValue& value)
{
    const QByteArray bytes = value.toCbor(QCborValue::UseFloat16);
    return {digestOf(bytes), qCompress(bytes)};
}

QCborValue valueOf(const SharedPart& part)
{
    // The size that qUncompress would allocate comes first, and may be damaged too.
    const bool isPlausible = part.bytes.size() > 4 && qFromBigEndian<quint32>(part.bytes.data()) <= maxContentSize;
    const QByteArray bytes = isPlausible ? qUncompress(part.bytes) : QByteArray();
    if (digestOf(bytes) != part.digest)
        throw ReadError(Tr::tr("a part that it shares with other runs is missing or damaged"));
    return QCborValue::fromCbor(bytes);
}

Run runOfFiles(const QCborArray& files, const QString& kind, const QString& path)
{
    std::vector<Run> parts;
    for (const QCborValue file : files) {
        const auto bytes = std::make_shared<const std::string>(qUncompress(file[1].toByteArray()).toStdString());
        Reading reading = readContent(Content(*bytes),
                                      files.size() > 1 ? path + u'/' + file[0].toString()
                                                       : QFileInfo(path).path() + u'/' + file[0].toString(),
                                      {kind});
        if (reading.runs.empty())
            throw ReadError(reading.problems.empty() ? QString() : reading.problems.front().cause);
        parts.emplace_back(std::move(reading.runs.front())).origin.files.front().bytes = bytes;
    }
    return parts.size() == 1 ? std::move(parts.front()) : readerOf(kind).join(parts);
}

} // namespace

SharedPart RunPacker::shapeOf(Measurements blank)
{
    constexpr qsizetype mostShapes = 200;
    const size_t print = blank.fingerprint();
    QMutexLocker lock(&m_mutex);
    for (auto [each, end] = m_shapes.equal_range(print); each != end; ++each) {
        if (each->first == blank)
            return each->second;
    }
    lock.unlock();
    SharedPart shape = sharedPartOf(encodeMeasurements(blank));
    lock.relock();
    if (m_shapes.size() >= mostShapes)
        m_shapes.clear();
    m_shapes.insert(print, {std::move(blank), shape});
    return shape;
}

PackedRun RunPacker::pack(const Run& run, const ContentSource& contents, const std::function<bool(Name)>& lasts)
{
    PackedRun packed;
    QCborArray data{run.origin.kind, encodeRunFacts(run)};
    if (run.isBenchmarkRun()) {
        QCborArray lasting;
        QCborArray own;
        for (const Setting& setting : run.configuration.settings())
            (lasts(setting.key) ? lasting : own).append(encodeSetting(setting));
        Measurements blank = run.measurements;
        const std::vector<double> numbers = blank.takeNumbers();
        QByteArray bytes(static_cast<qsizetype>(numbers.size() * sizeof(double)), Qt::Uninitialized);
        qToLittleEndian<quint64>(numbers.data(), std::ssize(numbers), bytes.data());
        data << own << bytes;
        packed.shape = shapeOf(std::move(blank));
        packed.setup = sharedPartOf(lasting);
    } else {
        QCborArray files;
        const auto keep = [&](const Content& content) {
            files.append(QCborArray{QFileInfo(run.origin.files.at(files.size()).path).fileName(),
                                    qCompress(QByteArrayView(content.bytes()).toByteArray())});
        };
        if (const std::optional<Problem> problem = contents(keep))
            throw ReadError(problem->cause);
        data << files;
    }
    packed.data = packingVersion + data.toCborValue().toCbor();
    const quint32 checksum = qToLittleEndian(checksumOf(packed.data));
    packed.data.append(reinterpret_cast<const char*>(&checksum), checksumSize);
    return packed;
}

Measurements unpackShape(const SharedPart& shape)
{
    return decodeMeasurements(valueOf(shape).toMap());
}

Configuration unpackSetup(const SharedPart& setup)
{
    Configuration configuration;
    decodeSettings(valueOf(setup).toArray(), configuration);
    return configuration;
}

Run unpackRun(const QByteArray& data, const Measurements& shape, const Configuration& setup, const QString& path)
{
    const QByteArrayView body = QByteArrayView(data).first(std::max<qsizetype>(0, data.size() - checksumSize));
    if (body.isEmpty() || checksumOf(body) != qFromLittleEndian<quint32>(body.end()))
        throw ReadError(Tr::tr("its stored data fail their checksum"));
    if (body.front() != packingVersion)
        throw ReadError(Tr::tr("it was stored by a newer Benchlens"));
    const QCborValue items = QCborValue::fromCbor(body.data() + 1, body.size() - 1);
    const QString kind = items[0].toString();
    Run run;
    if (items[3].isByteArray()) {
        const QByteArray bytes = items[3].toByteArray();
        std::vector<double> numbers(bytes.size() / sizeof(double));
        qFromLittleEndian<quint64>(bytes.data(), std::ssize(numbers), numbers.data());
        run = {.configuration = setup, .measurements = shape};
        if (!run.measurements.putNumbers(numbers))
            throw ReadError(Tr::tr("its numbers do not fit its benchmarks"));
        decodeSettings(items[2].toArray(), run.configuration);
    } else if (!items[2].toArray().isEmpty()) {
        run = runOfFiles(items[2].toArray(), kind, path);
    }
    decodeRunFacts(items[1].toMap(), run);
    run.origin.kind = kind;
    run.origin.path = path;
    return run;
}

} // namespace benchlens
