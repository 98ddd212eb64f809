#include "analysis/tensors/tensor_diff.h"

#include "analysis/tensors/tensor_numbers.h"
#include "base/text.h"

#include <bit>

namespace benchlens {
namespace {

constexpr qint64 mostWorst = 100;

/// Counts the numbers of a floating type between two values, which need not be of that type.
class UlpRuler
{
public:
    UlpRuler(const ElementType& first, const ElementType& second)
    {
        const bool takesFirst =
            !second.isFloating() || (first.isFloating() && first.mantissaBits < second.mantissaBits);
        const ElementType& type = takesFirst ? first : second;
        m_smallestNormal = std::ldexp(1, 1 - type.exponentBias);
        m_scale = type.isFloating() ? std::ldexp(1, type.mantissaBits - 52) : notANumber;
    }

    double between(double first, double second) const
    {
        const quint64 from = placeOf(std::abs(first));
        const quint64 to = placeOf(std::abs(second));
        // Which is larger is a coin toss, and a branch on it would cost a third of a whole comparison.
        const quint64 apart = std::abs(static_cast<qint64>(from - to));
        const quint64 steps = std::signbit(first) == std::signbit(second) ? apart : from + to;
        return static_cast<double>(steps) * m_scale;
    }

    double between(const Element& first, const Element& second) const
    {
        const std::complex<double> from(first);
        const std::complex<double> to(second);
        return std::max(between(from.real(), to.real()), between(from.imag(), to.imag()));
    }

private:
    /// From zero, as if the type had a double's 52 bits of mantissa.
    quint64 placeOf(double size) const
    {
        return size < m_smallestNormal
                   ? static_cast<quint64>(size / m_smallestNormal * 0x1p52)
                   : std::bit_cast<quint64>(size) - std::bit_cast<quint64>(m_smallestNormal) + (quint64(1) << 52);
    }

