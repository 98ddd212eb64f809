#include "items/tensor_text.h"

#include "base/secrets.h"
#include "base/text.h"
#include "items/table_text.h"

#include <QLocale>

#include <charconv>

namespace benchlens {
namespace {

using Kind = ElementType::Kind;

QString partText(const ElementType& type, long double part)
{
    if (!type.isFloating())
        return part < 0 ? asText(static_cast<qint64>(part)) : asText(static_cast<quint64>(part));
    if (!std::isfinite(part))
        return exactNumber(static_cast<double>(part));
    std::array<char, 32> buffer{};
    const auto written = type.bits == 64
                             ? std::to_chars(buffer.data(), buffer.data() + buffer.size(), static_cast<double>(part))
                             : std::to_chars(buffer.data(), buffer.data() + buffer.size(), static_cast<float>(part));
    return QString::fromLatin1(buffer.data(), written.ptr - buffer.data());
}

QString escapedBytes(std::string_view bytes)
{
    return QString(QByteArrayView(bytes).toByteArray().toPercentEncoding(" !\"#$&'()*+,/:;<=>?@[]^`{|}"))
        .replace(u'%', "\\x");
}

QString stringText(std::string_view bytes, Secrets secrets)
{
    const QString text = QByteArrayView(bytes).isValidUtf8() ? asText(bytes) : escapedBytes(bytes);
    return secrets == Secrets::Masked ? maskedText(text) : text;
}

QJsonArray shapeJson(const Shape& shape)
{
    QJsonArray sizes;
    for (const qint64 size : shape)
        sizes.append(size);
    return sizes;
}

QString placed(const QString& text, qint64 index, const Shape& shape)
{
    return index < 0 || shape.empty() ? text : Tr::tr("%1 at %2").arg(text, shapeText(positionOf(index, shape)));
}

QString grouped(qint64 count)
{
    return QLocale(QLocale::English).toString(count);
}

bool showsElements(const TensorNumbers& numbers)
{
    return !numbers.subtracted && !numbers.isComplex();
}

} // namespace

QString elementText(const Tensor& tensor, qint64 index, Secrets secrets)
{
    if (tensor.type.kind == Kind::String)
        return stringText(tensor.stringAt(index), secrets);
    const Element value = tensor.elementAt(index);
    if (tensor.type.kind == Kind::Bool)
        return value.real() == 0 ? "false" : "true";
    QString real = partText(tensor.type, value.real());
    if (tensor.type.kind != Kind::Complex)
        return real;
    const QString imaginary = partText(tensor.type, value.imag());
    return real + (imaginary.startsWith(u'-') ? "" : "+") + imaginary + u'j';
}

QString elementPreview(const Tensor& tensor, qint64 index, Secrets secrets)
{
    size_t read = 2000; // far more than is shown, so that a secret at the edge is still recognised
    const std::string_view bytes = tensor.type.kind == Kind::String ? tensor.stringAt(index) : std::string_view();
    if (bytes.size() <= read)
        return elementText(tensor, index, secrets);
    for (int back = 0; back < 3 && (bytes[read] & 0xc0) == 0x80; ++back)
        --read; // not inside a character
    return Tr::tr("%1… (%2)")
        .arg(stringText(bytes.substr(0, read), secrets).left(100),
             counted(std::ssize(bytes), Tr::tr("byte"), Tr::tr("bytes")));
}

QJsonValue elementJson(const Tensor& tensor, qint64 index, Secrets secrets)
{
    if (tensor.type.kind == Kind::String) {
        const QByteArrayView bytes(tensor.stringAt(index));
        const QString text = elementText(tensor, index, secrets);
        if (bytes.isValidUtf8() || text != elementText(tensor, index, Secrets::Shown))
            return text;
        return QJsonObject{{"hex", QString(bytes.toByteArray().toHex())}};
    }
    const std::complex<double> value(tensor.elementAt(index));
    if (tensor.type.kind == Kind::Bool)
        return value.real() != 0;
    if (tensor.type.kind == Kind::Complex)
        return QJsonArray{jsonValue(value.real()), jsonValue(value.imag())};
    return tensor.type.fitsDouble() ? jsonValue(value.real()) : elementText(tensor, index, secrets);
}

QString errorText(double error)
{
    if (std::isnan(error))
        return {};
    return std::isinf(error) || (error == std::round(error) && std::abs(error) < 1e9) ? exactNumber(error)
                                                                                      : QString::number(error, 'g', 6);
}

QString tensorSummary(const Tensor& tensor)
{
    return tensor.dtype + u' ' + (tensor.shape.empty() ? Tr::tr("scalar") : shapeText(tensor.shape));
}

QString diffSummary(const TensorDiff& diff)
{
    if (!diff.obstacle.isEmpty())
        return diff.obstacle;
    const QString all = counted(diff.a->count, Tr::tr("element"), Tr::tr("elements"));
    if (diff.unequal == 0)
        return Tr::tr("Equal: no difference in %1.").arg(all);
    if (!diff.a->type.isNumeric())
        return Tr::tr("Different: %1 of %2.").arg(grouped(diff.unequal), all);
    const QString tolerance =
        Tr::tr("rtol %1, atol %2").arg(errorText(diff.tolerance.relative), errorText(diff.tolerance.absolute));
    return diff.outside == 0
               ? Tr::tr("Close: %1 of %2 unequal, all within %3.").arg(grouped(diff.unequal), all, tolerance)
               : Tr::tr("Not close: %1 of %2 outside %3.").arg(grouped(diff.outside), all, tolerance);
}

QString toleranceHint(const TensorDiff& diff)
{
    const Tolerance suited = diff.suitedTolerance();
    if (diff.outside == 0 || diff.nonFinite > 0 || suited.relative <= diff.tolerance.relative)
        return {};
    const Tensor& coarser = !diff.b->type.isFloating() ||
                                    (diff.a->type.isFloating() && diff.a->type.mantissaBits < diff.b->type.mantissaBits)
                                ? *diff.a
                                : *diff.b;
    return Tr::tr("That is tighter than %1 can hold; rtol %2 and atol %3 suit it.")
        .arg(coarser.dtype, errorText(suited.relative), errorText(suited.absolute));
}

QString namedDiffSummary(const std::vector<NamedTensorDiff>& all)
{
    const auto closeCount = std::ranges::count_if(all, &NamedTensorDiff::isClose);
    const QString count = counted(std::ssize(all), Tr::tr("tensor"), Tr::tr("tensors"));
    return closeCount == std::ssize(all) ? Tr::tr("Close: all of %1.").arg(count)
                                         : Tr::tr("Not close: %1 of %2; the worst is %3.")
                                               .arg(asText(std::ssize(all) - closeCount), count, all.front().name);
}

Details tensorDetails(const TensorNumbers& numbers, const TensorStatistics& statistics)
{
    const Tensor& tensor = *numbers.tensor;
    Details details;
    if (!numbers.subtracted) {
        details.addFact(Tr::tr("Type"), tensor.dtype);
        details.addFact(Tr::tr("Shape"), shapeText(tensor.shape));
        details.addFact(Tr::tr("Elements"), grouped(tensor.count));
        if (tensor.storedCount > 0 && tensor.storedCount < tensor.count)
            details.addFact(Tr::tr("Stored"), Tr::tr("%1; the last fills the rest").arg(grouped(tensor.storedCount)));
    }
    if (!tensor.type.isNumeric() || tensor.count == 0)
        return details;
    if (numbers.isComplex())
        details.paragraphs.append(Tr::tr("Statistics and charts are of the magnitudes."));
    if (statistics.finite < tensor.count)
        details.paragraphs.append(Tr::tr("The extremes, mean and deviation are of the finite values."));
    for (const auto& [name, index] :
         {std::pair(Tr::tr("Minimum"), statistics.lowestAt), {Tr::tr("Maximum"), statistics.highestAt}}) {
        if (index >= 0)
            details.addFact(name, placed(showsElements(numbers) ? elementText(tensor, index, Secrets::Masked)
                                                                : errorText(numbers.at(index)),
                                         index, tensor.shape));
    }
    details.addFact(Tr::tr("Mean"), errorText(statistics.mean));
    details.addFact(Tr::tr("Standard deviation"), errorText(statistics.deviation));
    details.addFact("NaN", grouped(statistics.nans));
    details.addFact(Tr::tr("Infinite"), grouped(statistics.infinities));
    details.addFact(Tr::tr("Zero"), grouped(statistics.zeros));
    return details;
}

Details tensorDiffDetails(const TensorDiff& diff)
{
    Details details{.verdict = !diff.isClose()     ? Tr::tr("not close")
                               : diff.unequal == 0 ? Tr::tr("equal")
                                                   : Tr::tr("close"),
                    .tone = diff.isClose() ? Tone::Good : Tone::Bad};
    details.addFact("A", tensorSummary(*diff.a));
    details.addFact(Tr::tr("B, the reference"), tensorSummary(*diff.b));
    if (!diff.obstacle.isEmpty())
        return details;
    details.addFact(Tr::tr("Unequal"), grouped(diff.unequal));
    details.addFact(Tr::tr("Outside"), grouped(diff.outside));
    if (diff.nonFinite > 0)
        details.addFact(Tr::tr("Of those, not finite"), grouped(diff.nonFinite));
    for (const auto& [name, largest] : {std::pair(Tr::tr("Largest error"), diff.absolute),
                                        {Tr::tr("Largest relative"), diff.relative},
                                        {Tr::tr("Largest in ULP"), diff.ulps}})
        details.addFact(name, placed(errorText(largest.error), largest.index, diff.a->shape));
    if (diff.unequal == 0)
        return details;
    details.addFact(Tr::tr("Relative L2 error"), errorText(diff.relativeL2()));
    details.addFact(Tr::tr("Cosine similarity"),
                    std::isnan(diff.cosine()) ? QString() : QString::number(diff.cosine(), 'g', 9));
    if (diff.a->type.isNumeric() && diff.nonFinite == 0) {
        details.addFact(Tr::tr("Smallest atol that passes"),
                        Tr::tr("%1, with rtol %2")
                            .arg(errorText(roundedUp(diff.needed.absolute)), errorText(diff.tolerance.relative)));
        details.addFact(Tr::tr("Or the smallest rtol"),
                        std::isinf(diff.needed.relative)
                            ? Tr::tr("none, since B has zeros")
                            : Tr::tr("%1, with atol %2")
                                  .arg(errorText(roundedUp(diff.needed.relative)), errorText(diff.tolerance.absolute)));
    }
    return details;
}

QJsonObject tensorJson(const TensorNumbers& numbers, const TensorStatistics& statistics)
{
    const Tensor& tensor = *numbers.tensor;
    const auto extreme = [&](qint64 index) {
        if (index < 0)
            return QJsonValue();
        return showsElements(numbers) ? elementJson(tensor, index, Secrets::Masked) : jsonValue(numbers.at(index));
    };
    QJsonObject json = {
        {"dtype", tensor.dtype}, {"shape", shapeJson(tensor.shape)}, {"count", tensor.count}, {"statistics", {}}};
    if (tensor.type.isNumeric())
        json["statistics"] = QJsonObject{{"min", extreme(statistics.lowestAt)},
                                         {"max", extreme(statistics.highestAt)},
                                         {"mean", jsonValue(nullIfNaN(statistics.mean))},
                                         {"deviation", jsonValue(nullIfNaN(statistics.deviation))},
                                         {"nan", statistics.nans},
                                         {"infinite", statistics.infinities},
                                         {"zero", statistics.zeros}};
    return json;
}

QJsonObject tensorDiffJson(const TensorDiff& diff)
{
    const auto countJson = [&](qint64 count) { return diff.obstacle.isEmpty() ? QJsonValue(count) : QJsonValue(); };
    const auto neededJson = [&](double least) {
        return diff.sums.count > 0 && diff.nonFinite == 0 ? jsonValue(least) : QJsonValue();
    };
    return {{"dtypes", QJsonArray{diff.a->dtype, diff.b->dtype}},
            {"shapes", QJsonArray{shapeJson(diff.a->shape), shapeJson(diff.b->shape)}},
            {"rtol", diff.tolerance.relative},
            {"atol", diff.tolerance.absolute},
            {"close", diff.isClose()},
            {"incomparable", orNull(diff.obstacle)},
            {"count", countJson(diff.a->count)},
            {"unequal", countJson(diff.unequal)},
            {"outside", countJson(diff.outside)},
            {"non_finite", countJson(diff.nonFinite)},
            {"max_abs_error", jsonValue(nullIfNaN(diff.absolute.error))},
            {"max_rel_error", jsonValue(nullIfNaN(diff.relative.error))},
            {"max_ulp_error", jsonValue(nullIfNaN(diff.ulps.error))},
            {"reference", "b"},
            {"relative_l2", jsonValue(nullIfNaN(diff.relativeL2()))},
            {"cosine", nullIfNaN(diff.cosine())},
            {"min_atol", neededJson(diff.needed.absolute)},
            {"min_rtol", neededJson(diff.needed.relative)},
            {"suited_rtol", diff.suitedTolerance().relative},
            {"suited_atol", jsonValue(diff.suitedTolerance().absolute)}};
}

} // namespace benchlens
