#include "analysis/tensors/tensor_statistics.h"

namespace benchlens {
namespace {

Histogram emptyHistogram(double low, double high, bool areWhole)
{
    constexpr int mostBins = 64;
    const double width = high / mostBins - low / mostBins; // their difference may overflow
    if (areWhole && width < 4 && std::abs(high) < 1e15)
        return {low - 0.5, 1, true, std::vector<qint64>(static_cast<size_t>(high - low) + 1)};
    if (!std::isnormal(width)) {
        const double span = low == 0 ? 1 : std::max(std::abs(low) / 10, 1e-300);
        return {low - span / 2, span, false, {0}};
    }
    // Bins of whole numbers must hold equally many, or the bars would zigzag.
    return {low, areWhole ? std::ceil(width + 1.0 / mostBins) : width, false, std::vector<qint64>(mostBins)};
}

} // namespace

TensorStatistics statisticsOf(const TensorNumbers& numbers)
{
    const Tensor& tensor = *numbers.tensor;
    const bool areWhole = !tensor.type.isFloating() && (!numbers.subtracted || !numbers.subtracted->type.isFloating());
    const bool hidesDigits = areWhole && !numbers.subtracted && !tensor.type.fitsDouble();
    const auto isBelow = [&](qint64 left, qint64 right) {
        return hidesDigits && tensor.elementAt(left).real() < tensor.elementAt(right).real();
    };
    TensorStatistics found;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    long double sum = 0;
    numbers.forEach([&](qint64 index, double value, qint64 times) {
        if (!std::isfinite(value)) {
            (std::isnan(value) ? found.nans : found.infinities) += times;
            return;
        }
        found.finite += times;
        found.zeros += value == 0 ? times : 0;
        sum += static_cast<long double>(value) * times;
        if (value < low || (value == low && isBelow(index, found.lowestAt)))
            std::tie(low, found.lowestAt) = std::pair(value, index);
        if (value > high || (value == high && isBelow(found.highestAt, index)))
            std::tie(high, found.highestAt) = std::pair(value, index);
    });
    if (found.finite == 0)
        return found;

    const long double mean = low == high ? low : sum / found.finite;
    long double squares = 0;
    Histogram& bins = found.histogram = emptyHistogram(low, high, areWhole);
    const auto lastBin = static_cast<double>(bins.counts.size() - 1);
    numbers.forEach([&](qint64 /*index*/, double value, qint64 times) {
        if (!std::isfinite(value))
            return;
        squares += (value - mean) * (value - mean) * times;
        const double bin = (value / 2 - bins.start / 2) / bins.width * 2;
        bins.counts[static_cast<size_t>(std::clamp(bin, 0.0, lastBin))] += times;
    });
    found.mean = static_cast<double>(mean);
    found.deviation = static_cast<double>(std::sqrt(squares / found.finite));
    return found;
}

} // namespace benchlens