    double m_smallestNormal;
    double m_scale;
};

bool isFinite(const auto& value)
{
    return std::isfinite(std::real(value)) && std::isfinite(std::imag(value));
}

ElementError errorOf(qint64 index, const auto& a, const auto& b, const Tolerance& tolerance, const UlpRuler& ruler)
{
    if (!isFinite(a) || !isFinite(b))
        return {index, !areEqual(a, b)};
    const auto error = sizeOf(a - b);
    return {index, error > tolerance.absolute + tolerance.relative * sizeOf(b), static_cast<double>(error),
            error == 0 ? 0 : static_cast<double>(error / sizeOf(b)), ruler.between(a, b)};
}

bool isWorse(const ElementError& left, const ElementError& right)
{
    if (left.isOutside != right.isOutside)
        return left.isOutside;
    const auto size = [](const ElementError& each) { return std::isnan(each.absolute) ? HUGE_VAL : each.absolute; };
    return size(left) > size(right) || (size(left) == size(right) && left.index < right.index);
}

void raise(LargestError& largest, double error, qint64 index)
{
    if (error > largest.error || (std::isnan(largest.error) && !std::isnan(error)))
        largest = {error, error > 0 ? index : -1};
}

/// `worst` is a heap meanwhile, with the mildest error on top.
void keepIfWorst(std::vector<ElementError>& worst, const ElementError& error)
{
    worst.push_back(error);
    std::ranges::push_heap(worst, isWorse);
    if (std::ssize(worst) > mostWorst) {
        std::ranges::pop_heap(worst, isWorse);
        worst.pop_back();
    }
}

inline void tally(TensorDiff& diff, const ElementError& error, qint64 times = 1)
{
    raise(diff.absolute, error.absolute, error.index);
    raise(diff.relative, error.relative, error.index);
    raise(diff.ulps, error.ulps, error.index);
    if (!error.isOutside && (error.absolute == 0 || std::isnan(error.absolute)))
        return;
    diff.unequal += times;
    diff.outside += error.isOutside ? times : 0;
    diff.nonFinite += std::isnan(error.absolute) && diff.a->type.isNumeric() ? times : 0;
    if (std::ssize(diff.worst) < mostWorst || isWorse(error, diff.worst.front()))
        keepIfWorst(diff.worst, error);
}

inline void widen(Tolerance& needed, const Tolerance& given, double error, double size)
{
    needed.absolute = std::max(needed.absolute, error - given.relative * size);
    if (error - given.absolute > needed.relative * size)
        needed.relative = (error - given.absolute) / size;
}

void addPair(TensorDiff& diff, const auto& a, const auto& b, double times)
{
    if (!isFinite(a) || !isFinite(b))
        return;
    const auto error = static_cast<double>(sizeOf(a - b));
    const auto size = static_cast<double>(sizeOf(b));
    TensorDiff::Sums& sums = diff.sums;
    sums.count += times;
    sums.aa += times * static_cast<double>(std::norm(a));
    sums.ab += times * static_cast<double>(std::real(a) * std::real(b) + std::imag(a) * std::imag(b));
    sums.bb += times * size * size;
    sums.errors += times * error * error;
    widen(diff.needed, diff.tolerance, error, size);
}

/// Without a test of each value: one that is not finite shows in the sums, and is rare.
void addPairs(TensorDiff& diff, std::span<const double> a, std::span<const double> b)
{
    TensorDiff::Sums sums = diff.sums;
    Tolerance needed = diff.needed;
    const Tolerance given = diff.tolerance;
    for (size_t i = 0; i < a.size(); ++i) {
        const double error = std::abs(a[i] - b[i]);
        sums.aa += a[i] * a[i];
        sums.ab += a[i] * b[i];
        sums.bb += b[i] * b[i];
        sums.errors += error * error;
        widen(needed, given, error, std::abs(b[i]));
    }
    sums.count += static_cast<double>(a.size());
    if (std::isfinite(sums.aa + sums.bb)) {
        diff.sums = sums;
        diff.needed = needed;
        return;
    }
    for (size_t i = 0; i < a.size(); ++i)
        addPair(diff, a[i], b[i], 1);
}

void tallyElement(TensorDiff& diff, qint64 index, qint64 times)
{
    tally(diff, diff.errorAt(index), times);
    if (diff.a->type.isNumeric())
        addPair(diff, diff.a->elementAt(index), diff.b->elementAt(index), static_cast<double>(times));
}

// Calls for each element would cost a third of the time.
[[gnu::flatten]] void tallyDoubles(TensorDiff& diff, qint64 count)
{
    const UlpRuler ruler(diff.a->type, diff.b->type);
    std::array<double, tensorBlockSize> a{};
    std::array<double, tensorBlockSize> b{};
    for (qint64 first = 0; first < count; first += tensorBlockSize) {
        const qint64 size = std::min(tensorBlockSize, count - first);
        diff.a->read(first, std::span(a).first(size));
        diff.b->read(first, std::span(b).first(size));
        addPairs(diff, std::span(a).first(size), std::span(b).first(size));
        for (qint64 i = 0; i < size; ++i) {
            // Once there is a largest error, equal elements change nothing.
            if (a[i] != b[i] || std::isnan(diff.absolute.error))
                tally(diff, errorOf(first + i, a[i], b[i], diff.tolerance, ruler));
        }
    }
}

/// The median size of a sample of the values. Zeros are left out, and so are masks such as -1e9, which can be most
/// of a tensor and would make any error pass.
double typicalSizeOf(const Tensor& tensor)
{
    constexpr qint64 sampleSize = 4099; // a prime, so that the steps do not stay in one column
    constexpr double maskFactor = 100;
    std::vector<double> sizes;
    const qint64 count = tensor.type.isNumeric() ? tensor.count : 0;
    const qint64 taken = std::min(count, sampleSize);
    for (qint64 step = 0; step < taken; ++step) {
        const qint64 index = count / taken * step + count % taken * step / taken;
        if (const auto size = static_cast<double>(sizeOf(tensor.elementAt(index))); std::isnormal(size))
            sizes.push_back(size);
    }
    if (sizes.empty())
        return 0;
    std::ranges::sort(sizes);
    const auto unmasked = std::ranges::upper_bound(sizes, maskFactor * sizes[sizes.size() / 20]) - sizes.begin();
    return sizes[(unmasked - 1) / 2];
}

} // namespace

QString obstacleOf(const Tensor& a, const Tensor& b)
{
    if (a.shape != b.shape)
        return Tr::tr("The shapes differ: %1 and %2.").arg(shapeText(a.shape), shapeText(b.shape));
    if (!a.type.hasElements() || !b.type.hasElements())
        return Tr::tr("%1 has no values to compare.").arg((a.type.hasElements() ? b : a).dtype);
    if (a.type.isNumeric() != b.type.isNumeric())
        return Tr::tr("%1 cannot be compared with %2.").arg(a.dtype, b.dtype);
    return {};
}

double roundedUp(double value)
{
    if (!std::isnormal(value))
        return value;
    if (QString::number(value, 'g', 2).toDouble() == value)
        return value;
    const double step = std::pow(10, std::floor(std::log10(value)) - 1);
    return QString::number(std::ceil(value / step * (1 + 1e-9)) * step, 'g', 2).toDouble();
}

double TensorDiff::relativeL2() const
{
    return nonFinite == 0 && sums.bb > 0 && std::isfinite(sums.bb) ? std::sqrt(sums.errors / sums.bb) : notANumber;
}

double TensorDiff::cosine() const
{
    const double lengths = std::sqrt(sums.aa) * std::sqrt(sums.bb);
    return nonFinite == 0 && std::isnormal(lengths) ? std::clamp(sums.ab / lengths, -1.0, 1.0) : notANumber;
}

Tolerance TensorDiff::suitedTolerance() const
{
    int bits = 0;
    for (const TensorPtr& each : {a, b}) {
        if (each->type.isFloating() && (bits == 0 || each->type.mantissaBits < bits))
            bits = each->type.mantissaBits;
    }
    if (bits == 0)
        return {0, 0};
    // Narrow types are summed in a wider one and rounded once. Wide ones gather an error from each step of a sum.
    const double relative = bits <= 10 ? std::ldexp(2, -bits) : bits <= 23 ? 1e-5 : 1e-10;
    // A result near zero is a difference of larger numbers, and has their error.
    const double typical = typicalSizeOf(*b);
    return {bits <= 10 ? roundedUp(relative) : relative, roundedUp(relative * typical)};
}

ElementError TensorDiff::errorAt(qint64 index) const
{
    if (!a->type.isNumeric())
        return {index, a->stringAt(index) != b->stringAt(index)};
    const Element first = a->elementAt(index);
    const Element second = b->elementAt(index);
    const UlpRuler ruler(a->type, b->type);
    // In the arithmetic that the whole was judged in, or an element on the border could fall the other way.
    if (a->type.fitsDouble() && b->type.fitsDouble())
        return errorOf(index, static_cast<double>(first.real()), static_cast<double>(second.real()), tolerance, ruler);
    return errorOf(index, first, second, tolerance, ruler);
}

TensorDiff diffTensors(const TensorPtr& a, const TensorPtr& b, const std::optional<Tolerance>& tolerance)
{
    TensorDiff diff{a, b, tolerance ? *tolerance : TensorDiff{a, b}.suitedTolerance(), obstacleOf(*a, *b)};
    if (!diff.obstacle.isEmpty())
        return diff;
    // Enough of the filled elements to fill the list of the worst; one more then stands for the others.
    const qint64 visited = std::min(a->count, std::max(a->storedCount, b->storedCount) + mostWorst);
    if (a->type.isNumeric() && a->type.fitsDouble() && b->type.fitsDouble()) {
        tallyDoubles(diff, visited);
    } else {
        for (qint64 index = 0; index < visited; ++index)
            tallyElement(diff, index, 1);
    }
    if (visited < a->count)
        tallyElement(diff, visited, a->count - visited);
    std::ranges::sort(diff.worst, isWorse);
    return diff;
}

} // namespace benchlens
