#include "analysis/pivot/trends.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

struct LinePoint {
    double x;
    double value;
};

/// Sets the factor, and gives the root mean square of the residuals of logs.
double fitFactor(Growth& growth, const std::vector<LinePoint>& points)
{
    double sum = 0;
    double squares = 0;
    for (const auto& [x, value] : points) {
        const double residual = std::log(value / growth.at(x));
        sum += residual;
        squares += residual * residual;
    }
    const auto count = static_cast<double>(points.size());
    growth.factor = std::exp(sum / count);
    return std::isfinite(squares) ? std::sqrt(std::max(0.0, squares / count - std::pow(sum / count, 2))) : HUGE_VAL;
}

double powerOf(const std::vector<LinePoint>& points)
{
    double centre = 0;
    for (const LinePoint& point : points)
        centre += std::log(point.x) / static_cast<double>(points.size());
    double products = 0;
    double squares = 0;
    for (const auto& [x, value] : points) {
        products += (std::log(x) - centre) * std::log(value);
        squares += std::pow(std::log(x) - centre, 2);
    }
    return products / squares;
}

/// -1 unless one cell is better than all others beyond noise.
int soleLeaderOf(const PivotRow& row)
{
    return std::ranges::count_if(row.cells, &PivotCell::isBest) == 1 &&
                   std::ranges::none_of(row.cells, &PivotCell::mayBeBest)
               ? std::ranges::find_if(row.cells, &PivotCell::isBest)->column
               : -1;
}

double valueIn(const PivotRow& row, int column)
{
    return row.find(column) ? row.find(column)->pool.value() : notANumber;
}

/// Between the last two of the rows in which the two lines change places. Nothing if one of them has a gap there.
std::optional<Crossover> meetingOf(const Pivot& pivot, std::span<const PivotRow> rows, int from, int to)
{
    const auto gap = [&](const PivotRow& row) { return std::log(valueIn(row, to) / valueIn(row, from)); };
    for (size_t i = rows.size() - 1; i > 0 && std::isfinite(gap(rows.front())); --i) {
        const PivotRow& left = rows[i - 1];
        const PivotRow& right = rows[i];
        if (const double product = gap(left) * gap(right);
            std::isnan(product) || product > 0 || gap(left) == gap(right))
            continue;
        const auto between = [share = gap(left) / (gap(left) - gap(right))](double first, double second) {
            return first > 0 ? first * std::pow(second / first, share) : std::lerp(first, second, share);
        };
        return Crossover{from,
                         to,
                         rows.front().x,
                         rows.back().x,
                         between(pivot.x.numbers[left.x], pivot.x.numbers[right.x]),
                         between(valueIn(left, to), valueIn(right, to))};
    }
    return {};
}

} // namespace

std::optional<Growth> growthOf(const Pivot& pivot, const PivotPanel& panel, int column)
{
    std::vector<LinePoint> points;
    for (const PivotRow& row : pivot.x.numbers.empty() ? std::span<const PivotRow>() : pivot.rowsOf(panel)) {
        if (const double value = valueIn(row, column); pivot.x.numbers[row.x] > 0 && value > 0 && std::isfinite(value))
            points.push_back({pivot.x.numbers[row.x], value});
    }
    if (points.size() < 3 || points.front().x == points.back().x)
        return {};
    // Growth is about large sizes; at small ones, fixed costs prevail.
    constexpr size_t fewestPoints = 4;
    points.erase(points.begin(), points.end() - static_cast<std::ptrdiff_t>(std::min(
                                                    points.size(), std::max(fewestPoints, (points.size() + 1) / 2))));
    Growth best{.power = powerOf(points)};
    best.text = "n^" + QString::number(best.power, 'f', 2);
    constexpr double worstFit = 0.25;
    const double powerError = fitFactor(best, points);
    if (powerError > worstFit)
        return Growth{Tr::tr("irregular"), notANumber};
    double leastError = std::max(0.08, 1.25 * powerError);
    for (Growth usual : {Growth{Tr::tr("constant")},
                         {"log n", 1, 0, true},
                         {"n", 1, 1},
                         {"n log n", 1, 1, true},
                         {"n²", 1, 2},
                         {"n³", 1, 3},
                         {"1/n", 1, -1}}) {
        if (const double error = fitFactor(usual, points); error < leastError)
            std::tie(best, leastError) = std::pair(usual, error);
    }
    best.firstX = points.front().x;
    return best;
}

QString Crossover::describe(const Pivot& pivot) const
{
    return Tr::tr("%1 overtakes %2 between %3 and %4")
        .arg(pivot.columns[to].label, pivot.columns[from].label, pivot.x.labelOf(lastBehind),
             pivot.x.values[firstAhead]);
}

std::vector<Crossover> crossoversOf(const Pivot& pivot, const PivotPanel& panel)
{
    std::vector<Crossover> found;
    const std::span rows = pivot.x.numbers.empty() ? std::span<const PivotRow>() : pivot.rowsOf(panel);
    int leader = -1;
    size_t lastLed = 0;
    for (size_t i = 0; i < rows.size(); ++i) {
        const int next = soleLeaderOf(rows[i]);
        if (next < 0)
            continue;
        if (leader >= 0 && next != leader && std::isfinite(valueIn(rows[i], leader))) {
            if (const auto meeting = meetingOf(pivot, rows.subspan(lastLed, i + 1 - lastLed), leader, next))
                found.push_back(*meeting);
        }
        leader = next;
        lastLed = i;
    }
    return found;
}

ColumnMeans meansOf(const Pivot& pivot, std::span<const PivotRow> rows)
{
    ColumnMeans means{std::vector<double>(pivot.columns.size())};
    const auto isPositive = [](const PivotCell& cell) { return cell.hasValue() && cell.pool.value() > 0; };
    for (const PivotRow& row : rows) {
        if (row.cells.size() < pivot.columns.size() || !std::ranges::all_of(row.cells, isPositive))
            continue;
        ++means.rowCount;
        for (const PivotCell& cell : row.cells)
            means.byColumn[cell.column] += std::log(cell.pool.value());
    }
    for (double& mean : means.byColumn)
        mean = std::exp(mean / means.rowCount);
    return means.rowCount > 0 ? means : ColumnMeans();
}

} // namespace benchlens
