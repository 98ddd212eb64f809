#include "workspace/selection.h"

#include <algorithm>

namespace benchlens {
namespace {

/// No other side takes a lost baseline's place unasked.
void dropEmpty(std::vector<Side>& sides)
{
    const bool hasBaseline = !sides.empty() && !sides.front().runs.empty();
    std::erase_if(sides, [&](const Side& side) { return side.runs.empty() || !hasBaseline; });
}

/// Not merely given a longer label for its folder, unless that was the side's name too.
bool isRenamed(const Run& before, const Run& after, const Side& side)
{
    return originKey(before) == originKey(after) && after.name != before.name &&
           (side.name == before.name || !after.name.endsWith(u'/' + before.name));
}

} // namespace

Selection::Selection(const Workspace& workspace)
    : m_workspace(workspace)
{
    connect(&workspace, &Workspace::runsChanged, this, &Selection::followWorkspace);
    connect(&workspace, &Workspace::cleared, this, [this] {
        m_chosenSides.clear();
        m_selectedIds.clear();
    });
    connect(this, &Selection::sidesChosen, this, [this] { m_chosenSides = m_sides; });
    connect(this, &Selection::sidesChosen, this, &Selection::sidesChanged);
}

Runs Selection::runs() const
{
    return m_runsInView;
}

void Selection::selectRuns(const Runs& runs)
{
    m_selectedIds = originKeys(runs);
    showRuns(runs);
}

void Selection::showRuns(const Runs& runs)
{
    m_runs = runs;
    const Runs& all = m_workspace.runs();
    const Runs inView = m_runs.empty() && !all.empty() ? Runs{all.front()} : m_runs;
    if (std::exchange(m_runsInView, inView) != inView)
        emit runsChanged();
}

void Selection::setSides(std::vector<Side> sides)
{
    m_sides = fewEnoughToShow(std::move(sides));
    for (size_t place = 0; place < m_sides.size(); ++place)
        m_sides[place].colour = static_cast<int>(place);
    emit sidesChosen();
}

void Selection::restoreSides(std::vector<Side> sides)
{
    m_sides = m_chosenSides = fewEnoughToShow(std::move(sides));
    followWorkspace();
    emit sidesChanged();
}

void Selection::setColour(size_t place, int colour)
{
    for (Side& side : m_sides)
        side.colour = side.colour == colour && &side != &m_sides[place] ? m_sides[place].colour : side.colour;
    m_sides[place].colour = colour;
    emit sidesChosen();
}

void Selection::setSide(size_t place, Side side)
{
    if (place < m_sides.size()) {
        side.colour = m_sides[place].colour;
        m_sides[place] = std::move(side);
    } else {
        side.colour = 0;
        while (std::ranges::count(m_sides, side.colour, &Side::colour) > 0)
            ++side.colour;
        m_sides.push_back(std::move(side));
    }
    emit sidesChosen();
}

void Selection::removeSide(size_t place)
{
    m_sides.erase(m_sides.begin() + static_cast<std::ptrdiff_t>(place));
    emit sidesChosen();
}

void Selection::swapSides(size_t place)
{
    if (place >= m_sides.size())
        return;
    std::swap(m_sides[0], m_sides[place]);
    emit sidesChosen();
}

void Selection::setMetricSettings(const MetricSettings& settings)
{
    if (std::exchange(m_choices.metrics, settings) != settings)
        emit metricSettingsChanged();
}

void Selection::setCompareChoices(CompareChoices choices)
{
    m_choices.comparing = std::move(choices);
    emit compareChoicesChanged();
}

void Selection::setAnnotations(Annotations annotations)
{
    m_choices.annotations = std::move(annotations);
    emit annotationsChanged();
}

void Selection::setChartStyles(const ChartStyles& styles)
{
    if (std::exchange(m_choices.charts, styles) != styles)
        emit chartStylesChanged();
}

void Selection::setChoices(const SharedChoices& choices)
{
    setMetricSettings(choices.metrics);
    setCompareChoices(choices.comparing);
    setHistoryChoices(choices.history);
    setAnnotations(choices.annotations);
    setChartStyles(choices.charts);
}

void Selection::setHistoryChoices(HistoryChoices choices)
{
    m_choices.history = std::move(choices);
    emit historyChoicesChanged();
}

void Selection::setSecrets(Secrets secrets)
{
    if (std::exchange(m_secrets, secrets) != secrets)
        emit secretsChanged();
}

void Selection::followWorkspace()
{
    showRuns(m_workspace.find(m_selectedIds));
    const QSet<QString>& removed = m_workspace.sources().removed;
    std::vector<Side> present;
    for (Side& side : m_chosenSides) {
        std::erase_if(side.runs, [&](const RunPtr& run) { return removed.contains(originKey(*run)); });
        const Runs runs = side.path.isEmpty() ? m_workspace.find(originKeys(side.runs))
                                              : runsAtOrBelow(side.path, m_workspace.runs());
        if (runs.size() == 1 && side.runs.size() == 1 && isRenamed(*side.runs.front(), *runs.front(), side))
            side.name = runs.front()->name;
        if (runs.size() == side.runs.size() || (!side.path.isEmpty() && !runs.empty()))
            side.runs = runs;
        present.push_back({side.name, runs, side.colour, side.path});
    }
    dropEmpty(m_chosenSides);
    dropEmpty(present);
    std::swap(m_sides, present);
    if (!std::ranges::equal(m_sides, present, {}, &Side::runs, &Side::runs))
        emit sidesChanged();
}

} // namespace benchlens
