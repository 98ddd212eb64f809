#include "analysis/tensors/tensor_statistics.h"

namespace benchlens {
namespace {

Histogram emptyHistogram(double low, double high, bool areWhole)
{
    constexpr int mostBins = 64;
    const double width = high / mostBins - low / mostBins; // their difference may overflow
    if (areWhole && width < 4 && std::abs(high) < 1e15)
        return {low - 0.5, 1, true, std::vector<qint64>(static_cast<size_t>(high - low) + 1)};
    if (!std::isnormal(width) || width < 1e-10 * std::abs(low)) { // no axis could tell such bins apart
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
    const auto exactly = [&](qint64 index, double value) {
        return hidesDigits ? tensor.elementAt(index).real() : value;
    };
    // Sums count from the first element, which keeps the last digits of large integers such as time stamps.
    const long double origin = hidesDigits ? tensor.elementAt(0).real() : 0;
    TensorStatistics found;
    long double low = HUGE_VAL;
    long double high = -HUGE_VAL;
    long double sum = 0;
    numbers.forEach([&](qint64 index, double value, qint64 times) {
        if (!std::isfinite(value)) {
            (std::isnan(value) ? found.nans : found.infinities) += times;
            return;
        }
        found.finite += times;
        found.zeros += value == 0 ? times : 0;
        const long double exact = exactly(index, value);
        sum += (exact - origin) * times;
        if (exact < low)
            std::tie(low, found.lowestAt) = std::pair(exact, index);
        if (exact > high)
            std::tie(high, found.highestAt) = std::pair(exact, index);
    });
    if (found.finite == 0)
        return found;

    const long double mean = low == high ? low - origin : sum / found.finite;
    long double squares = 0;
    Histogram& bins = found.histogram = emptyHistogram(static_cast<double>(low), static_cast<double>(high), areWhole);
    const auto lastBin = static_cast<double>(bins.counts.size() - 1);
    numbers.forEach([&](qint64 index, double value, qint64 times) {
        if (!std::isfinite(value))
            return;
        const long double distance = exactly(index, value) - origin - mean;
        squares += distance * distance * times;
        const double bin = (value / 2 - bins.start / 2) / bins.width * 2;
        bins.counts[static_cast<size_t>(std::clamp(bin, 0.0, lastBin))] += times;
    });
    found.mean = static_cast<double>(origin + mean);
    found.deviation = static_cast<double>(std::sqrt(squares / found.finite));
    return found;
}

} // namespace benchlens
