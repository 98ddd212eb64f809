#include "workspace/selection.h"

#include <algorithm>

namespace benchlens {
namespace {

/// If the baseline is gone, no other side becomes the baseline by itself.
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

Selection::Selection(Workspace& workspace)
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
    m_workspace.readRuns(runs, [this, runs, ids = m_selectedIds] {
        if (ids == m_selectedIds)
            showRuns(std::ranges::all_of(runs, &Run::isWhole) ? runs : m_workspace.find(ids));
    });
}

void Selection::whenRead(std::vector<Side> sides, const std::function<void(std::vector<Side>)>& choose)
{
    Runs wanted = runsOf(sides);
    for (const Side& side : sides)
        std::ranges::copy(runsAtOrBelow(side.path, m_workspace.listedRuns()), std::back_inserter(wanted));
    const bool areRead = std::ranges::all_of(wanted, &Run::isWhole);
    m_workspace.readRuns(wanted, [this, sides = std::move(sides), areRead, choose] {
        std::vector<Side> read = sides;
        for (Side& side : areRead ? std::span<Side>() : std::span(read))
            side.runs = side.path.isEmpty() ? m_workspace.find(originKeys(side.runs))
                                            : runsAtOrBelow(side.path, m_workspace.runs());
        if (!areRead)
            dropEmpty(read);
        choose(std::move(read));
    });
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
    whenRead(std::move(sides), [this](std::vector<Side> read) {
        m_sides = fewEnoughToShow(std::move(read));
        for (size_t place = 0; place < m_sides.size(); ++place)
            m_sides[place].colour = static_cast<int>(place);
        emit sidesChosen();
    });
}

void Selection::restoreSides(std::vector<Side> sides)
{
    whenRead(std::move(sides), [this](std::vector<Side> read) {
        m_sides = m_chosenSides = fewEnoughToShow(std::move(read));
        followWorkspace();
        emit sidesChanged();
    });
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
    whenRead({std::move(side)}, [this, place](std::vector<Side> read) {
        if (read.empty())
            return;
        Side& chosen = read.front();
        if (place < m_sides.size()) {
            chosen.colour = m_sides[place].colour;
            m_sides[place] = std::move(chosen);
        } else {
            chosen.colour = 0;
            while (std::ranges::count(m_sides, chosen.colour, &Side::colour) > 0)
                ++chosen.colour;
            m_sides.push_back(std::move(chosen));
        }
        emit sidesChosen();
    });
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
    // Runs that are still being read are shown together, once they all are.
    if (const Runs selected = m_workspace.findListed(m_selectedIds);
        !m_workspace.loading().isBusy() || std::ranges::all_of(selected, &Run::isWhole))
        showRuns(runsWhere(selected, &Run::isWhole));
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
