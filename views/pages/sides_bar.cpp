#include "pages/sides_bar.h"

#include "base/text.h"
#include "theme.h"
#include "widgets/controls.h"

#include <QAbstractItemView>
#include <QGridLayout>
#include <QWheelEvent>

#include <algorithm>

namespace benchlens {
namespace {

/// Leaves the wheel to the list of sides, which would otherwise change a side in passing.
class SideBox : public QComboBox
{
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

SidesBar::SidesBar(const Workspace& workspace, Selection& selection)
    : m_workspace(workspace)
    , m_selection(selection)
    , m_grid(new QGridLayout(new QWidget))
{
    setWidget(m_grid->parentWidget());
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_grid->setContentsMargins({});
    m_grid->setSpacing(4);
    m_grid->setColumnStretch(1, 1);
    m_grid->setColumnStretch(4, 1);
    connect(&workspace, &Workspace::runsChanged, this, &SidesBar::rebuildSoon);
    connect(&selection, &Selection::sidesChanged, this, &SidesBar::rebuildSoon);
}

void SidesBar::showEvent(QShowEvent* event)
{
    QScrollArea::showEvent(event);
    rebuild();
}

void SidesBar::rebuildSoon()
{
    // Later, because the control that caused the change is about to be deleted.
    m_isStale = true;
    QMetaObject::invokeMethod(this, &SidesBar::rebuild, Qt::QueuedConnection);
}

std::vector<Side> SidesBar::candidates() const
{
    constexpr size_t longestList = 300;
    std::vector<Side> sides = m_workspace.openedPaths();
    std::vector<Side> commits;
    QHash<QString, size_t> places;
    for (const RunPtr& run : m_workspace.runs()) {
        if (!places.contains(run->commitOrFolder())) {
            places.insert(run->commitOrFolder(), commits.size());
            commits.push_back({shortCommit(run->commitOrFolder())});
        }
        commits[places[run->commitOrFolder()]].runs.push_back(run);
    }
    const auto offer = [&](const Side& side) {
        if (sides.size() < longestList && std::ranges::count(sides, side.runs, &Side::runs) == 0)
            sides.push_back(side);
    };
    for (const Side& commit : commits) {
        if (commit.runs.size() > 1)
            offer(commit);
    }
    for (const RunPtr& run : m_workspace.runs())
        offer({run->name, {run}});
    return sides;
}

QComboBox* SidesBar::sideBox(size_t place, std::vector<Side> choices)
{
    const std::vector<Side>& sides = m_selection.sides();
    if (place < sides.size()) {
        std::erase_if(choices, [&](const Side& choice) { return choice.runs == sides[place].runs; });
        choices.insert(choices.begin(), sides[place]);
    }
    auto* box = new SideBox;
    box->setAccessibleName(place == 0 ? Tr::tr("Baseline") : Tr::tr("Other side"));
    box->setPlaceholderText(Tr::tr("Choose…"));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    box->setEnabled(place <= sides.size());
    for (const Side& choice : choices) {
        const QString name = printable(elidedMiddle(choice.name, 28));
        box->addItem(choice.runs.size() > 1
                         ? Tr::tr("%1 (%2)").arg(name, counted(std::ssize(choice.runs), Tr::tr("run"), Tr::tr("runs")))
                         : name);
    }
    if (place < sides.size()) {
        box->setItemIcon(0, Theme::of(palette()).swatch(sides[place].colour, 10));
        box->setCurrentIndex(0);
    }
    connect(box, &QComboBox::activated, this,
            [this, place, choices](int choice) { m_selection.setSide(place, choices[choice]); });
    return box;
}

void SidesBar::rebuild()
{
    if (!isVisible() || !std::exchange(m_isStale, false))
        return;
    const int focused = m_grid->indexOf(focusWidget() && focusWidget()->hasFocus() ? focusWidget() : nullptr);
    qDeleteAll(widget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    const std::vector<Side> choices = candidates();
    const size_t sideCount = m_selection.sides().size();
    const auto unused = std::ranges::find_if(choices, [&](const Side& choice) {
        return std::ranges::count(m_selection.sides(), choice.runs, &Side::runs) == 0;
    });

    QToolButton* swap = toolButton("⇄", Tr::tr("Swap the sides"));
    swap->setEnabled(sideCount > 1);
    connect(swap, &QToolButton::clicked, this, [this] { m_selection.swapSides(); });
    m_grid->addWidget(new QLabel(Tr::tr("Base")), 0, 0);
    m_grid->addWidget(sideBox(0, choices), 0, 1);
    m_grid->addWidget(swap, 0, 2);
    m_grid->addWidget(new QLabel(Tr::tr("Other")), 0, 3);

    for (size_t place = 1; place < std::max<size_t>(2, sideCount); ++place) {
        QToolButton* button =
            place == 1 ? toolButton("+", Tr::tr("Add a side")) : toolButton("×", Tr::tr("Remove this side"));
        button->setEnabled(sideCount > 1 && (place > 1 || unused != choices.end()));
        connect(button, &QToolButton::clicked, this, [this, place, added = unused == choices.end() ? Side() : *unused] {
            if (place > 1)
                m_selection.removeSide(place);
            else
                m_selection.setSide(m_selection.sides().size(), added);
        });
        if (place > 1) {
            QToolButton* toBase = toolButton("⇄", Tr::tr("Make this side the base"));
            connect(toBase, &QToolButton::clicked, this, [this, place] { m_selection.swapSides(place); });
            m_grid->addWidget(toBase, static_cast<int>(place) - 1, 2);
        }
        m_grid->addWidget(sideBox(place, choices), static_cast<int>(place) - 1, 4);
        m_grid->addWidget(button, static_cast<int>(place) - 1, 5);
    }
    QToolButton* clear = toolButton(Tr::tr("Clear"), Tr::tr("Remove all sides"));
    clear->setEnabled(sideCount > 0);
    connect(clear, &QToolButton::clicked, this, [this] { m_selection.setSides({}); });
    m_grid->addWidget(clear, 0, 6);
    constexpr int mostRowsInView = 3;
    const int rowHeight =
        std::max(swap->sizeHint().height(), m_grid->itemAtPosition(0, 1)->widget()->sizeHint().height());
    const int rowsInView = std::clamp(static_cast<int>(sideCount) - 1, 1, mostRowsInView);
    setFixedHeight(rowsInView * (rowHeight + m_grid->spacing()) - m_grid->spacing());
    if (const QLayoutItem* item = m_grid->itemAt(focused))
        item->widget()->setFocus();
}

} // namespace benchlens
