#include "formats/stored/run_packing.h"

#include "base/text.h"
#include "formats/arrays/arrays.h"
#include "formats/content_reading.h"
#include "formats/reader.h"
#include "formats/stored/run_encoding.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QtEndian>

#include <bit>

namespace benchlens {
namespace {

constexpr char packingVersion = 1;
constexpr qsizetype mostRemembered = 200;

QString digestOf(const QByteArray& bytes)
{
    return QString(QCryptographicHash::hash(bytes, QCryptographicHash::Blake2b_256).first(12).toHex());
}

SharedPart sharedPartOf(const QByteArray& bytes)
{
    return {digestOf(bytes), qCompress(bytes)};
}

/// The lowest byte of each number, then the next of each, and so on. Signs, exponents and counts then compress well.
QByteArray bytePlanesOf(const std::vector<double>& numbers)
{
    const qsizetype count = std::ssize(numbers);
    QByteArray planes(count * 8, Qt::Uninitialized);
    char* bytes = planes.data();
    for (qsizetype i = 0; i < count; ++i) {
        for (int plane = 0; plane < 8; ++plane)
            bytes[plane * count + i] = static_cast<char>(std::bit_cast<quint64>(numbers[i]) >> (8 * plane));
    }
    return planes;
}

std::vector<double> numbersIn(const QByteArray& planes)
{
    const qsizetype count = planes.size() / 8;
    std::vector<double> numbers(count);
    for (qsizetype i = 0; i < count; ++i) {
        quint64 bits = 0;
        for (int plane = 0; plane < 8; ++plane)
            bits |= quint64{static_cast<quint8>(planes[plane * count + i])} << (8 * plane);
        numbers[i] = std::bit_cast<double>(bits);
    }
    return numbers;
}

/// Empty for damaged bytes. The size to allocate comes first in them, and may be damaged too.
QByteArray uncompressed(QByteArrayView bytes)
{
    const bool isPlausible = bytes.size() > 4 && qFromBigEndian<quint32>(bytes.data()) <= maxContentSize;
    return isPlausible ? qUncompress(reinterpret_cast<const uchar*>(bytes.data()), bytes.size()) : QByteArray();
}

QCborValue valueOf(const SharedPart& part)
{
    const QByteArray bytes = uncompressed(part.bytes);
    if (digestOf(bytes) != part.digest)
        throw ReadError(Tr::tr("a part that it shares with other runs is missing or damaged"));
    return QCborValue::fromCbor(bytes);
}

Run runOfFiles(const QCborArray& files, const QString& kind, const QString& path)
{
    std::vector<Run> parts;
    for (const QCborValue file : files) {
        const auto bytes = std::make_shared<const std::string>(file[1].toByteArray().toStdString());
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
    const size_t fingerprint = blank.fingerprint();
    QMutexLocker lock(&m_mutex);
    for (auto [each, end] = m_shapes.equal_range(fingerprint); each != end; ++each) {
        if (each->first == blank)
            return each->second;
    }
    lock.unlock();
    SharedPart shape = sharedPartOf(encodeMeasurements(blank).toCborValue().toCbor(QCborValue::UseFloat16));
    lock.relock();
    if (m_shapes.size() >= mostRemembered)
        m_shapes.clear();
    m_shapes.insert(fingerprint, {std::move(blank), shape});
    return shape;
}

SharedPart RunPacker::setupOf(const QByteArray& encoded)
{
    const QMutexLocker lock(&m_mutex);
    if (m_setups.size() >= mostRemembered)
        m_setups.clear();
    SharedPart& setup = m_setups[encoded];
    if (setup.digest.isEmpty())
        setup = sharedPartOf(encoded);
    return setup;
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
        data << own << bytePlanesOf(blank.takeNumbers());
        packed.shape = shapeOf(std::move(blank));
        packed.setup = setupOf(lasting.toCborValue().toCbor(QCborValue::UseFloat16));
    } else if (run.origin.kind == safetensorsReader().kind()) { // or each tensor would bring all the others
        data << QCborValue(
            QCborArray{QCborValue(QCborArray{"tensor.safetensors", safetensorsFileOf(run.origin.part, *run.tensor)})});
    } else {
        QCborArray files;
        const auto keep = [&](const Content& content) {
            files.append(QCborArray{QFileInfo(run.origin.files.at(files.size()).path).fileName(),
                                    QByteArrayView(content.bytes()).toByteArray()});
        };
        if (const std::optional<Problem> problem = contents(keep))
            throw ReadError(problem->cause);
        data << files;
    }
    packed.data = packingVersion + qCompress(data.toCborValue().toCbor(), 1); // zlib adds a checksum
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
    const QByteArray body = uncompressed(QByteArrayView(data).sliced(data.isEmpty() ? 0 : 1));
    if (body.isEmpty())
        throw ReadError(Tr::tr("its stored data are missing, or fail their checksum"));
    if (data.front() != packingVersion)
        throw ReadError(Tr::tr("it was stored by a newer Benchlens"));
    const QCborValue items = QCborValue::fromCbor(body);
    const QString kind = items[0].toString();
    Run run;
    if (items[3].isByteArray()) {
        const std::vector<double> numbers = numbersIn(items[3].toByteArray());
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
