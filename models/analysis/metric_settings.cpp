#include "analysis/metric_settings.h"

#include "results/order_statistics.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

Lean leanOf(double from, double to, Direction better)
{
    if (better == Direction::Unknown || sampleEqual(from, to) || std::isnan(from))
        return Lean::Neither;
    return std::isnan(to) || (to > from) == (better == Direction::Lower) ? Lean::Worse : Lean::Better;
}

bool differBeyond(double first, double second, double threshold)
{
    if (!std::isfinite(first) || !std::isfinite(second))
        return !sampleEqual(first, second);
    // The slack keeps 100 against 105 within 5% in every unit, however the decimals round.
    return std::abs(second - first) > threshold * (1 + 1e-9) * std::min(std::abs(first), std::abs(second));
}

MetricChoice MetricChoice::fromText(const QString& text)
{
    if (text.isEmpty())
        return {};
    return text == "all" ? MetricChoice{Kind::All} : MetricChoice{Kind::Named, Name(text)};
}

std::vector<Name> MetricChoice::names() const
{
    std::vector<Name> all = further;
    if (kind == Kind::Named)
        all.insert(all.begin(), name);
    return all;
}

void MetricChoice::add(Name metric)
{
    if (metric != name && std::ranges::count(further, metric) == 0)
        further.push_back(metric);
}

bool MetricChoice::admits(Name metric, bool isPrimary) const
{
    return kind == Kind::All || (kind == Kind::Primary ? isPrimary : metric == name) ||
           std::ranges::count(further, metric) > 0;
}

} // namespace benchlens
